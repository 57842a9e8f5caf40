"""Translating and aligning sentences."""
