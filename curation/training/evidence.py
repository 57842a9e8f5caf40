"""Gathering all that a pair's model may learn from."""

import hashlib
import json
from dataclasses import astuple, dataclass

from curation.dictionary.models import Status, Translation
from curation.dictionary.selectors import known_pairs
from curation.pairs.models import Pair
from curation.rules.selectors import rules_of
from curation.texts.models import Corpus
from curation.texts.selectors import corpora_of, counts_of, sentences_of
from curation.training import lending
from curation.training.selectors import chosen_siblings
from inference.lexicon.base import Evidence


@dataclass(frozen=True)
class Gathered:
    evidence: Evidence
    corpora: list[Corpus]
    borrowed: list[lending.Borrowed]

    def summary(self) -> dict[str, object]:
        return {
            "pairs": len(self.evidence.pairs),
            "rejected": len(self.evidence.rejected),
            "rules": len(self.evidence.rules),
            "corpora": [{"name": corpus.name, "kind": corpus.kind, "size": corpus.size} for corpus in self.corpora],
            "siblings": [{"name": name, "size": len(pairs)} for name, pairs in self.evidence.siblings.items()],
        }

    def checksum(self) -> str:
        evidence = self.evidence
        content = [
            sorted(evidence.pairs),
            sorted(evidence.rejected),
            [astuple(rule) for rule in evidence.rules],
            [corpus.checksum for corpus in self.corpora],
            {name: sorted(pairs) for name, pairs in evidence.siblings.items()},
        ]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def gather(pair: Pair) -> Gathered:
    corpora = list(corpora_of(pair))
    borrowed = [lending.borrow(sibling, pair.source_code) for sibling in chosen_siblings(pair)]
    rejected = Translation.objects.filter(
        pair=pair, status=Status.REJECTED, source__restricted=False, target__restricted=False
    ).filter(assessment__merged_into=None)  # a merged spelling variant was not a wrong proposal
    evidence = Evidence(
        pairs=known_pairs(pair),
        rejected=list(rejected.order_by("id").values_list("source__spelling", "target__spelling")),
        rules=rules_of(pair),
        parallel=[sentences_of(corpus) for corpus in corpora if corpus.kind == Corpus.Kind.PARALLEL],
        texts=[
            counts_of(corpus) if corpus.kind == Corpus.Kind.COUNTS else [line for _, line in sentences_of(corpus)]
            for corpus in corpora
            if corpus.kind != Corpus.Kind.PARALLEL
        ],
        siblings={each.lender.slug: each.pairs for each in borrowed},
    )
    return Gathered(evidence, corpora, borrowed)
