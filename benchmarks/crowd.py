"""A simulated crowd works through held-out words by the real card and answer services, against one-proposal voting.

python -m benchmarks.crowd [min jav koto] [--fold 1] [--harder]
"""

import argparse
import random
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.site import scratch_site
from benchmarks.speakers import DIALECTS, Score, Speaker, Words, crowd, load_words, one_proposal_voting, score

ROUND = 10
BASELINE_REPEATS = 5


def load_pair(words: Words) -> Any:
    from curation.dictionary.models import Status, Translation, Word
    from curation.pairs.services import create_pair
    from curation.review.services import refresh
    from tests.helpers import add_translations

    pair = create_pair("ind", "min")
    add_translations(pair, words.seed)
    links = [(headword, *proposal) for headword in words.held_out for proposal in words.proposals[headword]]
    proposed = add_translations(pair, [link[:2] for link in links], Status.PROPOSED)
    for translation, link in zip(proposed, links, strict=True):
        translation.probability = link[2]
    Translation.objects.bulk_update(proposed, ["probability"], batch_size=200)
    refresh(pair, Word.objects.filter(pair=pair, wanted=True).values_list("pk", flat=True))
    return pair


def campaign(pair: Any, words: Words, speakers: list[Speaker], chance: random.Random) -> tuple[Score, Any]:
    """Speakers drop in at random for a round of cards, until none of them has any left. Every card's time counts."""
    from curation.accounts.models import User
    from curation.pairs.models import Dialect, Membership, Role
    from curation.review.services import Outcome, Submission, Tick, Typed, deal, submit

    dialects = {s.dialect: Dialect.objects.get_or_create(pair=pair, name=s.dialect)[0] for s in speakers if s.dialect}
    members = [
        Membership.objects.create(
            pair=pair,
            user=User.objects.get_or_create(username=f"speaker {place}")[0],
            role=Role.SPEAKER,
            dialect=dialects.get(speaker.dialect),
            consented_licence=pair.licence,
        )
        for place, speaker in enumerate(speakers)
    ]
    seconds, idle = 0.0, set()
    while len(idle) < len(speakers):
        place = chance.choice([place for place in range(len(speakers)) if place not in idle])
        cards = deal(pair, members[place], ROUND, chance=chance)
        work_off_jobs(pair)
        if not cards:
            idle.add(place)
        for card in cards:
            reply = speakers[place].reply(words, card.headword, card.options, chance)
            seconds += reply.seconds
            typed = [Typed(reply.typed)] if reply.typed else []
            answer = Submission(card=card.id, ticked=[Tick(option) for option in reply.ticked], typed=typed)
            assert submit(pair, members[place], answer).outcome == Outcome.SAVED
            idle.clear()
    found = pair.translations.filter(status="accepted").select_related("source", "target").prefetch_related("dialects")
    accepted = [(t.source.key, t.target.key, [dialect.name for dialect in t.dialects.all()]) for t in found]
    return score(words, accepted, seconds), accepted


def work_off_jobs(pair: Any) -> None:
    """What a worker would do, in this process and transaction."""
    from curation.jobs.services import Running
    from curation.review.jobs import refresh_in_background

    for job in pair.jobs.filter(kind=refresh_in_background.name):
        refresh_in_background.work(Running(job), **job.arguments)
        job.delete()


def report_dialects(words: Words, accepted: list[tuple[str, str, list[str]]]) -> None:
    truths = [(words.truth[headword].get(word, "wrong"), named) for headword, word, named in accepted]
    regional = [named == [only] for only, named in truths if only in DIALECTS]
    general = [not named for only, named in truths if only is None]
    print(f"  of {len(regional)} accepted forms of one dialect, {sum(regional) / len(regional):.1%} are marked so")
    print(f"  of {len(general)} accepted forms of both, {sum(general) / len(general):.1%} are marked for both")


def report_baselines(words: Words, speakers: list[Speaker], ours: Score, chance: random.Random) -> None:
    for corrections_first, name in [(False, "one proposal"), (True, "one proposal, corrections first")]:
        for lead in (2, 3, 4):
            runs = [
                one_proposal_voting(words, speakers, lead, chance, corrections_first=corrections_first)
                for _repeat in range(BASELINE_REPEATS)
            ]
            mean = Score(*(sum(column) / len(runs) for column in zip(*runs, strict=True)))
            share = ours.seconds_a_pair / mean.seconds_a_pair
            print(f"  {f'{name}, lead of {lead}':44}{mean}; LexSphere takes {share:.2f} of its time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", default=["min", "jav", "koto"])
    parser.add_argument("--fold", type=int, default=1, help="fold 0 was used for tuning")
    parser.add_argument("--harder", action="store_true", help="two dialects, and five speakers who go by looks")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--proposals", type=Path, default=Path(tempfile.gettempdir(), "lexsphere-proposals"))
    options = parser.parse_args()
    with scratch_site():
        from django.db import transaction

        for task in options.tasks:
            chance, speakers = random.Random(options.seed), crowd(harder=options.harder)
            words = load_words(options.shared, task, options.fold, options.proposals)
            if options.harder:
                words.divide_between_dialects(chance)
            first = sum(words.proposals[word][0][0] in words.truth[word] for word in words.held_out)
            print(
                f"{task}: {len(words.held_out)} headwords, first proposal right for {first / len(words.held_out):.1%}"
            )
            with transaction.atomic():
                ours, accepted = campaign(load_pair(words), words, speakers, chance)
                transaction.set_rollback(True)
            print(f"  {'LexSphere':44}{ours} ({ours.accepted} pairs)", flush=True)
            if options.harder:
                report_dialects(words, accepted)
            report_baselines(words, speakers, ours, chance)


if __name__ == "__main__":
    main()
