"""The text of a web page, with a line for each paragraph."""

from django.utils.translation import gettext as _
from lxml import etree

from inference.errors import InputError

# The parser looks through all open tags for each one that closes.
MOST_OPEN_TAGS = 1000
_BLOCKS = {"p", "div", "br", "li", "td", "th", "dd", "dt", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_NOT_TEXT = {"head", "script", "style", "nav"}


def page_text(html: str) -> str:
    parser = etree.HTMLParser(target=_Reader(), huge_tree=True)
    parser.feed(" ".join(html.split()))
    return parser.close()


class _Reader:
    """It builds no tree, which would refuse control characters and silently stop at 256 unclosed tags."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._open = self._hidden_by = 0

    def start(self, tag: str, _attributes: object) -> None:
        self._open += 1
        if self._open > MOST_OPEN_TAGS:
            raise InputError(_("This page has too many unclosed tags. Save it as plain text."))
        self._hidden_by += tag in _NOT_TEXT
        self.data("\n" * (tag in _BLOCKS))

    def end(self, tag: str) -> None:
        self._open -= 1
        self._hidden_by -= tag in _NOT_TEXT
        self.data("\n" * (tag in _BLOCKS))

    def data(self, text: str) -> None:
        if not self._hidden_by:
            self._parts.append(text)

    def close(self) -> str:
        return "".join(self._parts)
