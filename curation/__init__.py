"""The Django apps, one for each thing that a user would name."""
