"""Public dictionaries and texts, and getting their exact bytes from the web or from a local folder."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from curation.pairs.languages import Language
from inference.errors import InputError

MAX_BYTES = 32 * 2**20
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class PinnedFile:
    url: str
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Item:
    id: str
    collection: str
    homepage: str
    licence: str
    credit: str
    source: str
    target: str
    # A dictionary has one. A corpus has the source language's, then the target's, aligned line by line.
    files: tuple[PinnedFile, ...]
    target_first: bool = False
    is_corpus: bool = False
    # What the authors call the target language, where the standard's name differs.
    known_as: str = ""

    @property
    def name(self) -> str:
        """What its import or corpus is called."""
        return f"{self.collection}: {', '.join(file.name for file in self.files)}"

    @property
    def languages(self) -> str:
        return f"{Language(self.source)}–{Language(self.target)}" + (f" ({self.known_as})" if self.known_as else "")


@cache
def items() -> dict[str, Item]:
    listing = tomllib.loads(files("curation.starters").joinpath("data", "catalogue.toml").read_text(encoding="utf-8"))
    found = {}
    for collection in listing["collections"]:
        shared = {name: collection[name] for name in ("homepage", "licence", "credit")}
        for item in collection["items"]:
            pinned = tuple(PinnedFile(collection["base"] + file["path"], file["sha256"]) for file in item.pop("files"))
            found[item["id"]] = Item(collection=collection["name"], files=pinned, **shared, **item)
    return found


def fetch(file: PinnedFile) -> bytes:
    """With a local folder set, the network is never used."""
    if settings.CATALOGUE_FOLDER:
        return _find(file, Path(settings.CATALOGUE_FOLDER))
    content = _download(file)
    if not _matches(content, file):
        message = _("%(name)s is not the file that we expected: its checksum differs. Nothing was added.")
        raise InputError(message % {"name": file.name})
    return content


def _matches(content: bytes, file: PinnedFile) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256


def _find(file: PinnedFile, folder: Path) -> bytes:
    for path in sorted(folder.rglob("*"), key=lambda path: path.name != file.name):
        try:
            if path.is_file() and path.stat().st_size <= MAX_BYTES and _matches(content := path.read_bytes(), file):
                return content
        except PermissionError:
            continue
    raise InputError(
        _(
            "No file in the folder that LEXSPHERE_CATALOGUE names has the checksum of %(name)s. "
            "Put a copy of %(url)s there."
        )
        % {"name": file.name, "url": file.url}
    )


def _download(file: PinnedFile) -> bytes:
    about = {"host": urlsplit(file.url).hostname, "url": file.url}
    content = bytearray()
    try:
        with httpx.stream("GET", file.url, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as response:
            response.raise_for_status()
            for part in response.iter_bytes():
                content += part
                if len(content) > MAX_BYTES:
                    break  # too large to be ours, as its checksum will show
    except httpx.HTTPStatusError as error:
        message = _("%(host)s did not give us the file (status %(status)d). Try again later.")
        raise InputError(message % (about | {"status": error.response.status_code})) from error
    except httpx.HTTPError as error:
        message = _(
            "This server could not reach %(host)s. Check its internet connection and try again. "
            "Or download %(url)s elsewhere, and name the folder that holds it in LEXSPHERE_CATALOGUE."
        )
        raise InputError(message % about) from error
    return bytes(content)
