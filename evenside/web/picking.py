"""Choosing players on a page."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from evenside.web.visits import Visit
from league.errors import Refusal
from league.models import Player
from league.queries.players import find_player, lookup_players
from league.services.players import with_guests
from league.sheets.similar import resembling

# More would not fit a phone. Anyone else is found by typing their name.
PLAYERS_TO_TICK = 400


def likely_players(visit: Visit, first: Collection[int]) -> list[Player]:
    """These players, then the rest by name; in a large league, those who played most lately."""
    players = list(visit.league.players.all()[: PLAYERS_TO_TICK + 1])
    if len(players) > PLAYERS_TO_TICK:
        recent = visit.ladder.ratings.order_by("-last_played").values_list("player", flat=True)
        newest = list(visit.league.players.order_by("-id").values_list("pk", flat=True)[:PLAYERS_TO_TICK])
        likely = list(dict.fromkeys([*first, *newest[:20], *recent[:PLAYERS_TO_TICK], *newest]))
        players = list(visit.league.players.filter(pk__in=likely[: max(PLAYERS_TO_TICK, len(first))]))
    return sorted(players, key=lambda player: player.pk not in first)


def posted_player(visit: Visit, field: str) -> Player | None:
    reference = visit.request.POST.get(field)
    return find_player(visit.league, reference, field=field) if reference else None


def posted_names(visit: Visit, field: str) -> list[str]:
    return [name for name in visit.request.POST.getlist(field) if name.strip()]


def may_mean(visit: Visit, names: Sequence[str]) -> dict[str, list[str]]:
    """The players whom each unknown name resembles, so that a slip makes no guest unasked."""
    known = lookup_players(visit.league, names := [name for name in names if name.strip()])
    unknown = [name for name in names if name not in known]
    return resembling(unknown, visit.league.players.values_list("name", flat=True)) if unknown else {}


def players_by_id(visit: Visit, ids: Collection[int]) -> list[Player]:
    players = visit.league.players.in_bulk(ids)
    if len(players) < len(set(ids)):
        raise Refusal("One of these players has been merged or removed meanwhile.", code="unknown_player")
    return [players[pk] for pk in ids]


@contextmanager
def with_ticked_guests(visit: Visit, ids: Collection[int]) -> Iterator[list[Player]]:
    """These players, and the guests that were added to the form. A refusal takes new guests back."""
    players = players_by_id(visit, ids)
    with with_guests(visit.league, visit.actor, posted_names(visit, "guest")) as guests:
        yield players + guests
