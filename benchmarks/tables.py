"""Reading the public data that benchmarks run on."""

from pathlib import Path


def read_table(path: Path) -> list[tuple[str, str]]:
    """The rows under the header of a two-column, tab-separated file with no quoting."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n")[1:])
    return [(first, second) for first, second in rows]
