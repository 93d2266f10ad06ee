"""What TVM's tracker knows already. It never feeds the search, and nothing is fetched."""
