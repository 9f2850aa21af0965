from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from evenside.web.forms import FieldsOfModel
from league.models import Mode, Player
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.models import MatchingRules, RoleChoice, Wish
from matchmaking.wishes.services import read_quotas

Kind = Wish.Kind
ABOUT = {
    Kind.TOGETHER: "A party that plays on one team.",
    Kind.APART: "No two of them share a team. Only organizers see this wish.",
    Kind.PIN: "One player on a team of your choice.",
    Kind.ROLES: "One goalkeeper each, mixed doubles, or five lanes.",
    Kind.SPREAD: "Players you choose, shared evenly among the teams.",
    Kind.NEWCOMERS: "Players with under 10 games, shared evenly among the teams.",
}
_FIELDS = {Kind.PIN: ["players", "team"], Kind.ROLES: ["quotas", "anyone_fills"], Kind.NEWCOMERS: []}


def _either(label: str, no: str, yes: str, *, initial: bool) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("no", no), ("yes", yes)],
        coerce="yes".__eq__,
        initial="yes" if initial else "no",
        widget=forms.RadioSelect,
    )


class WishForm(forms.Form):
    """Its cleaned data are the arguments of `add_wish`."""

    players = forms.TypedMultipleChoiceField(coerce=int, error_messages={"required": "Choose the players."})
    team = forms.TypedChoiceField(coerce=int)
    quotas = forms.CharField(
        label="Each team needs",
        max_length=500,
        widget=forms.TextInput({"placeholder": "Goalkeeper, 2 Defender"}),
        help_text="Roles with commas between them. Put a number first where a team needs more than one.",
    )
    anyone_fills = forms.BooleanField(required=False, label="Players who have named no role will play any")
    must = _either(
        "How strongly",
        "A preference: kept when the teams stay fair",
        "A must: kept whatever the odds",
        initial=False,
    )
    tonight = _either("For how long", "Every night", "Tonight only", initial=True)

    def __init__(self, data: QueryDict | None, mode: Mode, kind: Wish.Kind, players: list[Player]) -> None:
        super().__init__(data)
        self.on_offer = {player.pk: player for player in players}
        self.fields["players"].choices = [(player.pk, player.name) for player in players]  # type: ignore[attr-defined]
        self.fields["team"].choices = [(team, mode.team_name(team, team)) for team in range(1, MAX_TEAMS + 1)]  # type: ignore[attr-defined]
        self.fields = {
            name: self.fields[name] for name in [*_FIELDS.get(kind, ["players"]), "must", "tonight"]
        }

    def clean_players(self) -> list[Player]:
        return [self.on_offer[pk] for pk in self.cleaned_data["players"]]

    def clean_quotas(self) -> dict[str, int]:
        return read_quotas(self.cleaned_data["quotas"])


class QueueRolesForm(WishForm):
    """The standing wish for roles, in the words of a queue."""

    must = _either(
        "A game", "Starts anyway, with the best roles it can", "Waits until the roles fit", initial=True
    )

    def __init__(self, data: QueryDict | None, mode: Mode, standing: Wish | None) -> None:
        super().__init__(data, mode, Kind.ROLES, [])
        del self.fields["tonight"]
        self.fields["quotas"].widget.attrs["placeholder"] = "Top, Jungle, Mid, Bot, Support"
        if standing:
            roles = ", ".join(f"{quota} {role}" if quota > 1 else role for role, quota in standing.quotas)
            must = "yes" if standing.must else "no"
            self.initial = {"quotas": roles, "anyone_fills": standing.anyone_fills, "must": must}


class RolesForm(forms.Form):
    """For each player, a tick where there is one role, or else two choices and whether any other will do."""

    def __init__(
        self, data: QueryDict | None, roles: list[str], players: list[Player], chosen: Iterable[RoleChoice]
    ) -> None:
        super().__init__(data)
        self.roles, self.players = roles, players
        by_player = {choice.player_id: choice for choice in chosen}
        for player in players:
            fields = self._fields(player, by_player.get(player.pk) or RoleChoice())
            self.fields |= {f"{name}_{player.pk}": field for name, field in fields.items()}

    def rows(self) -> Iterator[tuple[Player, list[forms.BoundField]]]:
        for player in self.players:
            names = (f"{name}_{player.pk}" for name in ("willing", "first", "second", "flexible"))
            yield player, [self[name] for name in names if name in self.fields]

    def changes(self) -> Iterator[tuple[Player, list[str], bool]]:
        changed = set(self.changed_data)
        for player, fields in self.rows():
            if not any(field.name in changed for field in fields):
                continue
            *named, ticked = (self.cleaned_data[field.name] for field in fields)
            if named:
                yield player, [role for role in dict.fromkeys(named) if role], ticked
            else:
                yield player, self.roles if ticked else [], False

    def _fields(self, player: Player, choice: RoleChoice) -> dict[str, forms.Field]:
        spelling = {role.casefold(): role for role in self.roles}
        named = [spelling[role.casefold()] for role in choice.roles if role.casefold() in spelling]
        if len(self.roles) == 1:
            return {"willing": forms.BooleanField(required=False, initial=bool(named) or choice.flexible)}
        fields: dict[str, Any] = {
            place: forms.ChoiceField(
                required=False,
                initial=role,
                choices=[
                    ("", "Favourite" if place == "first" else "Or else"),
                    *zip(self.roles, self.roles, strict=True),
                ],
                widget=forms.Select({"class": "grow", "aria-label": f"{player.name}: {place} choice"}),
            )
            for place, role in zip(("first", "second"), [*named, "", ""], strict=False)
        }
        return fields | {"flexible": forms.BooleanField(required=False, initial=choice.flexible)}


class RulesForm(FieldsOfModel):
    class Meta:
        model = MatchingRules
        fields = ["tolerance", "objective", "ease_newcomers"]
