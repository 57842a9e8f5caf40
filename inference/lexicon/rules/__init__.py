"""Spelling rules: writing, checking, applying, weighing and mining them. Nothing here imports torch."""
