"""The fast path: a second engine for a build, with cached kernels and cheap code generation."""
