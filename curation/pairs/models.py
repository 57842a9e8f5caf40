import secrets

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.pairs.languages import MAX_CODE_LENGTH, Language

MAX_LABEL_LENGTH = 80
DEMO_NOTICE = _("Demo data: model-written, and not checked by any speaker.")


class Licence(models.TextChoices):
    CC_BY_SA = "CC BY-SA 4.0", _("CC BY-SA 4.0: anyone may use it, with credit, and must share alike")
    CC_BY = "CC BY 4.0", _("CC BY 4.0: anyone may use it, with credit")
    CC_BY_NC_SA = "CC BY-NC-SA 4.0", _("CC BY-NC-SA 4.0: anyone may use it, with credit, but not to make money")
    CC0 = "CC0 1.0", _("CC0 1.0: anyone may use it for anything")
    RESERVED = "All rights reserved", _("All rights reserved: others must ask the community first")


class Pair(models.Model):
    """A dictionary from a known language, the source, into the community's, the target."""

    slug = models.SlugField(max_length=80, unique=True)
    source_code = models.CharField(max_length=MAX_CODE_LENGTH)
    target_code = models.CharField(max_length=MAX_CODE_LENGTH)
    source_name = models.CharField(_("Name of the source language"), max_length=80, blank=True)
    target_name = models.CharField(_("Name of the community's language"), max_length=80, blank=True)
    description = models.TextField(_("Description"), max_length=2000, blank=True)
    licence = models.CharField(_("Licence"), max_length=40, choices=Licence, default=Licence.CC_BY_SA)
    is_public = models.BooleanField(_("Anyone may read the dictionary"), default=False)
    lends_to_models = models.BooleanField(_("Other pairs' models may learn from it"), default=False)
    is_demo = models.BooleanField(default=False)
    # Letters in order, digraphs included, with spaces between them.
    source_alphabet = models.CharField(_("Alphabet of the source language"), max_length=1000, blank=True)
    target_alphabet = models.CharField(_("Alphabet of the community's language"), max_length=1000, blank=True)
    special_letters = models.CharField(_("Special letters"), max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["slug"]
        constraints = [
            models.UniqueConstraint(fields=["source_code", "target_code", "is_demo"], name="pair_unique"),
            models.CheckConstraint(condition=~Q(source_code=F("target_code")), name="pair_has_two_languages"),
        ]

    def __str__(self) -> str:
        return f"{self.source}–{self.target}" + (" (demo)" if self.is_demo else "")

    def get_absolute_url(self) -> str:
        return reverse("pairs:overview", args=[self.slug])

    @property
    def source(self) -> Language:
        return Language(self.source_code, self.source_name)

    @property
    def target(self) -> Language:
        return Language(self.target_code, self.target_name)


class Dialect(models.Model):
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="dialects")
    name = models.CharField(max_length=MAX_LABEL_LENGTH)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["pair", "name"], name="dialect_unique")]

    def __str__(self) -> str:
        return self.name


class UsageLabel(models.Model):
    """A speech level or register, such as krama, coarse or archaic."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="labels")
    name = models.CharField(max_length=MAX_LABEL_LENGTH)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["pair", "name"], name="usage_label_unique")]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    SPEAKER = "speaker", _("Speaker")
    RESEARCHER = "researcher", _("Researcher")
    MODERATOR = "moderator", _("Moderator")
    ADMIN = "admin", _("Administrator")


def new_invitation_key() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=40, unique=True, default=new_invitation_key)
    role = models.CharField(_("Role"), max_length=12, choices=Role, default=Role.SPEAKER)
    max_uses = models.PositiveIntegerField()
    uses = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.CheckConstraint(condition=Q(uses__lte=F("max_uses")), name="invitation_within_uses")]

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + reverse("pairs:join", args=[self.key])

    @property
    def is_open(self) -> bool:
        return not self.revoked and self.uses < self.max_uses and self.expires_at > timezone.now()


class Membership(models.Model):
    """A person's place in one pair. Answers point here, so a deleted account leaves an anonymous voter."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(_("Role"), max_length=12, choices=Role)
    is_active = models.BooleanField(default=True)
    dialect = models.ForeignKey(Dialect, models.RESTRICT, null=True, blank=True, related_name="speakers")
    consented_licence = models.CharField(max_length=40, blank=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    credit_by_name = models.BooleanField(default=False)
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, blank=True, related_name="members")
    # Who added this person at a workshop, and may type their answers.
    facilitator = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="guests")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["pair", "user"], name="membership_unique")]

    def __str__(self) -> str:
        return self.user.username if self.user else str(_("Deleted account"))

    @property
    def has_consented(self) -> bool:
        """Consent is to one licence, and is asked for again when the pair's changes."""
        return self.consented_licence == self.pair.licence
