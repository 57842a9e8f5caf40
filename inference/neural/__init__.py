"""What the torch models share."""
