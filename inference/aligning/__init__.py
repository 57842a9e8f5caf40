"""Finding the sentences of two sets of documents that translate each other."""
