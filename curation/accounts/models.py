from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 60


class User(AbstractBaseUser):
    """A person, known by a name alone: many speakers have no e-mail address."""

    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True)
    is_superuser = models.BooleanField(_("site administrator"), default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects = BaseUserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_unique_in_any_case")]

    @property
    def is_staff(self) -> bool:
        return self.is_superuser
