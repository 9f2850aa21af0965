"""The form for a whole game: any number of teams, each with any number of players and their stats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from evenside.web.name_lists import PastedList
from league.errors import Refusal
from league.forms import PlayedAtForm
from league.models import Game, Mode
from league.numbers import format_number, parse_number, reads_two_ways
from league.queries.games import result_of, scores_decide
from league.queries.name_lists import lists_among
from league.queries.players import find_players
from league.results import MAX_TEAMS, GameResult, TeamResult
from league.sheets.chat.review import fingerprint
from league.stats import columns
from league.tokens import new_token


@dataclass
class SeatEntry:
    name: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    # If the box holds a list.
    pasted: PastedList | None = None

    @property
    def names(self) -> list[str]:
        if not self.pasted:
            return [self.name]
        return [each.name for each in self.pasted.chosen if not each.is_reserve]


@dataclass
class TeamEntry:
    """As typed, so that a refused form comes back unchanged."""

    seats: list[SeatEntry] = field(default_factory=list)
    score: str = ""
    rank: str = ""
    label: str = ""

    @property
    def rows(self) -> list[SeatEntry]:
        return [*self.seats, SeatEntry()]


def typed_number(text: str, what: str) -> float | None:
    """With either decimal mark, as phones offer one or the other."""
    if not (text := text.strip()):
        return None
    if "," in text and reads_two_ways(text):
        message = f"{what} “{text}” could be read two ways. Leave out the comma, or use a point."
        raise Refusal(message, code="bad_number")
    for decimal_mark in ".,":
        if (value := parse_number(text, decimal_mark)) is not None:
            return value
    raise Refusal(f"{what} “{text[:20]}” is not a number.", code="bad_number")


def typed_rank(text: str) -> int | None:
    rank = typed_number(text, "The place")
    if rank is not None and not float(rank).is_integer():
        raise Refusal("A place is a whole number: 1 for the winner.", code="bad_rank")
    return None if rank is None else int(rank)


class GameForm(PlayedAtForm):
    map = forms.CharField(required=False, max_length=80)
    notes = forms.CharField(required=False, max_length=2000, widget=forms.Textarea({"rows": 2}))
    rated = forms.BooleanField(required=False, initial=True, label="Counts for ratings")
    create_players = forms.BooleanField(required=False, label="Add unknown names as new players")
    submission = forms.CharField(max_length=64, initial=new_token, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, mode: Mode, game: Game | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.mode, self.posted, self.awaits_review = mode, data or QueryDict(), False
        if game:
            self.initial = {name: getattr(game, name) for name in ("map", "notes", "rated", "version")}
            self.initial |= self.initial_time(game)
        stored = self._stored(game) if game else []
        held = (stat for team in stored for seat in team.seats for stat in seat.stats)
        self.stat_names = columns(mode.stat_names, held)
        self.teams = stored if data is None else self._posted(data)
        while len(self.teams) < 2:
            self.teams.append(TeamEntry())
        if data is not None and "add_team" in data:
            self.teams.append(TeamEntry())
        for number, team in enumerate(self.teams, 1):
            team.label = mode.team_name(number, len(self.teams))

    def is_valid(self) -> bool:
        """A list comes back with its review before it counts."""
        seats = [seat for team in self.teams for seat in team.seats] if self.is_bound else []
        lists = lists_among(self.mode.league, [seat.name for seat in seats])
        boxes = [seat for seat in seats if seat.name in lists]
        if len(boxes) > MAX_TEAMS:
            self.add_error(None, f"At most {MAX_TEAMS} boxes may hold a list. Put each team's in one box.")
            return False
        for seat in boxes:
            seat.pasted = PastedList(
                self.mode.league, self.posted, seat.name, f"list-{fingerprint(seat.name)}"
            )
        self.awaits_review = not all(seat.pasted and seat.pasted.is_agreed for seat in boxes)
        return "add_team" not in self.data and not self.awaits_review and super().is_valid()

    def creates_players(self) -> bool:
        """Those whom a review showed as new need no tick. A slip in another box is still caught."""
        seats = [seat for team in self.teams for seat in team.seats]
        if self.cleaned_data["create_players"] or not any(seat.pasted for seat in seats):
            return self.cleaned_data["create_players"]
        find_players(self.mode.league, [seat.name for seat in seats if not seat.pasted])
        return True

    def result(self) -> GameResult:
        # A spare team that was left blank is not an empty team.
        entries = [
            team
            for index, team in enumerate(self.teams)
            if index < 2 or team.seats or team.score or team.rank
        ]
        data = self.cleaned_data
        notes = data["notes"].replace("\r\n", "\n")
        return GameResult(
            tuple(map(_team_result, entries)),
            self.played_at(self.mode.league),
            data["map"],
            notes,
            data["rated"],
        )

    def _posted(self, data: QueryDict) -> list[TeamEntry]:
        teams: list[TeamEntry] = []
        while f"score-{len(teams)}" in data and len(teams) <= MAX_TEAMS:
            index = len(teams)
            typed = {stat: data.getlist(f"stat-{index}-{stat}") for stat in self.stat_names}
            seats = [
                SeatEntry(name, {stat: values[row] for stat, values in typed.items() if row < len(values)})
                for row, name in enumerate(data.getlist(f"player-{index}"))
                if name.strip()
            ]
            teams.append(TeamEntry(seats, str(data[f"score-{index}"]), str(data.get(f"rank-{index}", ""))))
        return teams

    def _stored(self, game: Game) -> list[TeamEntry]:
        implied = scores_decide(game)
        return [
            TeamEntry(
                _seats(team),
                "" if team.score is None else format_number(team.score),
                "" if implied else str(team.rank),
            )
            for team in result_of(game).teams
        ]


def _seats(team: TeamResult) -> list[SeatEntry]:
    lines: Sequence[Any] = team.stats or [{}] * len(team.players)
    return [
        SeatEntry(name, {stat: format_number(value) for stat, value in line.items()})
        for name, line in zip(team.players, lines, strict=True)
    ]


def _team_result(team: TeamEntry) -> TeamResult:
    names = tuple(name for seat in team.seats for name in seat.names)
    stats = tuple(_stats(seat) for seat in team.seats for _ in seat.names)
    return TeamResult(names, typed_rank(team.rank), typed_number(team.score, "The score"), stats)


def _stats(seat: SeatEntry) -> dict[str, float]:
    stats = {
        stat: value
        for stat, text in seat.stats.items()
        if (value := typed_number(text, f"{seat.name}'s {stat}")) is not None
    }
    if stats and len(seat.names) > 1:
        raise Refusal("Stats belong to one player. Give that player a box of their own.", code="bad_stats")
    return stats
