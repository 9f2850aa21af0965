"""A round's own page: changing and publishing a draft, then recording each lobby's result."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.chat import chat_text
from evenside.web.paging import page_of
from evenside.web.picking import players_by_id
from evenside.web.visits import Visit, league_action, league_page
from league.actors import Actor
from league.errors import Refusal
from league.models import Player, Role
from league.names import is_found, search_pattern
from matchmaking.algorithms.rounds.order import LEADER_METHODS, POOL_METHODS
from matchmaking.models import Lobby, Round
from matchmaking.rounds import editing as drafts
from matchmaking.rounds.comparisons import comparison_of
from matchmaking.rounds.publishing import cancel_round, publish_round, why_not_yet
from matchmaking.rounds.shown import (
    ShownLobby,
    ShownRound,
    ShownSeat,
    ShownTeam,
    listed_rounds,
    visible_rounds,
)

ROUNDS_ON_A_PAGE = 20
# To a player, beside their own. A hundred are more than anyone scrolls through, on hundreds of phones.
LOBBIES_SHOWN = 12
PLACES_SHOWN = 5
# A lobby with a favourite above this is offered a split for the odds. The usual tolerance is just below.
UNEVEN_ABOVE = 0.525

# With their lobby and team, unless they sit out.
Whereabouts = tuple[ShownSeat, ShownLobby | None, ShownTeam | None]


@dataclass(frozen=True)
class Sought:
    """Those whose names have what is `wanted`, or else the visitor's own player."""

    round: ShownRound
    # The numbers of the lobbies that the page has anyway.
    listed: set[int]
    wanted: str
    player: Player | None

    def seen_by(self, actor: Actor) -> "Sought":
        return replace(self, player=actor.player)

    @cached_property
    def places(self) -> list[Whereabouts]:
        if not self.wanted:
            return self._own
        return [place for place in self._everyone() if is_found(place[0].name, self.wanted)]

    @property
    def named(self) -> list[Whereabouts]:
        return self.places[:PLACES_SHOWN]

    @property
    def unlisted(self) -> list[ShownLobby]:
        """The visitor's own lobby stays during a search."""
        found = (lobby for _, lobby, _ in [*self.named, *self._own] if lobby)
        lobbies = [lobby for lobby in found if lobby.number not in self.listed]
        return self.round.in_full(lobbies) if lobbies else []

    @cached_property
    def _own(self) -> list[Whereabouts]:
        return [place for place in self._everyone() if place[0].id == self.player.pk] if self.player else []

    def _everyone(self) -> Iterator[Whereabouts]:
        for lobby in self.round.lobbies:
            yield from ((seat, lobby, team) for team in lobby.teams for seat in team.seats)
        yield from ((seat, None, None) for seat in self.round.bench)


def _find(visit: Visit, pk: int) -> Round:
    round = get_object_or_404(visible_rounds(visit.league.rounds.all(), drafts=visit.is_organizer), pk=pk)
    visit.mode = round.mode
    return round


@league_page()
def rounds(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = page_of(
        request, listed_rounds(visit.mode.rounds.all(), drafts=visit.is_organizer), ROUNDS_ON_A_PAGE
    )
    return visit.render("rounds/list.html", page=page, titles=POOL_METHODS | LEADER_METHODS)


@league_page(is_shared=True)
def round_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    round = _find(visit, pk)
    shown, wanted = ShownRound(round), search_pattern(request.GET.get("find", ""))
    shows_all = visit.is_organizer or "all" in request.GET
    listed = shown.in_full(shown.lobbies[: None if shows_all else LOBBIES_SHOWN])
    sought = Sought(shown, {each.number for each in listed}, wanted, visit.player)
    return visit.render(
        "rounds/round.html",
        round=round,
        shown=shown,
        sought=sought,
        wanted=wanted,
        listed=listed,
        has_more=len(listed) < len(shown.lobbies),
        least_even=max(shown.lobbies, key=lambda lobby: lobby.best_chance, default=None),
        waiting=sum(bool(each.lobby and each.lobby.awaits_result) for each in shown.lobbies),
        unplayed=any(each.lobby and each.lobby.status == Lobby.Status.OPEN for each in shown.lobbies),
        not_yet=why_not_yet(round, shown.places) if round.is_draft else None,
        breaks_must=any(breach.must for breach in shown.breaches),
        comparison=comparison_of(round) if round.is_draft else None,
        uneven_above=UNEVEN_ABOVE,
        decimals=_decimals(shown.pool_spread),
        chat_text="" if round.is_draft else _for_chat(visit, shown),
    )


@league_action(Role.ORGANIZER)
def rearrange(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    round, ids = _find(visit, pk), visit.numbers("player")
    if "even" in request.POST:
        drafts.even_the_odds(round, visit.actor, next(iter(visit.numbers("even")), 0), seen=visit.seen)
        return visit.redirect("round", pk)
    if len(ids) != 2:
        raise Refusal("Tick two players to swap them.", code="wrong_players")
    one, other = players_by_id(visit, ids)
    drafts.swap_players(round, visit.actor, one, other, seen=visit.seen)
    return visit.redirect("round", pk, message=f"Swapped {one.name} and {other.name}.")


@league_action(Role.ORGANIZER)
def methods(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    if "method" in request.POST:
        drafts.use_method(_find(visit, pk), visit.actor, request.POST["method"], seen=visit.seen)
    else:
        drafts.request_comparison(_find(visit, pk), visit.actor)
    return visit.redirect("round", pk)


@league_action(Role.ORGANIZER)
def publish(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    publish_round(
        _find(visit, pk), visit.actor, accept_breaches="accept_breaches" in request.POST, seen=visit.seen
    )
    message = f"Published. Players can find their {visit.mode.lobby_word} on this page."
    return visit.redirect("round", pk, message=message)


@league_action(Role.ORGANIZER)
def cancel(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    round = _find(visit, pk)
    was_draft = round.is_draft
    cancel_round(round, visit.actor, seen=visit.seen)
    return visit.redirect("rounds", message="Draft discarded.") if was_draft else visit.redirect("round", pk)


def _decimals(pool_spread: float) -> int:
    """Enough to tell the pool's players apart, on a scale of 3 or of 3,000."""
    return min(max(2 - math.floor(math.log10(pool_spread)), 0), 3) if pool_spread else 0


def _for_chat(visit: Visit, shown: ShownRound) -> str:
    def names(seats: Sequence[ShownSeat]) -> str:
        return ", ".join(chat_text(seat.name) for seat in seats)

    blocks = [
        "\n".join(
            [
                chat_text(visit.mode.lobby_name(lobby.number)),
                *(f"{chat_text(team.name)} ({team.chance:.0%}): {names(team.seats)}" for team in lobby.teams),
            ]
        )
        for lobby in shown.lobbies
        if not (lobby.lobby and lobby.lobby.is_cancelled)
    ]
    bench = [f"Sitting out: {names(shown.bench)}"] if shown.bench else []
    return "\n\n".join([*blocks, *bench, visit.link_to_share(visit.url("round", shown.round.pk))])
