"""The arithmetic that turns votes into verdicts. It knows nothing of databases, words or files."""
