"""A planned night's list, and each player's record over all of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.actors import Actor
from league.models import League, Player
from matchmaking.models import Night, SignUp
from matchmaking.models.nights import NightQuerySet

Status = SignUp.Status


def with_lists(nights: NightQuerySet) -> NightQuerySet:
    rows = SignUp.objects.select_related("player", "host")
    return nights.select_related("league", "mode", "series").prefetch_related(Prefetch("sign_ups", rows))


@dataclass(frozen=True)
class SignUpList:
    """Of a night loaded `with_lists`, as this player has it."""

    night: Night
    player: Player | None = None

    def seen_by(self, actor: Actor) -> "SignUpList":
        return SignUpList(self.night, actor.player)

    @cached_property
    def rows(self) -> list[SignUp]:
        return list(self.night.sign_ups.all())

    @cached_property
    def signed_up(self) -> list[SignUp]:
        return [row for row in self.rows if row.status == Status.IN]

    @cached_property
    def waiting(self) -> list[SignUp]:
        return [row for row in self.rows if row.status == Status.WAITING]

    @cached_property
    def out(self) -> list[SignUp]:
        """A guest who is no longer brought never answered, and matters only if they have paid."""
        return [row for row in self.rows if row.status == Status.OUT and (row.paid or not row.host_id)]

    @property
    def places_left(self) -> int | None:
        return None if self.night.capacity is None else self.night.capacity - len(self.signed_up)

    @cached_property
    def own(self) -> SignUp | None:
        return next((row for row in self.rows if row.player == self.player), None)

    @cached_property
    def guest(self) -> SignUp | None:
        brought = (row for row in self.rows if row.host and row.host == self.player)
        return next((row for row in brought if row.status != Status.OUT), None)

    @property
    def own_wait(self) -> int | None:
        """Their place on the wait list, from 1."""
        return self.waiting.index(self.own) + 1 if self.own in self.waiting else None


def list_of(night: Night, player: Player | None = None) -> SignUpList:
    """As it is stored now."""
    return SignUpList(with_lists(Night.objects.filter(pk=night.pk)).get(), player)


def open_nights(league: League) -> NightQuerySet:
    """Those whose list players can join now, soonest first."""
    return league.nights.ahead().filter(Q(started_at=None) | Q(starts_at__gt=timezone.now()), opens_at=None)


def records(league: League) -> QuerySet[Player]:
    """Everyone who has had a place at a night, with their `places`, `no_shows`, `paid` and `unpaid`."""
    places = _places(league).filter(player=OuterRef("pk")).order_by().values("player")

    def count(*wanted: Q) -> Coalesce:
        return Coalesce(Subquery(places.filter(*wanted).annotate(count=Count("pk")).values("count")), 0)

    counts = {"no_shows": count(Q(no_show=True)), "paid": count(Q(paid=True)), "unpaid": count(_unpaid())}
    return league.players.filter(Exists(places)).annotate(places=count(), **counts)


def open_marks(league: League, players: Iterable[Player]) -> dict[int, list[SignUp]]:
    """By player, the nights missed or not paid for, latest first. Each says if it `is_unpaid`."""
    rows = _places(league).filter(_unpaid() | Q(no_show=True), player__in=players).select_related("night")
    marked = defaultdict[int, list[SignUp]](list)
    for row in rows.annotate(is_unpaid=_unpaid()).order_by("-night__starts_at"):
        marked[row.player_id].append(row)
    return dict(marked)


def _places(league: League) -> QuerySet[SignUp]:
    """At nights that have taken place."""
    is_under_way = Q(starts_at__lte=timezone.now(), ended_at=None)
    nights = league.nights.filter(is_under_way | Q(started_at__isnull=False, ended_at__isnull=False))
    return SignUp.objects.filter(status=Status.IN, night__in=nights)


def _unpaid() -> Q:
    """A night at which nobody was ticked as paid was free."""
    return Q(Exists(SignUp.objects.filter(night=OuterRef("night"), paid=True)), paid=False)
