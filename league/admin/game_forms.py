"""A whole game on one admin form: the game's own fields, and a row for each team."""

from dataclasses import replace
from typing import Any

from django import forms

from league.actors import Actor
from league.admin.base import rehearse
from league.forms import PlayedAtForm
from league.models import Game, Player, Team
from league.names import name_key
from league.numbers import format_number
from league.queries.games import scores_decide
from league.results import ALL_LOST, ALL_WON, GameResult, TeamResult, Words
from league.services.games import edit_game, form_token, record_game
from league.stats import joined
from league.tokens import new_token


class GameForm(PlayedAtForm, forms.ModelForm[Game]):
    together = forms.TypedChoiceField(
        required=False,
        coerce=int,
        choices=[("", "No, teams met"), (ALL_WON, "Everyone won"), (ALL_LOST, "Everyone lost")],
        help_text="Such a game has one team, and is never rated.",
    )
    seen_version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    submission = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    class Meta:
        model = Game
        fields = ["mode", "map", "notes", "rated", "is_forfeit"]
        widgets = {"notes": forms.Textarea({"rows": 2})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["submission"] = new_token()
        if self.instance.pk:
            self.initial.update(self.initial_time(self.instance), seen_version=self.instance.version)
            if len(teams := self.instance.teams.all()) == 1:
                self.initial["together"] = teams[0].rank

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        # The teams' formset is given this instance and nothing else of the form.
        self.instance.entry = self  # type: ignore[attr-defined]
        return cleaned


class TeamForm(forms.ModelForm[Team]):
    rank = forms.IntegerField(label="Place", required=False, help_text="1 wins. Empty follows the scores.")
    sets = forms.RegexField(
        r"^\d{1,9}([\s,]+\d{1,9})*$",
        required=False,
        strip=True,
        help_text="This team's score in each, as in 6 3 10. They give the score.",
        error_messages={"invalid": "Give only this team's score in each set, as in 6 3 10."},
    )
    stats = forms.CharField(
        required=False,
        widget=forms.Textarea(
            {"rows": 4, "class": "vLargeTextField", "placeholder": "Ana: kills=12, deaths=7"}
        ),
        help_text="A line for each player.",
    )

    class Meta:
        model = Team
        fields = ["players", "score"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            seats = self.instance.participations.select_related("player")
            self.initial["stats"] = "\n".join(
                f"{seat.player}: "
                + ", ".join(f"{name}={format_number(value)}" for name, value in seat.stats.items())
                for seat in seats
                if seat.stats
            )
            game = self.instance.game
            self.initial["rank"] = (
                None if game.teams.count() == 1 or scores_decide(game) else self.instance.rank
            )
            if self.instance.sets:
                self.initial.update(sets=" ".join(map(str, self.instance.sets)), score=None)

    def clean_sets(self) -> tuple[int, ...]:
        return tuple(map(int, self.cleaned_data["sets"].replace(",", " ").split()))

    def clean_stats(self) -> dict[str, list[tuple[str, float]]]:
        """By name key."""
        given: dict[str, list[tuple[str, float]]] = {}
        playing = {player.key for player in self.cleaned_data.get("players", [])}
        for line in filter(str.strip, self.cleaned_data["stats"].splitlines()):
            name, _, values = line.rpartition(":")
            try:
                pairs = (pair.split("=") for pair in values.split(",") if pair.strip())
                given.setdefault(name_key(name), []).extend(
                    (stat.strip(), float(value)) for stat, value in pairs
                )
            except ValueError as error:
                raise forms.ValidationError(f"Write “{line}” like “Ana: kills=12, deaths=7”.") from error
            if name_key(name) not in playing:
                raise forms.ValidationError(f"“{name}” has stats but is not in this team.")
        return given

    def result(self) -> TeamResult:
        data = self.cleaned_data
        seated = (
            list(self.instance.participations.values_list("player", flat=True)) if self.instance.pk else []
        )
        # A multiple choice has no order of its own: keep the stored one, so that saving changes nothing.
        players: list[Player] = sorted(
            data["players"],
            key=lambda player: seated.index(player.pk) if player.pk in seated else len(seated),
        )
        stats = tuple(joined(player.name, data["stats"].get(player.key, ())) for player in players)
        return TeamResult(
            tuple(player.name for player in players), data["rank"], data["score"], stats, data["sets"]
        )


class TeamFormSet(forms.BaseInlineFormSet[Team, Game, Any]):
    def clean(self) -> None:
        entry = getattr(self.instance, "entry", None)
        if entry and not entry.errors and not any(self.errors):
            # As the page heads them, where a row that was emptied or deleted keeps its number.
            names = [f"Team #{self.forms.index(form) + 1}" for form in self._rows()]
            rehearse(lambda: self.write(Actor("")), Words(rank="place", names=names))

    def _rows(self) -> list[TeamForm]:
        return [form for form in self.forms if form.cleaned_data and not form.cleaned_data["DELETE"]]

    def write(self, actor: Actor) -> Game:
        entry: GameForm = self.instance.entry  # type: ignore[attr-defined]
        data, mode = entry.cleaned_data, entry.cleaned_data["mode"]
        rows = self._rows()
        for player in (player for form in rows for player in form.cleaned_data["players"]):
            if player.league_id != mode.league_id:
                raise forms.ValidationError(f"{player} plays in {player.league}, not in {mode.league}.")
        teams = tuple(form.result() for form in rows)
        if data["together"] and len(teams) == 1:
            teams = (replace(teams[0], rank=data["together"]),)
        elif data["together"]:
            raise forms.ValidationError("Put everyone in one team, or change “Together”.")
        elif len(teams) == 1:
            raise forms.ValidationError(
                "Add a second team, or say under “Together” that everyone won or lost."
            )
        rated = data["rated"] and not data["together"]
        played_at = entry.played_at(mode.league)
        result = GameResult(teams, played_at, data["map"], data["notes"], rated, data["is_forfeit"])
        if self.instance.pk is None:
            return record_game(mode, actor, result, token=form_token(data["submission"], result))
        game = Game.objects.get(pk=self.instance.pk)
        return edit_game(game, actor, result, mode=mode, version=data["seen_version"])
