"""A diff of TVM's Python source, and a private copy of an install with it applied."""
