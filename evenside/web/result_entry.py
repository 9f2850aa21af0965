"""The part of a form that names a game's players with their result: as teams, or as a row for each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from django.http import QueryDict

from evenside.presenters.counting import Counter, Stepper, asks_for_sets, field_for, set_boxes
from evenside.web.name_lists import PastedList
from evenside.web.typed_results import (
    in_form_words,
    posted_sets,
    typed_line,
    typed_number,
    typed_rank,
    typed_sets,
    with_zeros,
)
from evenside.web.visits import Visit
from league.errors import Refusal, listed
from league.models import Game, Mode, Participation
from league.models.leagues import NAMED_TEAMS
from league.numbers import format_number
from league.queries.devices import has_left
from league.queries.games import result_of, scores_decide
from league.results import ALL_LOST, ALL_WON, MAX_TEAMS, GameResult, TeamResult
from league.services.changes import writing
from league.stats import columns
from ratings.services.presets import add_title

TOGETHER = {"won": ALL_WON, "lost": ALL_LOST}
# Typing in the last row adds another.
FIRST_ROWS = 4
# Enough for a form's suggestions; any other name can still be typed.
SUGGESTED_NAMES = 1000
NAMES_TO_TAP = 16
RECENT_GAMES = 20


@dataclass
class SeatEntry:
    name: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    # If the box holds a list.
    pasted: PastedList | None = None

    @property
    def names(self) -> list[str]:
        if not self.pasted:
            return [self.name] if self.name.strip() else []
        return [each.name for each in self.pasted.chosen if not each.is_reserve]

    @property
    def is_blank(self) -> bool:
        return not "".join([self.name, *self.stats.values()]).strip()


@dataclass
class TeamEntry:
    """As typed, so that a refused form comes back unchanged."""

    seats: list[SeatEntry] = field(default_factory=list)
    score: str = ""
    rank: str = ""

    @property
    def names(self) -> list[str]:
        return [name for seat in self.seats for name in seat.names]

    @property
    def is_blank(self) -> bool:
        return not (self.seats or self.score.strip() or self.rank.strip())


@dataclass(frozen=True)
class ShownTeam:
    index: int
    label: str
    score: str
    rank: str
    seats: list[tuple[SeatEntry, Stepper]]


class ResultEntry:
    def __init__(self, visit: Visit, game: Game | None = None, lineup: Sequence[Sequence[str]] = ()) -> None:
        """A fresh form starts with the `game`, or else with the `lineup`."""
        self.visit, self.posted = visit, visit.posted() or QueryDict()
        self.mode = next((each for each in visit.modes if each.slug == self.posted.get("title")), visit.mode)
        self.stored = result_of(game).teams if game else ()
        held = (stat for team in self.stored for line in team.stats for stat in line)
        self.counter = Counter(columns(self.mode.stat_names, held))
        self.is_rows = self.mode.scoring == Mode.Scoring.PLACES or len(self.stored) == 1
        self.ending, self.sets = self.posted.get("ending", "") * self.is_rows, posted_sets(self.posted)
        # A default title would be recorded by whoever overlooked it.
        self.is_title_known = bool(game or lineup[1:] or "mode" in visit.request.GET or len(visit.modes) == 1)
        if self.posted:
            self.teams, self.is_title_known = self._posted(), self.posted.get("title") != ""
        elif game:
            self._start_from(game)
        else:
            self.teams = [TeamEntry([SeatEntry(name) for name in team]) for team in lineup]

    @property
    def shown_teams(self) -> list[ShownTeam]:
        last = max((number for number, team in enumerate(self.teams, 1) if not team.is_blank), default=0)
        count = max(last + 1, FIRST_ROWS) if self.is_rows else max(last, 2)
        teams = [*self.teams[:last], *(TeamEntry() for _ in range(count - last))]
        return [self._shown(index, team, count) for index, team in enumerate(teams)]

    @property
    def blank_team(self) -> ShownTeam:
        return self._shown(0, TeamEntry(), 1)

    @property
    def team_names(self) -> list[str]:
        return [self.mode.team_name(number, NAMED_TEAMS) for number in range(1, NAMED_TEAMS + 1)]

    @property
    def set_boxes(self) -> list[tuple[str, str]]:
        has_sets = self.sets or any(team.sets for team in self.stored)
        return set_boxes(self.sets) if has_sets or asks_for_sets(self.mode) else []

    @property
    def hides_scores(self) -> bool:
        return asks_for_sets(self.mode) and not any(team.score.strip() for team in self.teams)

    @property
    def set_labels(self) -> list[str]:
        return ["Row 1", "Row 2"] if self.is_rows else self.team_names[:2]

    @cached_property
    def suggested_names(self) -> list[str]:
        players = self.visit.league.players.only("league", "name", "is_put_out")[:SUGGESTED_NAMES]
        return [player.name for player in players if not has_left(player)]

    @property
    def names_to_tap(self) -> list[str]:
        """Those who have played any title lately, and then others."""
        seats = Participation.objects.filter(
            game__in=self.visit.league.games.confirmed().order_by("-id")[:RECENT_GAMES]
        )
        recent = [
            seat.player.name
            for seat in seats.select_related("player").order_by("-id")
            if not has_left(seat.player)
        ]
        return sorted(list(dict.fromkeys([*recent, *self.suggested_names]))[:NAMES_TO_TAP], key=str.lower)

    @property
    def titles(self) -> list[tuple[Mode, str]]:
        """Each with what its form is like. Choosing one with another form asks for that form."""
        return [(mode, _shape(mode)) for mode in sorted(self.visit.modes, key=lambda mode: mode.name.lower())]

    @property
    def shape(self) -> str:
        return _shape(self.mode)

    @cached_property
    def zeroed(self) -> list[str]:
        """The stats for which an empty box is 0. Those that the game has for only some stay unknown."""
        lines = [line for team in self.stored for line in team.stats or [{}]]
        return [stat for stat in self.counter.zeroed if len({stat in line for line in lines}) < 2]

    @property
    def is_sent(self) -> bool:
        return bool(self.posted) and "retitle" not in self.posted

    @property
    def seats(self) -> list[SeatEntry]:
        return [seat for team in self.teams for seat in team.seats if seat.name.strip()]

    def result(self) -> GameResult:
        entries = self._entered()
        lines = iter(with_zeros([line for team in entries for line in _lines(team)], self.zeroed))
        teams = [
            TeamResult(
                tuple(team.names),
                typed_rank(team.rank),
                typed_number(team.score, "The score"),
                tuple(islice(lines, len(team.names))),
            )
            for team in entries
        ]
        if self.ending in TOGETHER:
            return GameResult(tuple(teams), rated=False)
        for index, own in enumerate(typed_sets(self.sets)[: len(teams)]):
            teams[index] = replace(teams[index], sets=tuple(own))
        return GameResult(tuple(_rest_placed_last(teams) if self.is_rows else teams))

    @contextmanager
    def storing(self) -> Iterator[Mode]:
        """Gives the game's mode. A refusal comes in this form's words, and takes a new title back."""
        visit, new_title = self.visit, self.posted.get("new_title", "").strip()
        entries = self._entered()
        labels = [self._label(team, len(entries)) for team in entries]
        with in_form_words(labels, are_players=self.is_rows), writing(visit.league):
            if new_title and visit.is_organizer and visit.league.has_titles:
                is_low = "low_score_wins" in self.posted
                yield add_title(visit.league, visit.actor, new_title, high_score_wins=not is_low)
            elif self.posted.get("title", self.mode.slug) == self.mode.slug:
                yield self.mode
            else:
                raise Refusal("Choose the title that you played.", code="unknown_mode")

    def _entered(self) -> list[TeamEntry]:
        """A spare team that was left blank is not an empty team."""
        least = 0 if self.is_rows else 2
        teams = [team for index, team in enumerate(self.teams) if index < least or not team.is_blank]
        if self.ending not in TOGETHER:
            return teams
        seats = [seat for team in teams for seat in team.seats]
        return [TeamEntry(seats, self.teams[0].score if self.teams else "", str(TOGETHER[self.ending]))]

    def _label(self, team: TeamEntry, count: int) -> str:
        if self.ending in TOGETHER:
            return "the game" if team.names else "The game"
        number = next(number for number, each in enumerate(self.teams, 1) if each is team)
        if self.is_rows:
            return listed(team.names) or f"Row {number}"
        return self.mode.team_name(number, max(count, number))

    def _shown(self, index: int, team: TeamEntry, count: int) -> ShownTeam:
        label = f"Row {index + 1}" if self.is_rows else self.mode.team_name(index + 1, count)
        seats = team.seats if self.is_rows and team.seats else [*team.seats, SeatEntry()]
        steppers = [self.counter.stepper(str(index), seat.name, typed=seat.stats) for seat in seats]
        return ShownTeam(index, label, team.score, team.rank, list(zip(seats, steppers, strict=True)))

    def _posted(self) -> list[TeamEntry]:
        teams: list[TeamEntry] = []
        data = self.posted
        while f"score-{len(teams)}" in data and len(teams) <= MAX_TEAMS:
            index = len(teams)
            typed = {stat: data.getlist(field_for(str(index), stat)) for stat in self.counter.stat_names}
            seats = [
                SeatEntry(name, {stat: values[row] for stat, values in typed.items() if row < len(values)})
                for row, name in enumerate(data.getlist(f"player-{index}"))
            ]
            while seats and seats[-1].is_blank:
                seats.pop()
            teams.append(TeamEntry(seats, str(data[f"score-{index}"]), str(data.get(f"rank-{index}", ""))))
        return teams

    def _start_from(self, game: Game) -> None:
        """Whatever follows from the rest is left empty, so that it follows a change too."""
        implied = len(self.stored) == 1 or scores_decide(game)
        self.teams = [
            TeamEntry(
                _seats(team),
                "" if team.score is None or team.sets else format_number(team.score),
                "" if implied else str(team.rank),
            )
            for team in self.stored
        ]
        first, last = self.stored[0], self.stored[-1]
        self.sets = [(str(one), str(other)) for one, other in zip(first.sets, last.sets, strict=True)]
        if len(self.stored) == 1:
            self.ending = "won" if first.rank == ALL_WON else "lost"
            [team] = self.teams
            self.teams = [TeamEntry([seat], team.score * (not row)) for row, seat in enumerate(team.seats)]


def _shape(mode: Mode) -> str:
    return repr((str(mode.scoring), mode.stat_names, mode.team_names, mode.team_colours))


def _seats(team: TeamResult) -> list[SeatEntry]:
    return [
        SeatEntry(name, {stat: format_number(value) for stat, value in line.items()})
        for name, line in zip(team.players, team.stats or [{}] * len(team.players), strict=True)
    ]


def _lines(team: TeamEntry) -> Iterator[dict[str, float]]:
    """One for each of its players."""
    for seat in team.seats:
        line = typed_line(seat.name.strip() or "A player", seat.stats)
        if any(line.values()) and not seat.names:
            raise Refusal("There are stats beside an empty box. Say whose they are.", code="bad_stats")
        if line and len(seat.names) > 1:
            raise Refusal(
                "Stats belong to one player. Give that player a box of their own.", code="bad_stats"
            )
        yield from [line] * len(seat.names)


def _rest_placed_last(teams: Sequence[TeamResult]) -> Sequence[TeamResult]:
    """Many games have only a winner."""
    ranks = [team.rank for team in teams if team.rank is not None]
    if 1 not in ranks or any(team.score is not None or team.sets for team in teams):
        return teams
    last = max(len(ranks), *ranks) + 1
    return [replace(team, rank=last) if team.rank is None else team for team in teams]
