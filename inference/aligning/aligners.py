"""The aligners by name, and the steps that they share."""

from collections.abc import Sequence

from inference.aligning.base import MIN_SCORE, Alignment, Bead, Document, Match
from inference.aligning.default import DefaultAligner
from inference.aligning.documents import pair_documents
from inference.aligning.paper import PaperAligner, cap_trigrams
from inference.aligning.sides import Side
from inference.errors import InputError
from inference.lexicon.base import Progress, no_progress, part_of
from inference.sentences.base import Resources

ALIGNERS: dict[str, type[DefaultAligner | PaperAligner]] = {"default": DefaultAligner, "paper": PaperAligner}


def align(
    sources: Sequence[Document],
    targets: Sequence[Document],
    resources: Resources | None = None,
    *,
    engine: str = "default",
    min_score: float = MIN_SCORE,
    trigram_cap: int | None = None,
    progress: Progress = no_progress,
) -> Alignment:
    """`resources` have the sources' language first. A `trigram_cap` of 0 is none, and None is the engine's own."""
    if engine not in ALIGNERS:
        raise InputError(f"There is no aligner named {engine!r}. The aligners are: {', '.join(ALIGNERS)}.")
    source, target = Side(sources), Side(targets)
    if not (len(source) and len(target)):
        return Alignment([], len(source), len(target), source.names, target.names)
    aligner = ALIGNERS[engine](resources or Resources())
    progress(0.1)
    associations = aligner.associations(source, target)
    first, second = pair_documents(source, target, associations)
    progress(0.2)
    groups = first[source.document_of], second[target.document_of]
    beads = aligner.beads(source, target, associations, groups, part_of(progress, 0.2, 1))
    matches = [_match(source, target, bead) for bead in sorted(beads) if bead.score >= min_score]
    if cap := aligner.trigram_cap if trigram_cap is None else trigram_cap:
        matches = cap_trigrams(matches, cap)
    unmatched = (
        [name for name, group in zip(side.names, numbers, strict=True) if group < 0]
        for side, numbers in ((source, first), (target, second))
    )
    return Alignment(matches, len(source), len(target), *unmatched)


def _match(source: Side, target: Side, bead: Bead) -> Match:
    first, second = source.document_of[bead.source], target.document_of[bead.target]
    return Match(
        " ".join(source.sentences[bead.source : bead.source + bead.sources]),
        " ".join(target.sentences[bead.target : bead.target + bead.targets]),
        bead.score,
        source.names[first],
        target.names[second],
        int(bead.source - source.document_starts[first]),
        int(bead.target - target.document_starts[second]),
    )
