"""Everything that making teams reads, loaded once. The search then needs no database, and no lock."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from league.models import Mode, Player
from matchmaking.algorithms.bench import Turns, choose_bench
from matchmaking.algorithms.request import History, TeamRequest, check_distinct
from matchmaking.algorithms.teams import Proposal, explain
from matchmaking.algorithms.wishes import Together, Wish
from matchmaking.lobbies.queries import history_for
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, MatchingRules, Night
from matchmaking.nights.queries import unplayed_lobby
from matchmaking.nights.turns import turns_of
from matchmaking.wishes.queries import rules_of, wishes_for
from matchmaking.wishes.stored import load_wishes
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder
from ratings.sbipr.team import sbatr
from ratings.systems.base import Lineup, RatingSystem
from ratings.systems.transfer import eased_mean


@dataclass(frozen=True)
class Matchup:
    forecaster: Forecaster
    # What to match on, and the same by the official ratings alone. Usually they are one and the same.
    request: TeamRequest
    official: TeamRequest
    matched_on: str
    bench: tuple[int, ...]
    own_wishes: tuple[Wish, ...]
    # The night's turns when the bench was chosen.
    turns: Turns

    @property
    def present(self) -> list[int]:
        return [*self.request.ratings, *self.bench]

    @property
    def parted(self) -> list[Wish]:
        """Parties of which only some sit out."""
        return [
            wish
            for wish in self.request.wishes
            if isinstance(wish, Together) and wish.among(self.bench) and wish.among(self.request.ratings)
        ]

    def explain(self, lineup: Lineup) -> Proposal:
        """Any teams of these players, by the official forecast."""
        return replace(explain(self.official, lineup), teams=tuple(map(tuple, lineup)))

    def judge(self, proposal: Proposal) -> Proposal:
        """A proposal for `request`, by the official forecast."""
        return proposal if self.request is self.official else self.explain(proposal.teams)


def load_matchup(
    mode: Mode,
    players: Sequence[Player],
    shape: Shape,
    *,
    night: Night | None = None,
    wishes: Sequence[Wish] = (),
    variety: bool = False,
    playing: Sequence[int] = (),
) -> Matchup:
    """Choose the bench from all but those who are `playing` for certain, and rate the rest.

    `wishes` are in addition to those in force. Without `variety`, or a preference among `wishes`, no win
    chance is given up for anything but a must.
    """
    names = {player.pk: player.name for player in players}
    check_distinct([player.pk for player in players], names)
    sizes, turns = shape.sizes_for(len(players)), turns_of(night)
    all_wishes = [*wishes_for(mode, names, night), *wishes]
    latest = mode.lobbies.values_list("pk", flat=True).first() or 0
    # Having sat out more than anyone puts a player last in line for the bench.
    spared = dict.fromkeys(playing, 1 + max(turns.sat_out.values(), default=0))
    # A night's lot is drawn once, so asking for new teams does not get anyone off the bench.
    lot = night.pk if night else latest
    bench = choose_bench(
        list(names), names, sizes, replace(turns, sat_out={**turns.sat_out, **spared}), all_wishes, lot
    )

    rules, forecaster = rules_of(mode), load_forecaster(official_ladder(mode), bench.playing)
    lenient = variety or any(not wish.must for wish in wishes)
    unplayed = unplayed_lobby(night) if night else None
    official = TeamRequest(
        ratings=forecaster.means(),
        names=names,
        sizes=sizes,
        team_terms=forecaster.system.team_terms,
        win_chances=forecaster.system.win_chances,
        seed=latest if variety else 0,
        tolerance=rules.tolerance / 100 if lenient else 0,
        wishes=all_wishes,
        history=history_for(mode, bench.playing, unplayed=unplayed) if variety else History(),
        objective="sbatr" if forecaster.ladder.system == "sbipr" else "mean",
    )
    request, matched_on = _by_rules(official, forecaster, rules)
    return Matchup(forecaster, request, official, matched_on, bench.sitting, tuple(wishes), turns)


def matchup_of(lobby: Lobby, lineup: Lineup, bench: Sequence[int], night: Night | None) -> Matchup:
    """For these teams, under the lobby's own wishes. Those of `bench` who are in no team sit out."""
    playing = [player for team in lineup for player in team]
    players = list(lobby.league.players.filter(pk__in=[*playing, *bench]))
    shape, wishes = Shape(sizes=tuple(map(len, lineup))), load_wishes(lobby.own_wishes)
    return load_matchup(lobby.mode, players, shape, night=night, wishes=wishes, variety=True, playing=playing)


def _by_rules(official: TeamRequest, forecaster: Forecaster, rules: MatchingRules) -> tuple[TeamRequest, str]:
    """The request as the mode's rules change it, and a sentence that says how."""
    system, means = forecaster.system, official.ratings
    if rules.ease_newcomers:
        means = {player: eased_mean(system, player, games) for player, games in forecaster.games.items()}
    eased = means != official.ratings
    by_sbatr = rules.objective == rules.Objective.SBATR and official.objective != "sbatr"
    if not (eased or by_sbatr):
        return official, ""
    request = replace(
        official,
        ratings=means,
        objective="sbatr" if by_sbatr else official.objective,
        win_chances=_chances_as_matched(system, means, by_sbatr),
    )
    ways = ["on SBATR, in which each team's best and worst player count for more"] * by_sbatr
    ways += ["with newcomers counted as weaker than their rating"] * eased
    return request, f"Matched {', and '.join(ways)}. The odds are from the ratings as they stand."


def _chances_as_matched(
    system: RatingSystem[Any], means: Mapping[int, float], by_sbatr: bool
) -> Callable[[Lineup], list[float]]:
    """Odds for stand-ins with the matched ratings. By the official odds, the tolerance would undo them."""

    def chances(lineup: Lineup) -> list[float]:
        for team in lineup:
            strength = sbatr(means[player] for player in team)
            for player in team:
                mean = strength if by_sbatr else means[player]
                system.start(-player, mean, system.skill(player).uncertainty or None)
        return system.win_chances([[-player for player in team] for team in lineup])

    return chances
