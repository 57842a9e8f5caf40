from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return "–" if share is None else f"{number_format(round(100 * share, digits), digits)}%"
