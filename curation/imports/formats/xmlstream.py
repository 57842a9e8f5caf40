"""Walking a large XML file with little memory. No entity is resolved and no DTD is fetched."""

import io
import re
from collections.abc import Iterator

from lxml import etree

from curation.imports import limits
from curation.imports.messages import gettext as _
from inference.errors import InputError

_ROOT = re.compile(r"<(?![?!])(?:[\w.-]+:)?([\w.-]+)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Elements:
    """The elements with the given names, each emptied once the next is asked for. Afterwards `root` is set."""

    root: etree._Element

    def __init__(self, text: str, root_name: str, *names: str) -> None:
        if "<!ENTITY" in text:
            raise InputError(_("The XML declares entities, which are never resolved here."))
        self._body, self._root_name, self._names = text.lstrip(), root_name, names
        self.lines_above = text.count("\n", 0, len(text) - len(self._body))

    def __iter__(self) -> Iterator[etree._Element]:
        events = etree.iterparse(
            io.BytesIO(self._body.encode()),
            tag=[f"{{*}}{name}" for name in self._names],
            encoding="utf-8",
            resolve_entities=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for _event, element in events:
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise self._refusal(error) from None
        self.root = events.root

    def _refusal(self, error: etree.XMLSyntaxError) -> InputError:
        if "depth" in error.msg:
            message = _("Line %(line)s: the XML is nested deeper than the limit of %(limit)s levels.")
        elif f"{self._root_name}>" not in self._body[-2000:]:
            message = _("The XML ends early, at line %(line)s: the file is cut short. Export or copy it again.")
        else:
            message = _("Line %(line)s: the XML is broken (%(cause)s).")
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()[:200]
        line = error.lineno + self.lines_above
        return InputError(message % {"line": line, "limit": limits.MAX_XML_DEPTH, "cause": cause})


def root_name(text: str) -> str:
    root = _ROOT.search(_COMMENT.sub("", text[:100_000]))
    return root[1] if root else ""


def name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
