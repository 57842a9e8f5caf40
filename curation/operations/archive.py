"""The backup format: a zip of every table as JSON Lines, every stored file, and the migrations that shaped them.

Tables are read and written through the models of those migrations, not today's. So a backup can be taken before an
upgrade, restored by any later version, and moved between SQLite and PostgreSQL.
"""

import base64
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from curation.dictionary.bulk import refresh_statistics, reset_sequences
from inference.errors import InputError

FORMAT = 1
# Django makes these again, or they only say who is signed in and which workers are up.
NOT_KEPT = {"contenttypes", "auth", "sessions", "operations"}

Table = type[models.Model]


def _tables(migrations: list[tuple[str, str]]) -> list[Table]:
    apps = MigrationExecutor(connection).loader.project_state(migrations).apps
    return [table for table in apps.get_models(include_auto_created=True) if table._meta.app_label not in NOT_KEPT]


def _encode(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One view of the whole database, which holds up no writer."""
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not atomic(), which is set to take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def write(output: IO[bytes]) -> list[str]:
    """Returns the names of files that the database refers to and the storage has lost."""
    missing: list[str] = []
    for _attempt in range(3):
        output.seek(0)
        output.truncate()
        before, missing = missing, _write_once(output)
        # A file that was deleted after the snapshot is not referred to by the next one.
        if missing == before:
            break
    return missing


def _write_once(output: IO[bytes]) -> list[str]:
    files: set[str] = set()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with _snapshot():
            migrations = sorted(MigrationExecutor(connection).loader.applied_migrations)
            for table in _tables(migrations):
                _write_table(archive, table)
                for field in table._meta.concrete_fields:
                    if isinstance(field, models.FileField):
                        files.update(filter(None, table._base_manager.values_list(field.attname, flat=True)))
        missing = []
        for name in sorted(files):
            try:
                with default_storage.open(name) as file, archive.open(f"files/{name}", "w", force_zip64=True) as copy:
                    shutil.copyfileobj(file, copy)
            except FileNotFoundError:
                missing.append(name)
        manifest = {"format": FORMAT, "made": timezone.now().isoformat(), "migrations": migrations}
        archive.writestr("manifest.json", json.dumps(manifest))
    return missing


def _write_table(archive: zipfile.ZipFile, table: Table) -> None:
    columns = [field.attname for field in table._meta.concrete_fields]
    encode = json.JSONEncoder(default=_encode, separators=(",", ":")).encode
    rows = table._base_manager.order_by("pk").values_list(*columns).iterator(5000)
    with archive.open(f"tables/{table._meta.label_lower}.jsonl", "w", force_zip64=True) as file:
        batch = [columns]
        while batch:
            file.write("".join(encode(row) + "\n" for row in batch).encode())
            batch = list(islice(rows, 5000))


def restore(path: Path) -> None:
    """Replace the whole database, or nothing of it."""
    try:
        with zipfile.ZipFile(path) as archive:
            migrations = _checked_migrations(archive)
            # SQLite can only switch its checks off outside a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _replace_database(archive, migrations)
                _restore_files(archive)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged or is not a LexSphere backup: {error}") from error
    call_command("migrate", verbosity=0, skip_checks=True)


def _checked_migrations(archive: zipfile.ZipFile) -> list[tuple[str, str]]:
    if "manifest.json" not in archive.namelist():
        raise zipfile.BadZipFile("it has no manifest")
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"{damaged} fails its checksum")
    manifest = json.loads(archive.read("manifest.json"))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] > FORMAT or not set(migrations) <= set(MigrationExecutor(connection).loader.graph.nodes):
        raise InputError("This backup was made by a newer LexSphere. Upgrade, then restore it.")
    return migrations


def _replace_database(archive: zipfile.ZipFile, migrations: list[tuple[str, str]]) -> None:
    loader = MigrationExecutor(connection).loader
    current = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes]).apps
    ours = {table._meta.db_table for table in current.get_models(include_auto_created=True)}
    ours |= {MigrationRecorder.Migration._meta.db_table, str(settings.CACHES["default"]["LOCATION"])}
    with connection.schema_editor() as editor:
        for name in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    last_of_their_app = [key for key in migrations if not _has_successor(loader.graph.node_map[key], migrations)]
    MigrationExecutor(connection).migrate(last_of_their_app)
    # On PostgreSQL this also defers again the constraints that a migration made immediate.
    connection.check_constraints()
    tables = _tables(migrations)
    for table in tables:
        _read_table(archive, table)
    connection.check_constraints()
    reset_sequences(*tables)
    refresh_statistics(*tables)


def _has_successor(node: Any, migrations: list[tuple[str, str]]) -> bool:
    return any(child.key[0] == node.key[0] and child.key in migrations for child in node.children)


def _read_table(archive: zipfile.ZipFile, table: Table) -> None:
    quote = connection.ops.quote_name
    with archive.open(f"tables/{table._meta.label_lower}.jsonl") as file, connection.cursor() as cursor:
        by_name = {field.attname: field for field in table._meta.concrete_fields}
        fields = [by_name[name] for name in json.loads(next(file))]
        columns, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
        while lines := list(islice(file, 5000)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in lines
            ]
            cursor.executemany(f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({slots})", rows)


def _restore_files(archive: zipfile.ZipFile) -> None:
    for member in archive.namelist():
        if member.startswith("files/"):
            name = member.removeprefix("files/")
            default_storage.delete(name)
            with archive.open(member) as file:
                default_storage.save(name, File(file))
