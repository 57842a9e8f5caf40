from django import template
from django.utils.html import format_html

from curation.dictionary.history import describe
from curation.dictionary.models import Status

register = template.Library()
register.filter(describe)


@register.filter
def status_badge(status: str) -> str:
    return format_html('<span class="badge {}">{}</span>', status, Status(status).label)
