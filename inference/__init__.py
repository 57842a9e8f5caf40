"""Language technology as a plain library: nothing here imports Django."""
