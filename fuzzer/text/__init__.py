"""Numbers, times and untrusted text, as people type and read them."""
