from argparse import ArgumentParser
from typing import Any

from curation.accounts.selectors import find_user
from curation.core import commands


class Command(commands.Command):
    help = "Make someone a site administrator, who can create pairs and manage every one of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = find_user(name)
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])
        self.stdout.write(f"{user} is a site administrator.")
