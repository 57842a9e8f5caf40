"""A character seq2seq that reads a word and emits an edit for each of its letters."""
