"""A cup as the doors show it: its bracket, its groups, and each entrant's chance."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal

from league.numbers import format_number
from matchmaking.algorithms.cups import ties
from matchmaking.algorithms.cups.ties import GROUP, KNOCKOUT, NOBODY, THIRD_PLACE, Source, Verdict
from matchmaking.cups.queries import CupState, chances_of
from matchmaking.cups.rulings import question_mark
from matchmaking.models import Cup, Entrant, Lobby, Tie
from matchmaking.models.cups import group_name
from ratings.tables.tallies import Totals

_PLACES = {1: "Champion", 2: "Runner-up", 3: "Third"}
_ROUNDS = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}


@dataclass(frozen=True)
class EntrantView:
    entrant: Entrant
    label: str
    player_ids: list[int]
    is_out: bool
    # By seed. They take a simulation, which most pages have no use for.
    chances: Callable[[], Mapping[int, float]]

    @property
    def chance(self) -> float:
        return self.chances()[self.entrant.seed]

    @property
    def standing(self) -> str:
        """How it has ended for them, or else their chance."""
        if self.entrant.withdrawn_at:
            return "Withdrew"
        if self.entrant.place or self.is_out:
            return _PLACES.get(self.entrant.place or 0, "Out")
        # The runs cannot show that anything is impossible, or certain.
        return "<1%" if self.chance < 0.005 else ">99%" if self.chance >= 0.995 else f"{self.chance:.0%}"


@dataclass(frozen=True)
class TieSide:
    label: str
    entrant: EntrantView | None
    # Its score in an only game, or else the games that it has won.
    figure: str
    has_won: bool
    comes_from_tie: bool


@dataclass(frozen=True)
class TieView:
    tie: Tie
    state: ties.Tie
    verdict: Verdict | None
    sides: list[TieSide]
    # Without those that were cancelled, oldest first.
    lobbies: list[Lobby]

    @property
    def lobby(self) -> Lobby | None:
        """The game to play, or else the last that was."""
        return next(
            (each for each in self.lobbies if each.awaits_result), self.lobbies[-1] if self.lobbies else None
        )

    @property
    def group_name(self) -> str:
        return group_name(self.tie.group)

    @property
    def is_ready(self) -> bool:
        return self.verdict is None and all(side.entrant for side in self.sides)

    @property
    def is_open(self) -> bool:
        return self.verdict is None and any(each.awaits_result for each in self.lobbies)

    @property
    def player_ids(self) -> list[int]:
        return [player for side in self.sides if side.entrant for player in side.entrant.player_ids]

    @property
    def is_level(self) -> bool:
        """A knockout tie that its games have not decided."""
        return self.verdict is None and len(self.state.games) >= self.state.best_of

    @property
    def winner(self) -> EntrantView | None:
        return next((side.entrant for side in self.sides if side.has_won), None)

    @property
    def note(self) -> str:
        if verdict := self.verdict:
            if verdict.winner == NOBODY and verdict.how != "draw":
                return "Neither played"
            return {"draw": "Drawn", "walkover": "Walkover", "decision": "By decision"}.get(verdict.how, "")
        if self.state.is_reported:
            return "Reported"
        if self.is_open and self.lobby and self.lobby.court:
            return self.lobby.court
        if self.is_level:
            return "Level: to be decided"
        return "To play" if self.is_open else ""


@dataclass(frozen=True)
class Round:
    title: str
    ties: list[TieView]

    @property
    def is_over(self) -> bool:
        return all(each.verdict for each in self.ties)

    @property
    def slots(self) -> int:
        """In the bracket, with those that byes leave empty."""
        return 1 << self.ties[0].tie.rounds_left


@dataclass(frozen=True)
class GroupLine:
    place: int
    entrant: EntrantView
    totals: Totals
    goes_through: bool
    is_by_seed: bool


@dataclass(frozen=True)
class Group:
    name: str
    lines: list[GroupLine]
    is_complete: bool

    @property
    def has_scores(self) -> bool:
        return any(line.totals.scored_games for line in self.lines)

    @property
    def has_draws(self) -> bool:
        return any(line.totals.drawn for line in self.lines)

    @property
    def was_by_seed(self) -> bool:
        return self.is_complete and any(line.is_by_seed for line in self.lines)


class CupView:
    def __init__(self, cup: Cup) -> None:
        self.cup, self.state = cup, CupState(cup)
        self.progress = self.state.progress

    @cached_property
    def entrants(self) -> dict[int, EntrantView]:
        chances, still_in = cache(partial(chances_of, self.state)), self._still_in()
        return {
            seed: EntrantView(
                each, str(each), [one.pk for one in each.players.all()], seed not in still_in, chances
            )
            for seed, each in self.state.entrants.items()
        }

    @property
    def by_seed(self) -> list[EntrantView]:
        return list(self.entrants.values())

    @property
    def in_order(self) -> list[TieView]:
        return list(self.ties.values())

    @property
    def by_chance(self) -> list[EntrantView]:
        """Those who are out follow, by how far they came."""
        reached = {
            side: tie.round for tie in self.progress.ties.values() if tie.stage != GROUP for side in tie.sides
        }

        def key(each: EntrantView) -> tuple[float, ...]:
            entrant = each.entrant
            best = reached.get(entrant.seed, 0) if each.is_out else round(each.chance, 2)
            return entrant.has_withdrawn, entrant.place or 4, each.is_out, -best

        return sorted(self.entrants.values(), key=key)

    @property
    def champion(self) -> Entrant | None:
        return self.state.entrants.get(self.progress.places.get(1, 0))

    @cached_property
    def ties(self) -> dict[int, TieView]:
        lobbies = defaultdict(list)
        kept = self.cup.league.lobbies.filter(tie__cup=self.cup).exclude(status=Lobby.Status.CANCELLED)
        for lobby in kept.only("league", "tie", "status", "court", "game").order_by("pk"):
            lobbies[lobby.tie_id].append(lobby)
        return {number: self._tie(tie, lobbies[tie.pk]) for number, tie in self.state.ties.items()}

    @cached_property
    def bracket(self) -> list[Round]:
        knockout = (each for each in self.ties.values() if each.tie.stage == KNOCKOUT)
        rounds = [list(alike) for _, alike in groupby(knockout, lambda each: each.tie.round)]
        return [Round(_ROUNDS.get(each[0].tie.rounds_left, str(each[0].tie)), each) for each in rounds]

    @property
    def third_place(self) -> TieView | None:
        return next((each for each in self.ties.values() if each.tie.stage == THIRD_PLACE), None)

    @property
    def fixtures(self) -> list[Round]:
        in_groups = (each for each in self.ties.values() if each.tie.stage == GROUP)
        return [
            Round(f"Round {round}", list(alike))
            for round, alike in groupby(in_groups, lambda each: each.tie.round)
        ]

    @cached_property
    def groups(self) -> list[Group]:
        through = {
            source[1:]
            for tie in self.progress.ties.values()
            for source in tie.sources
            if source.kind == "group"
        }
        return [
            Group(
                group_name(group) if self.cup.format == Cup.Format.GROUPS else "The table",
                [
                    GroupLine(
                        place, self.entrants[row.seed], row.totals, (group, place) in through, row.is_by_seed
                    )
                    for place, row in enumerate(rows, 1)
                ],
                self.progress.is_complete(group),
            )
            for group, rows in self.progress.tables.items()
        ]

    @property
    def questions(self) -> list[str]:
        def between(number: int, sides: Sequence[int | None]) -> str:
            sources = self.progress.ties[number].sources
            return " v ".join(self._label(side, source) for side, source in zip(sides, sources, strict=True))

        def asked(number: int, due: Sequence[int | None]) -> str:
            has = between(number, self.progress.ties[number].sides)
            now = (
                "a tie that led to it is open again"
                if None in due
                else f"the results now give {between(number, due)}"
            )
            return f"{self.state.ties[number]} (tie {number}) has {has}, but {now}."

        return [asked(number, due) for number, due in self.progress.questions.items()]

    @property
    def question_mark(self) -> str:
        return question_mark(self.state)

    @property
    def summary(self) -> str:
        """Such as "Knockout · 11 entrants · best of 3"."""
        best_of = next(iter(self.progress.ties.values())).best_of
        facts = [self.cup.get_format_display(), f"{len(self.state.entrants)} entrants"]
        return " · ".join(facts + [f"best of {best_of}"] * (best_of > 1))

    def _still_in(self) -> set[int]:
        """Those who have a tie to come, or a group that is not settled."""
        progress = self.progress
        waiting = [tie for number, tie in progress.ties.items() if number not in progress.verdicts]
        seeds = {side for tie in waiting if tie.stage == KNOCKOUT for side in tie.sides if side}
        return seeds | {
            row.seed for group in {tie.group for tie in waiting} - {0} for row in progress.tables[group]
        }

    def _tie(self, tie: Tie, lobbies: list[Lobby]) -> TieView:
        state, verdict = self.progress.ties[tie.number], self.progress.verdicts.get(tie.number)
        games = state.counted
        figures = ["", ""]
        if len(games) == 1 == state.best_of and games[0].scores:
            figures = list(map(format_number, games[0].scores))
        elif games and (len(games) > 1 or state.best_of > 1):
            figures = list(map(str, state.wins))
        sides = [
            TieSide(
                self._label(side, source),
                self.entrants.get(side or 0),
                figure,
                bool(side and verdict and verdict.winner == side),
                source.kind == "winner",
            )
            for side, source, figure in zip(state.sides, state.sources, figures, strict=True)
        ]
        return TieView(tie, state, verdict, sides, lobbies)

    def _label(self, side: int | None, source: Source) -> str:
        if side is not None:
            return self.entrants[side].label if side else "Nobody"
        if source.kind == "group":
            return f"{ordinal(source.place)} in {group_name(source.number)}"
        return f"{source.kind.capitalize()} of tie {source.number}"
