"""The default translator: it keeps the order of the words, and learns which translation each takes in context."""
