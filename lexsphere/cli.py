"""The `lexsphere` command, which ./run also ends in."""

import argparse
import os
import sys

from lexsphere.home import make_home

PROGRAM = os.environ.get("LEXSPHERE_COMMAND", "lexsphere")
FILE_COMMANDS = {"induce", "aggregate", "evaluate", "translate", "align", "classify"}
COMMANDS = """\
commands (each takes --help):
  import_dictionary   bring a file into a language pair
  export_dictionary   write a language pair to a file
  induce              propose translations, from files alone
  evaluate            measure engines by cross-validation, from files alone
  aggregate           turn a table of votes into labels, from files alone
  translate           translate sentences, from files alone
  align               pair the sentences of two documents, from files alone
  classify            label lines by language, sentiment or any table, from files alone
  backup, restore     save the whole site to one file, and bring it back
  reset_link          print a link that sets a new password
  site_admin          make someone a site administrator
  web, worker, scheduler, migrate
                      the parts of a site that runs on several machines
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexsphere.settings")
    name, *arguments = sys.argv[1:] or [""]
    try:
        if not name or name.startswith("-"):
            _serve()
        elif name in ("web", "worker", "scheduler"):
            from lexsphere import parts

            parts.main(PROGRAM)
        else:
            _command(name, arguments)
    except KeyboardInterrupt:
        sys.exit(130)


def _serve() -> None:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Without a command, starts the web server, the workers and the scheduler. Ctrl-C stops them.",
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--lan", action="store_true", help="let phones on the same network reach this computer")
    options = parser.parse_args()

    from lexsphere.launcher import serve

    serve(options.port, lan=options.lan)


def _command(name: str, arguments: list[str]) -> None:
    needs_site = name not in FILE_COMMANDS and not {"-h", "--help"} & set(arguments)
    if needs_site:
        make_home()

    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    if name not in get_commands():
        sys.exit(f"There is no command {name!r}. `{PROGRAM} --help` lists them.")
    if needs_site and name != "restore":
        from lexsphere.database import prepare_database

        prepare_database()
    load_command_class(get_commands()[name], name).run_from_argv([PROGRAM, name, *arguments])
