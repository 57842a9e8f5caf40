"""Frozen, numbered copies of a dictionary that can be cited."""
