"""The most that a file may hold."""

from curation.imports.messages import gettext as _
from inference.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 600 * MEGABYTE
MAX_UNPACKED_BYTES = 600 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 200
MAX_CELLS = 60_000_000
# libxml2 enforces this one.
MAX_XML_DEPTH = 256
MAX_ALTERNATIVES = 100
MAX_TEXT_LENGTH = 5_000
MAX_NOTE_LENGTH = 400
MAX_GENDER_LENGTH = 20
MAX_LABEL_LENGTH = 80
MAX_LABELS = 500


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = _("The file is larger than the limit of %(limit)s MB. Split it into parts.")
        raise InputError(message % {"limit": MAX_FILE_BYTES // MEGABYTE})


def check_table_size(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        message = _("The file has more rows than the limit of %(limit)s. Split it into parts.")
        raise InputError(message % {"limit": f"{MAX_ROWS:,}"})
    if columns > MAX_COLUMNS:
        message = _("The file has more columns than the limit of %(limit)s. Delete those that are not needed.")
        raise InputError(message % {"limit": MAX_COLUMNS})
    if rows * columns > MAX_CELLS:
        message = _("The file has more cells than the limit of %(limit)s. Split it into parts.")
        raise InputError(message % {"limit": f"{MAX_CELLS:,}"})
