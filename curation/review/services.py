"""What other apps may ask review to do."""

from curation.review.answering import Outcome, Receipt, Submission, Tick, Typed, submit
from curation.review.dealing import CardFace, deal
from curation.review.settling import hold, refresh

__all__ = ["CardFace", "Outcome", "Receipt", "Submission", "Tick", "Typed", "deal", "hold", "refresh", "submit"]
