"""Inserting many rows without building a model instance for each, which is most of what bulk_create costs."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

_BATCH = 20_000


def insert_rows(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """Rows hold the named fields as the database takes them. Other fields get their `shared` value or their default.

    A row that breaks a unique constraint is passed over.
    """
    fields = {field.name: field for field in model._meta.concrete_fields if not field.primary_key}
    varying = [fields.pop(name) for name in names]
    constants = [
        field.get_db_prep_save(shared[name] if name in shared else field.get_default(), connection)
        for name, field in fields.items()
    ]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in (*varying, *fields.values()))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, _BATCH)):
            if connection.vendor == "postgresql":
                values = ", ".join(["*", *(f"%s::{field.db_type(connection)}" for field in fields.values())])
                # Without their lengths, so that a text that is too long is refused and not cut.
                arrays = ", ".join(f"%s::{str(field.db_type(connection)).partition('(')[0]}[]" for field in varying)
                statement = f"{insert} SELECT {values} FROM unnest({arrays}) ON CONFLICT DO NOTHING"
                cursor.execute(statement, [*constants, *map(list, zip(*batch, strict=True))])
            else:
                values = ", ".join(["%s"] * (len(varying) + len(constants)))
                statement = f"{insert} VALUES ({values}) ON CONFLICT DO NOTHING"
                cursor.executemany(statement, [(*row, *constants) for row in batch])


def refresh_statistics(*models: type[Model]) -> None:
    """Until autovacuum comes by, PostgreSQL plans for tables as they were, and a quick query can take minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE " + ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models))
