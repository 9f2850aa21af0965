"""Deleting much: it is hidden at once, and then goes in many short transactions."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from secrets import token_hex
from typing import Any

from django.db import models

from league.models import GroupLink, League
from league.services.changes import writing, writing_part
from league.signals import league_closing
from league.work.dispatch import wake
from league.work.leases import HeldLease, hold, unclaimed

CHORE = "league.delete_hidden"
# Whoever holds it is restoring or deleting that hidden league.
LEASE = "hidden"
ROWS_AT_ONCE = 500

Part = Callable[[], AbstractContextManager[None]]


def delete_league(league: League) -> None:
    with writing(league):
        for ways_in in (league.memberships, league.links, league.api_keys, league.devices, league.jobs):
            ways_in.all().delete()
        GroupLink.objects.filter(league=league).delete()
        league_closing.send(League, league=league)
        League.objects.filter(pk=league.pk).update(is_hidden=True, is_public=False, slug=hidden_slug())
        wake(CHORE, league.pk)


def hidden_slug() -> str:
    """It leaves the league's own free, and no address can name it."""
    return f"~{token_hex(16)}"


def hidden_leagues() -> list[int]:
    """Deleted ones, and those whose restoring was cut short."""
    return unclaimed(LEASE, League.with_hidden.filter(is_hidden=True).values_list("pk", flat=True))


def delete_hidden(league_id: int) -> None:
    with hold(LEASE, league_id) as lease:
        rows = League.with_hidden.filter(pk=league_id, is_hidden=True)
        if lease and (league := rows.first()):
            delete_in_parts(rows, parts_of(league, lease, hidden=True))


def parts_of(league: League, lease: HeldLease, *, hidden: bool = False) -> Part:
    @contextmanager
    def part() -> Iterator[None]:
        with writing_part(league, hidden=hidden):
            lease.renew()
            yield

    return part


def relations_to(model: type[models.Model]) -> list[Any]:
    """Every foreign key that points to it, named or not."""
    return [
        each for each in model._meta.get_fields(include_hidden=True) if isinstance(each, models.ManyToOneRel)
    ]


def delete_in_parts(rows: models.QuerySet[Any], part: Part) -> None:
    """With all that needs these rows, from the leaves up, so that no transaction has much to cascade to."""
    model = rows.model
    while ids := list(rows.order_by().values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        dependents = [
            relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": ids})
            for relation in relations_to(model)
            if relation.on_delete is not models.SET_NULL
        ]
        # The most numerous first, or their links to the others would be emptied for nothing.
        for count, each in sorted(((each.count(), each) for each in dependents), key=lambda pair: -pair[0]):
            if count:
                delete_in_parts(each, part)
        with part():
            model._base_manager.filter(pk__in=ids).delete()
