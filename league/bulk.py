"""Inserting plain rows. Building model instances is most of what `bulk_create` costs in a long import."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from django.db import connections, models, router

ROWS_AT_ONCE = 500


def insert_rows(
    model: type[models.Model],
    field_names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    shared: Mapping[str, Any] | None = None,
    unique: Sequence[str] = (),
    update: Sequence[str] = (),
) -> None:
    """No defaults are applied, but every row also has the `shared` values.

    A row that clashes on the `unique` fields has its `update` fields replaced.
    """
    connection = connections[router.db_for_write(model)]
    quote = connection.ops.quote_name
    fields = {field.name: field for field in model._meta.concrete_fields}

    def columns(names: Sequence[str]) -> list[str]:
        return [quote(str(fields[name].column)) for name in names]

    same = {name: fields[name].get_db_prep_save(value, connection) for name, value in (shared or {}).items()}
    names = [*field_names, *same]
    sql = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns(names))}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )
    if unique:
        replaced = ", ".join(f"{column} = EXCLUDED.{column}" for column in columns(update))
        sql += f" ON CONFLICT ({', '.join(columns(unique))}) DO UPDATE SET {replaced}"

    # Numbers and text go to the driver as they are.
    converted = [
        (index, fields[name])
        for index, name in enumerate(field_names)
        if isinstance(fields[name], models.JSONField | models.DateField | models.TimeField)
    ]
    remaining = iter(rows)
    while values := [[*row, *same.values()] for row in islice(remaining, ROWS_AT_ONCE)]:
        for row in values:
            for index, field in converted:
                row[index] = field.get_db_prep_save(row[index], connection)
        with connection.cursor() as cursor:
            cursor.executemany(sql, values)


def insert_objects(objects: Sequence[models.Model], *, update: Sequence[str] = ()) -> None:
    """They are not told their ids. With `update` they are stored already, and those fields change."""
    if objects:
        model = type(objects[0])
        fields = [field for field in model._meta.concrete_fields if update or field.name != "id"]
        rows = ([field.pre_save(each, not update) for field in fields] for each in objects)
        insert_rows(
            model, [field.name for field in fields], rows, unique=["id"] * bool(update), update=update
        )


def refresh_statistics(*tables: type[models.Model]) -> None:
    """PostgreSQL plans by the sizes that it last saw, and reads a table whole while it takes it for empty."""
    connection = connections[router.db_for_write(tables[0])]
    if connection.vendor == "postgresql":
        names = ", ".join(connection.ops.quote_name(table._meta.db_table) for table in tables)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {names}")
