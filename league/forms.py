"""Form parts that the pages and the admin share."""

from datetime import date, datetime
from typing import Any

from django import forms

from league.models import Game, League


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None, format: str = "%Y-%m-%d") -> None:
        super().__init__(attrs, format)


class PlayedAtForm(forms.Form):
    """When a game was played, in its league's time zone."""

    played_on = forms.DateField(label="Day", required=False, widget=DayInput, help_text="Empty means now.")
    played_time = forms.TimeField(
        label="Time", required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )

    def initial_time(self, game: Game) -> dict[str, Any]:
        self.fields["played_on"].help_text = "Changing it moves the game in played order."
        moment = game.played_at
        if not isinstance(moment, datetime):
            return {"played_on": moment}
        local = moment.astimezone(game.league.zone) if moment.tzinfo else moment
        return {"played_on": local.date(), "played_time": local.time().replace(second=0, microsecond=0)}

    def played_at(self, league: League) -> date | datetime | None:
        """None if untouched: the form is less precise than the stored time, and must not round it."""
        if not {"played_on", "played_time"} & set(self.changed_data):
            return None
        day, time = self.cleaned_data["played_on"], self.cleaned_data["played_time"]
        return datetime.combine(day or league.today(), time, league.zone) if time is not None else day
