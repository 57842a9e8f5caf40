"""Speakers for tests: they answer real cards through the real services."""

from curation.dictionary.models import Status, Translation
from curation.review.services import Outcome, Submission, Tick, Typed, deal, refresh, submit
from tests.helpers import add_translations


def propose(pair, proposals):
    """`proposals` are (source, target, probability). Returns their translations."""
    translations = add_translations(pair, [proposal[:2] for proposal in proposals], Status.PROPOSED)
    for translation, (_source, _target, probability) in zip(translations, proposals, strict=True):
        Translation.objects.filter(pk=translation.pk).update(probability=probability)
    refresh(pair, [translation.source_id for translation in translations])
    return translations


def reply(card, right, **fields):
    """What someone says who holds exactly the words `right` to be right."""
    ticked = [Tick(position) for position, option in enumerate(card.options) if option in right]
    typed = [] if ticked else [Typed(word) for word in right[:1]]
    return Submission(card=card.id, ticked=ticked, typed=typed, **fields)


def work(member, truth, typist=None):
    """Answer every card there is. `truth` gives a headword's right words; None ticks everything."""
    answered = []
    while cards := deal(member.pair, member, 20):
        for card in cards:
            right = card.options if truth is None else truth.get(card.headword, [])
            assert submit(member.pair, typist or member, reply(card, right)).outcome == Outcome.SAVED
        answered += cards
    return answered


def card_for(member, headword):
    return next(card for card in deal(member.pair, member, 50) if card.headword == headword)


def statuses(pair):
    rows = Translation.objects.filter(pair=pair).values_list("source__spelling", "target__spelling", "status")
    return {(source, target): status for source, target, status in rows}


def accepted(pair):
    return {link for link, status in statuses(pair).items() if status == Status.ACCEPTED}
