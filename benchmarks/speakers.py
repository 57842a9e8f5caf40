"""Simulated speakers, the held-out words that they are asked about, and the usual way of asking them."""

import csv
import hashlib
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from inference.text import word_key

CARD_SECONDS, OPTION_SECONDS, TYPING_SECONDS = 2.0, 0.7, 6.0
DIALECTS = ("north", "south")
LOOKS_ALIKE = 0.7
# In the harder crowd, the share of headwords with several right words that the two dialects divide between them.
DIVIDED_SHARE = 0.5


@dataclass
class Words:
    """One fold of a dictionary: what the model learned from, and what it proposed for the rest."""

    seed: list[tuple[str, str]]
    held_out: list[str]
    proposals: dict[str, list[tuple[str, float]]]
    # For every headword, seed and held out: its right words, each with the one dialect that has it, or None.
    truth: dict[str, dict[str, str | None]]

    def right(self, headword: str, dialect: str | None) -> list[str]:
        return [word for word, only in self.truth[headword].items() if dialect is None or only in (None, dialect)]

    def divide_between_dialects(self, chance: random.Random) -> None:
        for words in self.truth.values():
            if len(words) > 1 and chance.random() < DIVIDED_SHARE:
                for place, word in enumerate(chance.sample(sorted(words), len(words))):
                    words[word] = DIALECTS[place % len(DIALECTS)]


def load_words(shared: Path, task: str, fold: int, cache: Path) -> Words:
    """The proposals are the default engine's, made by `induce` unless the cache has them."""
    data = shared / "data"
    files = json.loads((data / "lexicon/tasks.json").read_text())[task]
    header, *lines = (data / files["dictionary"]).read_text(encoding="utf-8").splitlines()
    pairs = [(source, target) for source, target in (line.split("\t") for line in lines)]
    held_out = dict.fromkeys(s for s, _ in pairs if int(hashlib.sha1(s.encode()).hexdigest(), 16) % 5 == fold)
    seed = [pair for pair in pairs if pair[0] not in held_out]
    out = cache / f"{task}-{fold}.tsv"
    if not out.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            seed_file, words_file = Path(scratch, "seed.tsv"), Path(scratch, "words.txt")
            seed_file.write_text("\n".join([header, *map("\t".join, seed)]) + "\n", encoding="utf-8")
            words_file.write_text("\n".join(held_out) + "\n", encoding="utf-8")
            evidence = [f"--{kind}={data / path}" for kind in ("parallel", "text", "sibling") for path in files[kind]]
            paths = [f"--seed={seed_file}", f"--words={words_file}", f"--out={out}"]
            subprocess.run([sys.executable, "-m", "lexsphere", "induce", "--top=5", *paths, *evidence], check=True)
    proposals = defaultdict(list)
    with out.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            proposals[word_key(row["source"])].append((word_key(row["target"]), float(row["probability"])))
    truth: dict[str, dict[str, str | None]] = defaultdict(dict)
    for source, target in pairs:
        truth[word_key(source)][word_key(target)] = None
    seed = [(word_key(source), word_key(target)) for source, target in seed]
    return Words(seed, list(dict.fromkeys(map(word_key, held_out))), proposals, truth)


class Reply(NamedTuple):
    ticked: list[int]
    typed: str | None
    seconds: float


@dataclass(frozen=True)
class Speaker:
    hit: float
    false_tick: float
    types: bool = False
    dialect: str | None = None
    goes_by_looks: bool = False

    def reply(self, words: Words, headword: str, options: Sequence[str], chance: random.Random) -> Reply:
        right = words.right(headword, self.dialect)
        ticked = [place for place, option in enumerate(options) if self._ticks(headword, option, right, chance)]
        typed = chance.choice(right) if self.types and not ticked and chance.random() < self.hit else None
        return Reply(ticked, typed, CARD_SECONDS + OPTION_SECONDS * len(options) + TYPING_SECONDS * bool(typed))

    def _ticks(self, headword: str, option: str, right: list[str], chance: random.Random) -> bool:
        if self.goes_by_looks:
            return Levenshtein.normalized_similarity(headword, option) >= LOOKS_ALIKE
        return chance.random() < (self.hit if option in right else self.false_tick)


def crowd(*, harder: bool) -> list[Speaker]:
    """Thirty speakers. In the harder crowd they have two dialects, and five of the careful go by looks instead."""
    kinds = [(0.95, 0.03, True)] * 21 + [(0.8, 0.15, True)] * 6 + [(1.0, 1.0, False)] * 2 + [(0.5, 0.5, False)]
    if not harder:
        return [Speaker(*kind) for kind in kinds]
    return [
        Speaker(hit, false_tick, types and place >= 5, DIALECTS[place % len(DIALECTS)], goes_by_looks=place < 5)
        for place, (hit, false_tick, types) in enumerate(kinds)
    ]


class Score(NamedTuple):
    precision: float
    coverage: float
    seconds_a_pair: float
    accepted: int

    def __str__(self) -> str:
        return (
            f"{self.seconds_a_pair:5.1f} s a right pair, {self.precision:7.2%} right, {self.coverage:6.1%} of headwords"
        )


def score(words: Words, accepted: Sequence[tuple[str, str, Sequence[str]]], seconds: float) -> Score:
    """`accepted` holds headword, word and dialects. A word accepted for a dialect that lacks it is wrong."""
    right = sum(
        all(word in words.right(headword, dialect) for dialect in dialects or [None])
        for headword, word, dialects in accepted
    )
    covered = {headword for headword, _word, _dialects in accepted}
    return Score(right / len(accepted), len(covered) / len(words.held_out), seconds / right, len(accepted))


def one_proposal_voting(
    words: Words, speakers: Sequence[Speaker], lead: int, chance: random.Random, *, corrections_first: bool
) -> Score:
    """One proposal a card, until one side is `lead` votes ahead; a rejected proposal gives way to the next.

    Usually speakers are asked to type only once the proposals have run out. With `corrections_first`, whoever says no
    may type, and what they typed is voted on next, starting with their vote.
    """
    accepted, seconds = [], 0.0
    for headword in words.held_out:
        waiting: dict[str, set[int]] = {word: set() for word, _probability in words.proposals[headword]}
        tried: set[str] = set()
        for _attempt in range(len(speakers)):
            typed_first = sorted(waiting, key=lambda word: -len(waiting[word]))
            option = typed_first[0] if waiting else None
            authors = waiting.pop(option) if option else set()
            tried.add(option or "")
            balance = len(authors)
            others = [place for place in range(len(speakers)) if place not in authors]
            for place in chance.sample(others, len(others) if option else 1):
                if abs(balance) >= lead:
                    break
                reply = speakers[place].reply(words, headword, [option] if option else [], chance)
                typed = reply.typed if corrections_first or not option else None
                seconds += reply.seconds - TYPING_SECONDS * bool(reply.typed and not typed)
                balance += 1 if reply.ticked or (typed and typed == option) else -1
                if typed and typed != option and (typed not in tried or not option):
                    waiting.setdefault(typed, set()).add(place)
            if option and balance >= lead:
                accepted.append((headword, option, ()))
                break
    return score(words, accepted, seconds)
