"""Everything that making teams reads, loaded once. The search then needs no database, and no lock."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from league.models import Mode, Player
from matchmaking.algorithms.bench import choose_bench
from matchmaking.algorithms.request import History, TeamRequest, check_distinct
from matchmaking.algorithms.teams import Proposal, explain
from matchmaking.algorithms.wishes import Roles, Together, Wish
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.queries import history_for
from matchmaking.lobbies.seating import Seating
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, MatchingRules, Night
from matchmaking.nights.turns import turns_of
from matchmaking.wishes.queries import rules_of, wishes_for
from matchmaking.wishes.stored import dump_wishes, load_wishes
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder
from ratings.sbipr.team import sbatr
from ratings.systems.base import Lineup, RatingSystem
from ratings.systems.transfer import eased_mean

Captains = Literal["rating", "random"] | Sequence[int]


@dataclass(frozen=True)
class TeamOrder:
    """What teams to make, and of whom."""

    players: Sequence[Player]
    shape: Shape = field(default_factory=Shape)
    # For this lobby alone, beside those in force.
    wishes: Sequence[Wish] = ()
    # The freshest teams within the mode's tolerance. Without it, or a preference among `wishes`, no win
    # chance is given up for anything but a must.
    variety: bool = False
    # The ids of those who are spared the bench.
    playing: Sequence[int] = ()
    # For a draft: the best rated, drawn by lot, or given by id.
    captains: Captains | None = None
    snake: bool = True
    # For a queue, the size of its teams when they are not short.
    full_team: int | None = None


@dataclass(frozen=True)
class Matchup:
    forecaster: Forecaster
    # What to match on, and the same by the official ratings alone. Usually they are one and the same.
    request: TeamRequest
    official: TeamRequest
    matched_on: str
    bench: tuple[int, ...]
    own_wishes: tuple[Wish, ...]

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

    def seating(self, judged: Proposal, **details: Any) -> Seating:
        return Seating(
            forecaster=self.forecaster,
            teams=judged.teams,
            bench=self.bench,
            roles=judged.explanation.roles,
            judged=judged,
            own_wishes=dump_wishes(self.own_wishes, self.present),
            broken_wishes=self._broken(judged),
            **details,
        )

    def offer(self, proposal: Proposal) -> dict[str, Any]:
        """An entry of `Lobby.proposals`."""
        return {
            "teams": list(map(list, proposal.teams)),
            "chances": self.official.win_chances(proposal.teams),
            "broken": self._broken(proposal),
        }

    def _broken(self, proposal: Proposal) -> list[dict[str, Any]]:
        broken = list(proposal.explanation.broken)
        return dump_wishes(broken + [wish for wish in self.parted if wish not in broken], self.present)


def load_matchup(
    mode: Mode, order: TeamOrder, night: Night | None = None, turned_down: Sequence[list[int]] = ()
) -> Matchup:
    """Choose the bench, and rate the rest. The night need not have begun yet."""
    names = {player.pk: player.name for player in order.players}
    check_distinct([player.pk for player in order.players], names)
    sizes, begun = order.shape.sizes_for(len(names)), night if night and night.pk else None
    wishes = [*wishes_for(mode, names, begun), *order.wishes]
    wishes = [each for each in wishes if not _is_for_larger_teams(each, mode, order, sizes)]
    turns = turns_of(begun if sum(sizes) < len(names) else None)
    lot = night.lot if night else mode.lobbies.values_list("pk", flat=True).first() or 0
    # Having sat out more than anyone puts a player last in line for the bench.
    named = () if isinstance(order.captains, str | None) else order.captains
    spared = dict.fromkeys([*order.playing, *named], 1 + max(turns.sat_out.values(), default=0))
    bench = choose_bench(
        list(names), names, sizes, replace(turns, sat_out={**turns.sat_out, **spared}), wishes, lot
    )

    rules, forecaster = rules_of(mode), load_forecaster(official_ladder(mode), bench.playing)
    variety = order.variety or order.captains is not None
    lenient = variety or any(not wish.must for wish in order.wishes)
    official = TeamRequest(
        ratings=forecaster.means(),
        names=names,
        sizes=sizes,
        team_terms=forecaster.system.team_terms,
        win_chances=forecaster.system.win_chances,
        covariance=forecaster.system.covariance,
        seed=lot + (night.version if night else 0) if variety else 0,
        tolerance=rules.tolerance / 100 if lenient else 0,
        wishes=wishes,
        history=history_for(mode, bench.playing, unplayed=turned_down) if variety else History(),
        objective="sbatr" if forecaster.ladder.system == "sbipr" else "mean",
    )
    request, matched_on = _by_rules(official, forecaster, rules)
    return Matchup(forecaster, request, official, matched_on, bench.sitting, tuple(order.wishes))


def _is_for_larger_teams(wish: Wish, mode: Mode, order: TeamOrder, sizes: Sequence[int]) -> bool:
    """A queue's five lanes must hold up neither a smaller queue nor a night of four."""
    if not isinstance(wish, Roles) or wish.fit_in(order.full_team or min(sizes)):
        return False
    if order.full_team:
        return True
    is_standing = wish.id in mode.wishes.filter(night=None).values_list("pk", flat=True)
    return is_standing and any(wish.fit_in(queue.rules.team_size) for queue in mode.queues.all())


def matchup_of(
    lobby: Lobby, playing: Sequence[int], sizes: Iterable[int], bench: Iterable[Player], night: Night | None
) -> Matchup:
    """For these players, under the lobby's own wishes. The others of `bench` sit out."""
    players = list(lobby.league.players.filter(pk__in=[*playing, *(player.pk for player in bench)]))
    if not {player.pk for player in players}.issuperset(playing):
        raise moved_on()
    wishes = load_wishes(lobby.mode, lobby.own_wishes)
    full_team = lobby.queue.rules.team_size if lobby.queue else None
    order = TeamOrder(players, Shape(sizes=tuple(sizes)), wishes, True, playing, full_team=full_team)
    return load_matchup(lobby.mode, order, night)


def without_secrets(request: TeamRequest) -> TeamRequest:
    """For a player's request, whose refusal alone would tell them of a keep-apart wish."""
    return replace(request, wishes=[wish for wish in request.wishes if not wish.private])


def _by_rules(official: TeamRequest, forecaster: Forecaster, rules: MatchingRules) -> tuple[TeamRequest, str]:
    """The request as the mode's rules change it, and a code that says how."""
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
    return request, "_".join(["sbatr"] * by_sbatr + ["eased"] * eased)


def _chances_as_matched(
    system: RatingSystem[Any], means: Mapping[int, float], by_sbatr: bool
) -> Callable[[Lineup], list[float]]:
    """Odds as if the matched ratings were true. By the official odds, the tolerance would undo them."""
    matched = system.without_players()

    def chances(lineup: Lineup) -> list[float]:
        for team in lineup:
            strength = sbatr(means[player] for player in team)
            for player in team:
                mean = strength if by_sbatr else means[player]
                matched.start(player, mean, system.skill(player).uncertainty or None)
        return matched.win_chances(lineup)

    return chances
