import re
from typing import NamedTuple

from django.urls import get_resolver


class Route(NamedTuple):
    pattern: str
    view: object

    def address(self, slug, number=1):
        filled = re.sub(r"<int:\w+>", str(number), self.pattern.replace("<slug:slug>", slug))
        return "/" + re.sub(r"<[\w:]+>", "x", filled)


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            view = entry.callback
            yield Route(prefix + str(entry.pattern), view if hasattr(view, "reads") else getattr(view, "cls", view))
