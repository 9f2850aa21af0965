from typing import TypeVar

from django.db.models import Case, Model, Q, When

M = TypeVar("M", bound=Model)


def row_with(model: type[M], **columns: object) -> M | None:
    """By a unique key. For what every request looks up, where building a query doubles the time."""
    wanted = " AND ".join(f"{column} = %s" for column in columns)
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {wanted}"
    return next(iter(model._base_manager.raw(sql, tuple(columns.values()))), None)


def without_index(condition: Q) -> Case:
    """For a filter beside a narrower one. Given a plain mode or status, a database walks all its games."""
    return Case(When(condition, then=True), default=False)
