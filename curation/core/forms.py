from typing import Any, TypeVar

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

F = TypeVar("F", bound=BaseForm)

# The largest number that a database takes as a key.
MAX_ID = 2**63 - 1
# Phones would otherwise "correct" a regional word into the national language.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "dir": "auto"}


class Renderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"


def bound(form_class: type[F], request: HttpRequest, **kwargs: Any) -> F:
    """Bound on every POST, even an empty one, and never on a GET."""
    if request.method == "POST":
        return form_class(request.POST, request.FILES, **kwargs)
    return form_class(**kwargs)
