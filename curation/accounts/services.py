from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from curation.accounts.models import MAX_NAME_LENGTH, User
from curation.dictionary.models import Recording
from inference.errors import InputError
from inference.text import clean


def checked_name(name: str) -> str:
    name = clean(name)
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name may have at most %(most)d characters.") % {"most": MAX_NAME_LENGTH})
    return get_adapter().clean_username(name)


def create_user(name: str, password: str | None, *, is_superuser: bool = False) -> User:
    """Without a password, the person can only take part through a facilitator, until given a reset link."""
    try:
        user = User(username=checked_name(name), is_superuser=is_superuser)
        user.set_password(password)
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        raise InputError(error.messages[0]) from error
    except IntegrityError as error:
        raise InputError(str(get_adapter().error_messages["username_taken"])) from error
    return user


def setup_key() -> str | None:
    """The key that creates the first administrator, and is void from then on."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:32]


def setup_link() -> str | None:
    key = setup_key()
    return key and settings.PUBLIC_URL + reverse("setup", args=[key])


def reset_link(user: User) -> str:
    """Good for three days, or until it is used or the person signs in."""
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return settings.PUBLIC_URL + reverse("reset_password", args=arguments)


@transaction.atomic
def delete_account(user: User) -> None:
    """Their answers stay, under an anonymous voter in each pair."""
    if user.is_superuser and not User.objects.filter(is_superuser=True).exclude(pk=user.pk).exists():
        raise InputError(_("You are the only site administrator. Make someone else one first."))
    Recording.objects.filter(speaker__user=user).delete()
    user.memberships.update(is_active=False, credit_by_name=False)
    user.delete()
