"""Asking for a round. Whatever can be refused at once is; the rest is left to a job."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from typing import Any

from league.actors import Actor
from league.errors import Refusal
from league.models import Job, League, Mode, Player
from league.queries.players import find_players
from league.services.changes import log_event, writing
from league.sheets.table import Table
from league.work.jobs import request_job
from matchmaking.algorithms.association import Weights, check_weights, read_association
from matchmaking.algorithms.leaders import checked_matrix
from matchmaking.algorithms.request import check_distinct
from matchmaking.algorithms.rounds.led import check_led_round, members_of
from matchmaking.algorithms.rounds.order import RoundOrder
from matchmaking.algorithms.rounds.registry import MATCHERS, matcher
from matchmaking.algorithms.rounds.request import MAX_TEAM_SIZE, RoundRequest, check_round
from matchmaking.lobbies.seating import left_already
from matchmaking.nights.queries import live_night, players_gone
from matchmaking.wishes.queries import wishes_for

MAKING = "round"
# Publishing opens every lobby in one transaction, during which nobody else can write to the league.
MAX_POOL, MAX_LOBBIES = 1000, 100
USUAL_TEAM_SIZE = 5
# Any 32-bit seed may be given. One drawn by lot is short enough to type again.
MAX_SEED, DRAWN_SEEDS = 2**32 - 1, 1_000_000


@dataclass(frozen=True, kw_only=True)
class Leading:
    """Who leads, and what makes a member close to a leader."""

    leaders: Sequence[Player]
    split: bool = False
    # Whether opposing teams trade members until their game is even. Left out, they do unless one of the
    # fields below says who belongs where.
    even: bool | None = None
    weights: Weights = field(default_factory=Weights)
    # Each member's leaders, favourite first.
    preferences: Sequence[tuple[Player, Sequence[Player]]] = ()
    # Replaces the weights: a table with names, or a row for each leader with a number for each other player.
    matrix: Table | Sequence[Sequence[float]] | None = None


def find_leading(
    league: League,
    leaders: Sequence[str],
    preferences: Mapping[str, Sequence[str]] | None = None,
    **details: Any,
) -> Leading:
    """For a door, from the names that it was given."""
    stated = preferences or {}
    named = list(dict.fromkeys(name for member, liked in stated.items() for name in (member, *liked)))
    check_pool_size(max(len(named), len(leaders)))
    found = dict(zip(named, find_players(league, named, field="preferences"), strict=True))
    rows = [(found[member], [found[leader] for leader in liked]) for member, liked in stated.items()]
    return Leading(leaders=find_players(league, leaders, field="leaders"), preferences=rows, **details)


def check_pool_size(headcount: int) -> None:
    if headcount > MAX_POOL:
        message = (
            f"A round holds at most {MAX_POOL:,} players, not {headcount:,}. "
            "Make several rounds, or use the match_pool command."
        )
        raise Refusal(message, code="too_many_players", field="players")


def order_round(
    mode: Mode,
    actor: Actor,
    players: Sequence[Player],
    *,
    method: str | None = None,
    team_size: int | None = None,
    seed: int | None = None,
    by_rating: bool | None = None,
    graded: bool = False,
    mix_styles: bool = False,
    leading: Leading | None = None,
) -> Job:
    """The job that will make the draft. Around leaders, teams are as large as they can be unless sized."""
    check_pool_size(len(players))
    method = method or ("lom" if leading else "fair")
    if by_rating is None:
        by_rating = not (graded or mix_styles or (method in MATCHERS and MATCHERS[method].is_from_paper))
    with writing(mode.league):
        night = live_night(mode)
        if gone := [player.name for player in players_gone(night) if player in players]:
            raise left_already(gone)
        names = {player.pk: player.name for player in players}
        check_distinct([player.pk for player in players], names)
        order = RoundOrder(
            players=list(names),
            method=method,
            team_size=_fitting_size(mode, len(names), leading) if team_size is None else team_size,
            seed=secrets.randbelow(DRAWN_SEEDS) if seed is None else seed,
            by_rating=by_rating,
            graded=graded,
            mix_styles=mix_styles,
        )
        # None of these checks needs the ratings, which the job reads.
        request = RoundRequest(
            ratings=dict.fromkeys(names, 0),
            names=names,
            method=order.method,
            team_size=order.team_size,
            wishes=wishes_for(mode, names.keys(), night),
        )
        if leading:
            order = _led(order, request, leading)
        else:
            check_round(request, matcher(order.method).most_players)
        _check_lobby_count(order)
        asked = {"method": order.method, "headcount": len(names)}
        event = log_event(mode.league, actor, "round.requested", after=asked, organizers_only=True)
        # The event makes each request a job of its own, even where another asked for the same.
        return request_job(mode.league, MAKING, {"mode": mode.pk, "event": event.pk, "order": asdict(order)})


def usual_team_size(mode: Mode) -> int:
    return min(mode.team_size or USUAL_TEAM_SIZE, MAX_TEAM_SIZE)


def _fitting_size(mode: Mode, headcount: int, leading: Leading | None) -> int:
    if not leading or not leading.leaders:
        return usual_team_size(mode)
    if leading.split:
        return min(max(headcount // (2 * len(leading.leaders)), 1), MAX_TEAM_SIZE)
    return min(max(headcount // len(leading.leaders), 2), MAX_TEAM_SIZE)


def _check_lobby_count(order: RoundOrder) -> None:
    if order.lobbies > MAX_LOBBIES:
        message = f"A round holds at most {MAX_LOBBIES} lobbies, and these teams would make {order.lobbies}."
        raise Refusal(message, code="too_many_lobbies", field="team_size")


def _led(order: RoundOrder, request: RoundRequest, leading: Leading) -> RoundOrder:
    if order.graded or order.mix_styles:
        raise Refusal("A round around leaders has no grade pools and mixes no styles.", code="bad_options")
    leaders = _in_pool(leading.leaders, request, "leaders")
    check_led_round(request, leaders, split=leading.split)
    check_weights(leading.weights)
    members, matrix = members_of(request, leaders), leading.matrix
    if isinstance(matrix, Table):
        matrix = read_association(matrix, leaders, members, request.names).tolist()
    is_usual = leading.weights == Weights() and not leading.preferences and matrix is None
    return replace(
        order,
        leaders=leaders,
        split=leading.split,
        even=is_usual if leading.even is None else leading.even,
        weights=astuple(leading.weights),
        preferences=_preferences(leading.preferences, request, leaders),
        matrix=None if matrix is None else checked_matrix(matrix, len(leaders), len(members)).tolist(),
    )


def _in_pool(players: Sequence[Player], request: RoundRequest, field: str) -> list[int]:
    if outsider := next((player for player in players if player.pk not in request.names), None):
        raise Refusal(f"{outsider.name} is not in this pool.", code="wrong_players", field=field)
    return [player.pk for player in players]


def _preferences(
    stated: Sequence[tuple[Player, Sequence[Player]]], request: RoundRequest, leaders: Sequence[int]
) -> list[list[int]]:
    rows = [_in_pool([member, *liked], request, "preferences") for member, liked in stated]
    check_distinct([row[0] for row in rows], request.names)
    leading = set(leaders)
    for member, *liked in rows:
        if other := next((player for player in liked if player not in leading), None):
            message = f"{request.names[member]} asked for {request.names[other]}, who is not a leader."
            raise Refusal(message, code="not_a_leader", field="preferences")
    return rows
