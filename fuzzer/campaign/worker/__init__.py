"""What runs on a worker. It holds no database and knows nothing of Ray."""
