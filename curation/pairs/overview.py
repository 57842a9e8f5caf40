"""Where a pair stands, and what its administrator should do next."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from curation.dictionary.models import Status
from curation.dictionary.selectors import status_counts, waiting_words
from curation.pairs.models import Pair, Role


@dataclass(frozen=True)
class Step:
    title: str
    hint: str
    url: str
    done: bool


@dataclass(frozen=True)
class Overview:
    accepted: int
    imported: int
    waiting: int
    speakers: int
    steps: list[Step]

    @property
    def next_step(self) -> Step | None:
        return next((step for step in self.steps if not step.done), None)


def overview_of(pair: Pair) -> Overview:
    counts = status_counts(pair)
    accepted, imported = counts[Status.ACCEPTED], counts[Status.IMPORTED]
    waiting = waiting_words(pair).count()
    speakers = pair.memberships.filter(is_active=True).exclude(role=Role.RESEARCHER).count()
    steps = [
        (
            _("Import a seed dictionary"),
            _("Any list of known translations. With none, skip this: speakers type the first words."),
            "imports:index",
            accepted + imported > 0,
        ),
        (
            _("Add words to translate"),
            _("Upload or paste a list, or take the commonest words of the language."),
            "wordlists:index",
            waiting > 0,
        ),
        (
            _("Train a model"),
            _("It proposes translations. The first one trains by itself when there are enough pairs."),
            "training:index",
            pair.runs.filter(is_serving=True).exists(),
        ),
        (
            _("Invite speakers"),
            _("Send a link or show a QR code. A translation needs two speakers to agree."),
            "pairs:people",
            speakers > 1,
        ),
    ]
    return Overview(
        accepted,
        imported,
        waiting,
        speakers,
        [Step(title, hint, reverse(page, args=[pair.slug]), done) for title, hint, page, done in steps],
    )
