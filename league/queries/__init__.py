from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def only(rows: QuerySet[M]) -> M | None:
    """Of a query by a unique key. Building the order that `first` adds is a third of such a query's time."""
    return next(iter(rows.order_by()), None)
