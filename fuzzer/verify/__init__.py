"""Compare a changed TVM with its base: what is cured, and what broke. It needs no Ray."""
