"""A round's pool as the matchers take it: skills, wishes, turns on the bench and recent teammates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from league.errors import Refusal
from league.models import Mode
from matchmaking.algorithms.association import Weights, weighted_association
from matchmaking.algorithms.rounds import matching
from matchmaking.algorithms.rounds.led import make_led_round, members_of
from matchmaking.algorithms.rounds.order import RoundOrder
from matchmaking.algorithms.rounds.request import RoundRequest
from matchmaking.algorithms.wishes import WishConflict
from matchmaking.models import Round, RoundEntry
from matchmaking.nights.queries import live_night
from matchmaking.nights.turns import turns_of
from matchmaking.rounds.past import games_together, history_for_round
from matchmaking.wishes.queries import rules_of, wishes_for
from ratings.queries.ladders import Forecaster


@dataclass(frozen=True)
class Draw:
    figures: matching.Round
    # Of a round around leaders.
    mean_degree: float | None = None


@dataclass(frozen=True)
class LoadedPool:
    """Read once, to be drawn by any method."""

    order: RoundOrder
    request: RoundRequest
    degrees: np.ndarray | None

    def draw(self, method: str) -> Draw:
        request, order = replace(self.request, method=method), self.order
        if self.degrees is not None:
            return Draw(
                *make_led_round(request, order.leaders, self.degrees, split=order.split, even=order.even)
            )
        try:
            return Draw(matching.make_round(request))
        except WishConflict as conflict:
            # A job keeps only the message, and only organizers see a draft.
            raise Refusal(conflict.organizer_message, code=conflict.code) from conflict


def order_of(round: Round) -> RoundOrder:
    return RoundOrder(**round.order)


def entries_of(round: Round) -> list[RoundEntry]:
    return list(round.entries.select_related("player"))


class Place(NamedTuple):
    """What showing an entry takes. A thousand models, for every result, would keep the collector busy."""

    pk: int
    player_id: int
    name: str
    lobby: int | None
    team: int | None
    skill: float


def places_of(round: Round) -> list[Place]:
    rows = round.entries.values_list("pk", "player", "player__name", "lobby", "team", "skill")
    return list(map(Place._make, rows))


def lineups_of(places: Iterable[Place], by: str = "player_id") -> dict[int, list[list[int]]]:
    """By lobby number. A lobby is gone if the players of a whole team were removed from the league."""
    lineups: dict[int, list[list[int]]] = defaultdict(lambda: [[], []])
    for place in places:
        if place.lobby and place.team:
            lineups[place.lobby][place.team - 1].append(getattr(place, by))
    return {number: teams for number, teams in sorted(lineups.items()) if all(teams)}


def measure(round: Round, places: Sequence[Place]) -> matching.Round | None:
    """A draft is held against the wishes as they stand now."""
    # Once published, a merged player may hold two places.
    by = "player_id" if round.is_draft else "pk"
    if not (lineups := list(lineups_of(places, by).values())):
        return None
    names = {getattr(place, by): place.name for place in places}
    request = RoundRequest(
        ratings={getattr(place, by): place.skill for place in places},
        names=names,
        wishes=wishes_for(round.mode, names.keys(), live_night(round.mode)) if round.is_draft else (),
    )
    return matching.measure_round(request, lineups)


def load_pool(
    mode: Mode,
    order: RoundOrder,
    entries: Sequence[RoundEntry],
    forecaster: Forecaster,
    heartbeat: Callable[[], None],
) -> LoadedPool:
    by_player = {entry.player_id: entry for entry in entries}
    if sorted(by_player) != sorted(order.players) or not by_player.keys() >= set(order.leaders):
        message = "Some of these players have since been merged or removed. Make a new round."
        raise Refusal(message, code="unknown_player")
    night = live_night(mode)
    request = RoundRequest(
        ratings={player: by_player[player].skill for player in order.players},
        names={player: by_player[player].player.name for player in order.players},
        profiles={entry.player_id: entry.profile for entry in entries if entry.profile},
        grades={entry.player_id: entry.grade for entry in entries if order.graded},
        team_size=order.team_size,
        seed=order.seed,
        mix_styles=order.mix_styles,
        wishes=wishes_for(mode, order.players, night),
        turns=turns_of(night),
        history=history_for_round(mode, order.players, order.lobbies),
        tolerance=rules_of(mode).tolerance / 100,
        win_chances=forecaster.system.win_chances,
        heartbeat=heartbeat,
    )
    return LoadedPool(order, request, _degrees(mode, order, request) if order.leaders else None)


def _degrees(mode: Mode, order: RoundOrder, request: RoundRequest) -> np.ndarray:
    if order.matrix is not None:
        return np.array(order.matrix, float)
    weights = Weights(*order.weights)
    return weighted_association(
        order.leaders,
        members_of(request, order.leaders),
        request.names,
        request.ratings,
        games_together(mode, order.leaders) if weights.games_together else {},
        {member: liked for member, *liked in order.preferences},
        weights,
    )
