"""Queries for the path that every answer takes, where writing and planning SQL would cost more than running it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import psycopg
from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """In a prepared query, a number or a text that is given by name each time that it runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    """A queryset whose SQL is written once."""

    def __init__(self, queryset: QuerySet[M, Any]) -> None:
        self.queryset = queryset

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        compiler = self.queryset.all().query.get_compiler(connection=connection)
        return compiler, *compiler.as_sql()

    def rows(self, **blanks: int | str) -> list[Sequence[Any]]:
        compiler, sql, parameters = self._compiled
        filled = [blanks[value.name] if isinstance(value, Blank) else value for value in parameters]
        return list(compiler.results_iter([_run(sql, filled)]))

    def first(self, **blanks: int | str) -> M | None:
        """With whatever the queryset names in `select_related`."""
        compiler, model = self._compiled[0], self.queryset.model
        for row in self.rows(**blanks):
            instance = model.from_db(connection.alias, None, row[: len(model._meta.concrete_fields)])  # type: ignore[arg-type]
            related = get_related_populators(compiler.klass_info, compiler.select, connection.alias)  # type: ignore[call-arg]
            for populator in related:
                populator.populate(row, instance)
            return instance
        return None


def insert(*instances: Model) -> int:
    """Rows of one model whose key the database chooses. Returns the last key. No signal is sent."""
    meta = instances[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(instances))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for row in instances for field in fields]
    return _run(f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {rows} RETURNING "{meta.pk.column}"', values)[-1][0]


def update(model: type[Model], ids: Sequence[int], **values: Any) -> None:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in values]
    columns, places = ", ".join(f'"{field.column}" = %s' for field in fields), ", ".join(["%s"] * len(ids))
    given = [field.get_db_prep_save(values[field.name], connection) for field in fields]
    _run(f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" IN ({places})', [*given, *ids])


def _run(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Django's own cursor writes the values into the SQL, so the server could keep no plan.
            cursor.cursor = psycopg.Cursor(connection.connection)
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []
