"""Honours as they are shown: one entry for each, with everyone who shares it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.models import League, Mode, Player, Season
from matchmaking.models import Honour


@dataclass(frozen=True)
class Award:
    # The first of its rows.
    honour: Honour
    # Level with each other. Each is one player, or a pair.
    holders: list[list[Player]]

    @property
    def players(self) -> list[Player]:
        return [player for holder in self.holders for player in holder]

    @property
    def is_shared(self) -> bool:
        return len(self.holders) > 1

    @property
    def is_title(self) -> bool:
        return self.honour.kind == Honour.Kind.CHAMPION


@dataclass(frozen=True)
class Roll:
    """The honours of one season, in one mode or over all."""

    season: Season
    mode: Mode | None
    awards: list[Award]


def honours_of(league: League) -> QuerySet[Honour]:
    has_ended = Q(season__is_closed=True) | Q(season__ends_on__lt=league.today())
    return Honour.objects.filter(has_ended, season__league=league)


def rolls(honours: QuerySet[Honour]) -> list[Roll]:
    """Newest season first."""
    rows = honours.select_related("season", "mode", "player").order_by("-season__starts_on", "id")
    return [
        Roll(season, mode, [_award(each) for _, each in groupby(alike, attrgetter("kind"))])
        for (season, mode), alike in groupby(rows, attrgetter("season", "mode"))
    ]


def awards_of(player: Player) -> list[Award]:
    """In every mode, newest first."""
    theirs = Honour.objects.filter(player=player, season=OuterRef("season"), kind=OuterRef("kind"))
    found = rolls(honours_of(player.league).filter(Exists(theirs)))
    return [award for roll in found for award in roll.awards if player in award.players]


def _award(rows: Iterable[Honour]) -> Award:
    rows = list(rows)
    if rows[0].kind != Honour.Kind.BEST_PAIR:
        return Award(rows[0], [[row.player] for row in rows])
    return Award(rows[0], [[row.player for row in pair] for _, pair in groupby(rows, attrgetter("group"))])
