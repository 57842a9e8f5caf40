"""Measurements, each run as `python -m benchmarks.NAME`. No test depends on a timing."""
