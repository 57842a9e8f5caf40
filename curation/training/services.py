from curation.pairs.models import Pair


def nudge(pair: Pair) -> None:
    """Start whatever training or proposing is due. Call it after adding known pairs or wanted words."""
