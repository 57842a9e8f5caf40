"""Writing and deleting many rows without building a model instance for each, which is most of what Django spends."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Exists, ManyToOneRel, Model, OuterRef, QuerySet

# Values in one statement. SQLite takes 32,766.
BATCH = 20_000


def insert_rows(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """Rows hold the named fields as the database takes them. Other fields get their `shared` value or their default.

    A row that breaks a unique constraint is passed over.
    """
    varying: list[Any] = [model._meta.get_field(name) for name in names]
    rest = (field for field in model._meta.concrete_fields if field not in varying and not field.primary_key)
    fields = {field.name: field for field in rest}
    constants = [
        field.get_db_prep_save(shared[name] if name in shared else field.get_default(), connection)
        for name, field in fields.items()
    ]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in (*varying, *fields.values()))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH // len(varying))):
            if connection.vendor == "postgresql":
                values = ["*", *(f"%s::{field.db_type(connection)}" for field in fields.values())]
                # Without their lengths, so that a text that is too long is refused and not cut.
                arrays = ", ".join(f"%s::{str(field.db_type(connection)).partition('(')[0]}[]" for field in varying)
                source, parameters = f"unnest({arrays})", [*map(list, zip(*batch, strict=True))]
            else:
                values, slots = ["*", *["%s"] * len(constants)], f"({', '.join(['%s'] * len(varying))})"
                source, parameters = f"(VALUES {', '.join([slots] * len(batch))})", [*chain.from_iterable(batch)]
            # Without a WHERE, SQLite takes ON for the start of a join.
            select = f"SELECT {', '.join(values)} FROM {source} WHERE true"
            cursor.execute(f"{insert} {select} ON CONFLICT DO NOTHING", constants + parameters)


def update_rows(model: type[Model], column: str, values: Iterable[tuple[int, Any]]) -> None:
    """Set a column by id. bulk_update spends many times longer on building its CASE than the database on the rows."""
    statement = f"UPDATE {model._meta.db_table} SET {column} = %s WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(value, pk) for pk, value in values])


def unreferenced(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Those to which no row of any table refers."""
    relations = (field for field in rows.model._meta.get_fields(include_hidden=True) if isinstance(field, ManyToOneRel))
    referring = (each.field.model._base_manager.filter(**{each.field.name: OuterRef("pk")}) for each in relations)
    return rows.filter(*(~Exists(others) for others in referring))


def delete_unreferenced(rows: QuerySet[Any]) -> None:
    """In one statement, and with no signal, so not for a table with files."""
    ids, parameters = unreferenced(rows).order_by().values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {rows.model._meta.db_table} WHERE id IN ({ids})", parameters)


def delete_rows(rows: QuerySet[Any]) -> None:
    """Django loads each row in order to cascade, so it is left only those that something refers to."""
    delete_unreferenced(rows)
    rows.only("pk").delete()


def reset_sequences(*models: type[Model]) -> None:
    """After rows were inserted with ids of their own."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def refresh_statistics(*models: type[Model]) -> None:
    """Until autovacuum comes by, PostgreSQL plans for tables as they were, and a quick query can take minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE " + ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models))
