"""What a test asks of TVM, and the failure that it gives."""
