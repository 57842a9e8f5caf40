"""A command's argument may name two files, `a.id,a.min`, or two languages in one file, `memory.tmx:id,min`."""

import re
from pathlib import Path

_TAG = "[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*"
_WITH_LANGUAGES = re.compile(f"(.+):({_TAG}),({_TAG})")


def parts_of(argument: str | Path) -> tuple[list[Path], tuple[str, str] | None]:
    """The files and the languages. The name of a file that exists is never taken apart."""
    text = str(argument)
    if not Path(text).exists():
        if (chosen := _WITH_LANGUAGES.fullmatch(text)) and Path(chosen[1]).is_file():
            return [Path(chosen[1])], (chosen[2], chosen[3])
        for comma in re.finditer(",", text):
            if Path(text[: comma.start()]).is_file():
                return [Path(text[: comma.start()]), Path(text[comma.end() :]).expanduser()], None
    return [Path(text)], None
