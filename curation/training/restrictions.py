from collections.abc import Callable, Iterable

from inference.lexicon.base import Proposal


def allowed(headword: str, proposals: Iterable[Proposal], is_restricted: Callable[[str], bool]) -> list[Proposal]:
    """A model can repeat a word that was restricted after it was trained, or spell one by chance."""
    return [] if is_restricted(headword) else [each for each in proposals if not is_restricted(each.target)]
