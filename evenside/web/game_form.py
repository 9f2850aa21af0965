"""The form for a whole game: any number of teams, each with any number of players and their stats."""

from dataclasses import replace

from django import forms

from evenside.web.name_lists import PastedList
from evenside.web.result_entry import ResultEntry
from evenside.web.visits import Visit
from league.forms import PlayedAtForm
from league.models import Game
from league.queries.name_lists import lists_among
from league.queries.players import find_players
from league.results import MAX_TEAMS, GameResult
from league.sheets.chat.review import fingerprint
from league.tokens import new_token


class GameForm(PlayedAtForm):
    map = forms.CharField(required=False, max_length=80)
    notes = forms.CharField(required=False, max_length=2000, widget=forms.Textarea({"rows": 2}))
    rated = forms.BooleanField(required=False, initial=True, label="Counts for ratings")
    is_forfeit = forms.BooleanField(
        required=False,
        label="A forfeit: it counts in the table, unrated",
        help_text="If the side that gave up was ahead, give places and no score.",
    )
    create_players = forms.BooleanField(required=False, label="Add unknown names as new players")
    submission = forms.CharField(max_length=64, initial=new_token, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, visit: Visit, game: Game | None = None) -> None:
        super().__init__(visit.posted())
        self.league, self.entry, self.awaits_review = visit.league, ResultEntry(visit, game), False
        self.fields["map"].label = (game.mode if game else visit.mode).venue.capitalize() or "Map"
        if game:
            kept = ("map", "notes", "rated", "is_forfeit", "version")
            self.initial = {name: getattr(game, name) for name in kept} | self.initial_time(game)
        else:
            # In a league's first game, every name may be new.
            self.initial = {"create_players": not self.league.games.exists()}

    @property
    def has_details(self) -> bool:
        """Whether the folded part of the form holds anything unusual."""
        told = any(self[name].value() for name in ("played_on", "played_time", "map", "notes", "is_forfeit"))
        return told or not self["rated"].value()

    def is_valid(self) -> bool:
        """A list comes back with its review before it counts."""
        if not self.entry.is_sent:
            return False
        lists = lists_among(self.league, [seat.name for seat in self.entry.seats])
        boxes = [seat for seat in self.entry.seats if seat.name in lists]
        if len(boxes) > MAX_TEAMS:
            self.add_error(None, f"At most {MAX_TEAMS} boxes may hold a list. Put each team's in one box.")
            return False
        for seat in boxes:
            seat.pasted = PastedList(
                self.league, self.entry.posted, seat.name, f"list-{fingerprint(seat.name)}"
            )
        self.awaits_review = not all(seat.pasted and seat.pasted.is_agreed for seat in boxes)
        return not self.awaits_review and super().is_valid()

    def creates_players(self) -> bool:
        """Those whom a review showed as new need no tick. A slip in another box is still caught."""
        seats = self.entry.seats
        if self.cleaned_data["create_players"] or not any(seat.pasted for seat in seats):
            return self.cleaned_data["create_players"]
        find_players(self.league, [seat.name for seat in seats if not seat.pasted])
        return True

    def result(self) -> GameResult:
        data, result = self.cleaned_data, self.entry.result()
        return replace(
            result,
            played_at=self.played_at(self.league),
            map=data["map"],
            notes=data["notes"].replace("\r\n", "\n"),
            rated=data["rated"] and result.rated,
            is_forfeit=data["is_forfeit"],
        )
