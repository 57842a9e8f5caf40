"""Files past each limit are refused by a process that could not hold them."""

import json
import subprocess
import sys
import zipfile

import pytest

from curation.imports import limits
from tests.site import ROOT

READER = """
import json, resource, sys
from curation.imports.files import read_pairs
from inference.errors import InputError

resource.setrlimit(resource.RLIMIT_DATA, (450 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        print(json.dumps(f"read {len(read_pairs(path))} pairs"))
    except InputError as error:
        print(json.dumps(str(error).removeprefix(path)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a process's memory")
def test_oversized_files_are_refused_under_a_cap_on_memory(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(limits.MAX_FILE_BYTES + 1)
    bomb = zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with bomb, bomb.open("words.lift", "w") as lift:
        for _ in range(limits.MAX_UNPACKED_BYTES // limits.MEGABYTE + 1):
            lift.write(b" " * limits.MEGABYTE)
    (tmp_path / "long.csv").write_bytes(b"a,b\n" * (limits.MAX_ROWS + 10))
    (tmp_path / "wide.csv").write_bytes(b"a," * 1_000_000 + b"\nb,c\n")
    (tmp_path / "word.csv").write_bytes(b"source,target\nair," + b"a" * 20_000_000 + b"\n")
    (tmp_path / "deep.lift").write_bytes(b'<lift version="0.13">' + b"<entry>" * 100_000)
    laughs = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    (tmp_path / "laughs.lift").write_text(
        f'<!DOCTYPE lift [<!ENTITY e0 "ha">{laughs}]><lift version="0.13">&e10;</lift>'
    )
    causes = {
        "huge.csv": "limit of 600 MB",
        "bomb.zip": "600 MB",
        "long.csv": "more rows",
        "wide.csv": "more columns",
        "word.csv": "long",
        "deep.lift": "deep",
        "laughs.lift": "entit",
    }
    command = [sys.executable, "-c", READER, *(tmp_path / name for name in causes)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    messages = dict(zip(causes, map(json.loads, done.stdout.splitlines()), strict=False))
    assert {name: messages.get(name) for name, cause in causes.items() if cause not in messages.get(name, "")} == {}, (
        done.stderr
    )
