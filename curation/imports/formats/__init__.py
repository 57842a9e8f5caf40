"""A module for each format that can be read. None of them needs a database."""
