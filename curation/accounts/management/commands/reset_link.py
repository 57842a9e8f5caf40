from argparse import ArgumentParser
from typing import Any

from curation.accounts.selectors import find_user
from curation.accounts.services import reset_link, setup_link
from curation.core import commands
from inference.errors import InputError


class Command(commands.Command):
    help = "Print a link with which a person sets a new password; without a name, the one for the first administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        link = reset_link(find_user(name)) if name else setup_link()
        if not link:
            raise InputError("The site has an administrator already. Give the name of the person who needs a link.")
        self.stdout.write(link)
