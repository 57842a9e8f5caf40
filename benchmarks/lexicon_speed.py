"""Times `induce` and Phonetisaurus as whole processes: train on koto, then five proposals for each of 79,862 words.

python -m benchmarks.lexicon_speed
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def measure(call: list[str | Path]) -> tuple[float, float, float]:
    """Seconds by the clock and of processor time, and the peak memory in MB, of a process and its descendants.

    They are sampled, because the peer never waits for its decoder, which so goes missing from the system's totals.
    """
    start, peak = time.perf_counter(), 0
    seconds: dict[int, float] = {}
    process = psutil.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"This failed: {' '.join(map(str, call))}")
    return time.perf_counter() - start, sum(seconds.values()), peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    parser.add_argument("--peer", type=Path, help="default: bin/peer-phonetisaurus in the data folder")
    options = parser.parse_args()
    lexicon = options.data / "data/lexicon"
    programs = {
        "LexSphere": [Path(__file__).parents[1] / "run", "induce"],
        "Phonetisaurus": [options.peer or options.data / "bin/peer-phonetisaurus"],
    }
    results = []
    print("program", "seconds", "cpu s", "peak MB", "proposals", sep="\t")
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out.tsv")
        job = ["--seed", lexicon / "koto.tsv", "--words", lexicon / "ind.words.txt", "--top", "5", "--out", out]
        for name, program in programs.items():
            results.append(measure([sys.executable, *program, *job]))
            rows = out.read_bytes().count(b"\n") - 1
            print(name, *(f"{figure:.0f}" for figure in results[-1]), rows, sep="\t", flush=True)
    print("ratio", *(f"{ours / theirs:.3f}" for ours, theirs in zip(*results, strict=True)), sep="\t")


if __name__ == "__main__":
    main()
