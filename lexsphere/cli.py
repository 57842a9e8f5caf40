import os
import sys

from lexsphere.home import make_home

FILE_COMMANDS = {"induce", "aggregate", "evaluate"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexsphere.settings")
    needs_database = sys.argv[1] not in FILE_COMMANDS
    if needs_database:
        make_home()
    import django
    from django.core.management import call_command, execute_from_command_line

    if needs_database:
        import lexsphere.celery  # noqa: F401

        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    execute_from_command_line(["./run", *sys.argv[1:]])
