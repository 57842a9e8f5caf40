from curation.accounts.models import User
from inference.errors import InputError
from inference.text import clean


def find_user(name: str) -> User:
    if user := User.objects.filter(username__iexact=clean(name)).first():
        return user
    raise InputError(f"Nobody here is named {name!r}.")
