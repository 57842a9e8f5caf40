"""Translation for code that also runs with no Django project set up."""

import sys


def gettext(message: str) -> str:
    registry = sys.modules.get("django.apps")
    if registry is None or not registry.apps.ready:
        return message
    from django.utils import translation

    return translation.gettext(message)
