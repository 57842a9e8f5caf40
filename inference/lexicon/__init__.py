"""Proposing translations for single words and short phrases."""
