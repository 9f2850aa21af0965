from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def row_with(model: type[M], **columns: object) -> M | None:
    """By a unique key. For what every request looks up, where building a query doubles the time."""
    wanted = " AND ".join(f"{column} = %s" for column in columns)
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {wanted}"
    return next(iter(model._base_manager.raw(sql, tuple(columns.values()))), None)
