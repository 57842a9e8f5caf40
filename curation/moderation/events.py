from django.utils.translation import gettext_lazy as _

from curation.dictionary.history import event_kind

ACCEPTED = event_kind("moderation.accepted", _("Accepted %(source)s → %(target)s"))
REJECTED = event_kind("moderation.rejected", _("Rejected %(source)s → %(target)s"))
REOPENED = event_kind("moderation.reopened", _("Left %(source)s → %(target)s to the speakers again"))
ADDED = event_kind("moderation.added", _("Added %(source)s → %(target)s"))
EDITED = event_kind("moderation.edited", _("Edited %(old)s, which is now %(new)s"))
MERGED = event_kind("moderation.merged", _("Merged %(old)s into %(new)s"))
RESPELLED = event_kind("moderation.respelled", _("Respelled “%(old)s” as “%(new)s”. Words changed: %(count)s"))
RESTRICTED = event_kind("moderation.restricted", _("Restricted %(spelling)s"))
UNRESTRICTED = event_kind("moderation.unrestricted", _("Lifted the restriction on %(spelling)s"))
KEPT = event_kind("moderation.kept", _("Closed the reports on %(spelling)s, and kept asking about it"))
DROPPED = event_kind("moderation.dropped", _("Stopped asking about %(spelling)s"))
SENT = event_kind("moderation.sent", _("Sent imported pairs to speakers for review: %(count)s"))
UNDONE = event_kind("moderation.undone", _("Undid change number %(number)s"))
POLICY_CHANGED = event_kind(
    "moderation.policy", _("Changed the policy. Speakers who must agree: %(min_speakers)s; certainty: %(confidence)s")
)
VOTES_REMOVED = event_kind("moderation.votes_removed", _("Removed the votes of speaker number %(member)s"))
VOTES_RESTORED = event_kind("moderation.votes_restored", _("Restored the votes of speaker number %(member)s"))
VOUCHED = event_kind("moderation.vouched", _("Vouched for speaker number %(member)s"))
UNVOUCHED = event_kind("moderation.unvouched", _("Stopped vouching for speaker number %(member)s"))
