from django import template

from curation.training.reasons import explain
from curation.training.scores import engine_label, score_of

register = template.Library()
register.filter(explain)
register.filter(engine_label)
register.filter(score_of)
