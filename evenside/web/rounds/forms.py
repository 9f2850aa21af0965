"""What is typed for a round. The rules are in the services."""

import re
from typing import Any

from django import forms

from league.errors import Refusal
from league.models import League
from league.sheets.limits import check_size
from league.sheets.problems import quoted
from league.sheets.table import Table, read_table
from matchmaking.algorithms.association import Weights
from matchmaking.algorithms.rounds.order import LEADER_METHODS, POOL_METHODS
from matchmaking.algorithms.rounds.request import MAX_TEAM_SIZE
from matchmaking.rounds.ordering import MAX_SEED, Leading, find_leading

SEPARATORS = re.compile(r"[,;\t]")
# It is read within the request. This holds every pair of the largest pool at a few digits each.
MAX_MATRIX_BYTES = 8 * 2**20


def _team_size(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Players a team", min_value=1, max_value=MAX_TEAM_SIZE, **options)


def _weight(label: str, initial: float) -> forms.FloatField:
    return forms.FloatField(label=label, initial=f"{initial:g}", min_value=0)


class PoolForm(forms.Form):
    """Who plays, beside the players who are ticked."""

    everyone = forms.BooleanField(required=False)


class OptionsForm(forms.Form):
    by_rating = forms.NullBooleanField(
        required=False,
        label="Match on",
        widget=forms.Select(
            choices=[
                ("", "What suits the method"),
                ("true", "The rating"),
                ("false", "SBIPR, from the stats"),
            ]
        ),
        help_text="The rating predicts better. In a mode with grades, the clustering methods, grade pools "
        "and play styles use SBIPR.",
    )
    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text="Give an earlier round's seed to draw the same lots again.",
    )


class RoundForm(OptionsForm):
    team_size = _team_size()
    method = forms.ChoiceField(
        choices=list(POOL_METHODS.items()),
        help_text="Only Fair keeps wishes. You can compare them all on the draft.",
    )
    graded = forms.BooleanField(
        required=False,
        label="Grade pools",
        help_text="Players meet only their own grade, A to G. Each grade needs enough for a game.",
    )
    mix_styles = forms.BooleanField(
        required=False, label="Mix play styles", help_text="For Fair, in a mode with stats."
    )


class LeadersForm(OptionsForm):
    split = forms.TypedChoiceField(
        label="Each leader's group is",
        choices=[("team", "A team, which meets the next in strength"), ("lobby", "A game, split in two")],
        coerce=lambda choice: choice == "lobby",
        initial="team",
        widget=forms.RadioSelect,
        help_text="Groups form by closeness, and wishes count only when a game is split. "
        "The draft shows the odds and any broken wishes, and you can swap players there.",
    )
    even = forms.BooleanField(
        required=False,
        initial=True,
        label="Make each game even",
        help_text="Opposing teams trade members, and lose as little closeness as they can.",
    )
    team_size = _team_size(required=False, help_text="Empty means as many as can play.")
    method = forms.ChoiceField(choices=list(LEADER_METHODS.items()))
    rating = _weight("Similar rating", Weights.rating)
    games_together = _weight("Games together", Weights.games_together)
    preference = _weight("Asked for", Weights.preference)
    preferences = forms.CharField(
        label="Who asked for whom",
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Cy: Ana, Bo\nDi: Bo"}),
        help_text="A member on each line, then the leaders they would like, favourite first.",
    )
    file = forms.FileField(
        label="Or upload a matrix",
        required=False,
        help_text="CSV or xlsx with names along the top and down the first column. Lower is closer: "
        "ping, for instance. It replaces the weights.",
    )

    def leading(self, league: League, leaders: list[str]) -> Leading:
        data = self.cleaned_data
        return find_leading(
            league,
            leaders,
            split=data["split"],
            even=data["even"],
            weights=Weights(data["rating"], data["games_together"], data["preference"]),
            preferences=self._preferences(),
            matrix=self._matrix(),
        )

    def _preferences(self) -> dict[str, list[str]]:
        stated: dict[str, list[str]] = {}
        for line in self.cleaned_data["preferences"].splitlines():
            # The colon of a reference such as id:12 has a digit after it.
            if names := separate(re.sub(r":(?!\d)", ",", line, count=1)):
                if len(names) == 1:
                    message = f"{quoted(line)} names no leader. Write it as “Member: Leader, Leader”."
                    raise Refusal(message, code="bad_preferences", field="preferences")
                stated.setdefault(names[0], []).extend(names[1:])
        return stated

    def _matrix(self) -> Table | None:
        if not (file := self.cleaned_data["file"]):
            return None
        check_size(file.size, MAX_MATRIX_BYTES, "bytes")
        return read_table(file.read(), has_header=True)


def separate(line: str) -> list[str]:
    return [name.strip() for name in SEPARATORS.split(line) if name.strip()]
