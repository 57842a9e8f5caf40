"""The menu of a pair, cut down to what its reader may do."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.grammar.selectors import has_grammar
from curation.pairs.access import Ability, Access, access_of
from curation.pairs.models import DEMO_NOTICE

MENU = [
    (
        "",
        [
            (_("Overview"), "pairs:overview", Ability.VISIT),
            (_("Check words"), "speaking:check", Ability.ANSWER),
            (_("My words"), "speaking:mine", Ability.ANSWER),
            (_("Dictionary"), "lookup:index", Ability.READ),
            (_("Moderate"), "moderation:index", Ability.MODERATE),
        ],
    ),
    (
        _("Sentences"),
        [
            (_("Translate"), "translating:index", Ability.VISIT),
            (_("Check sentences"), "rating:index", Ability.ANSWER),
            (_("Translators"), "translating:translators", Ability.RESEARCH),
            (_("Grammar"), "grammar:index", Ability.MODERATE),
            (_("Sentence report"), "rating:report", Ability.RESEARCH),
            (_("Align"), "aligning:index", Ability.RESEARCH),
            (_("Identify and classify"), "classifying:index", Ability.RESEARCH),
        ],
    ),
    (
        _("Build"),
        [
            (_("Import"), "imports:index", Ability.MANAGE),
            (_("Words to translate"), "wordlists:index", Ability.MANAGE),
            (_("Texts"), "texts:index", Ability.MANAGE),
            (_("Rules"), "rules:index", Ability.MODERATE),
            (_("Models"), "training:index", Ability.RESEARCH),
        ],
    ),
    (
        _("Results"),
        [
            (_("Report"), "reports:index", Ability.RESEARCH),
            (_("Experiments"), "experiments:index", Ability.RESEARCH),
            (_("Export"), "exports:index", Ability.RESEARCH),
            (_("Releases"), "exports:releases", Ability.READ),
        ],
    ),
    (
        _("Manage"),
        [
            (_("People"), "pairs:people", Ability.MANAGE),
            (_("Settings"), "pairs:settings", Ability.MANAGE),
        ],
    ),
]


def pair_context(request: HttpRequest) -> dict[str, Any]:
    access = access_of(request)
    if access is None:
        return {"demo_notice": DEMO_NOTICE}
    return {
        "pair": access.pair,
        "can": dict.fromkeys(access.abilities, True),
        "menu": lambda: _menu(access, request.path),
        "demo_notice": DEMO_NOTICE,
    }


def _menu(access: Access, path: str) -> list[dict[str, Any]]:
    groups = [
        (
            title,
            [
                (label, reverse(name, args=[access.pair.slug]))
                for label, name, needs in items
                if needs in access.abilities and (name != "grammar:index" or has_grammar(access.pair))
            ],
        )
        for title, items in MENU
    ]
    current = max(
        (url for _title, links in groups for _label, url in links if path.startswith(url)), key=len, default=""
    )
    return [
        {"title": title, "links": [{"label": label, "url": url, "current": url == current} for label, url in links]}
        for title, links in groups
        if links
    ]
