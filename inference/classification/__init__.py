"""Labelling lines of text: by language, by sentiment, or by whatever a table of examples shows."""
