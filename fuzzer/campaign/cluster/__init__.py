"""Ray: the connection, the nodes, the pool of workers and the clean-up."""
