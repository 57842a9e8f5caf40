"""The sources of evidence, each a `Source`."""
