"""Setting up queues, and choosing who confirms a report."""

from dataclasses import asdict, fields
from itertools import chain
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.forms import FieldsOfModel
from evenside.web.queues.waiting import queue_of
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from evenside.web.wish_forms import QueueRolesForm
from league.models import Mode, Role
from league.queries.games import stored_teams
from matchmaking.algorithms.queues.rules import POLICIES, QueueRules
from matchmaking.lobbies import reports
from matchmaking.lobbies.queries import report_rules
from matchmaking.models import Queue, ReportRules, Wish
from matchmaking.queues import services as queues
from matchmaking.queues.roles import standing_roles
from matchmaking.wishes.services import add_wish, drop_wish

BASICS = ["name", "team_size", "team_count", "policy", "teams_by", "is_open"]
FOLDED = {
    "Maps, and best of several": ["maps", "map_by", "map_seconds", "best_of"],
    "Lobby details": ["locks_lobbies", "server"],
    "Deadlines and dodging": [
        "ready_seconds",
        "dodge_minutes",
        "ticket_minutes",
        "draft_minutes",
        "lobby_minutes",
    ],
}
HELP = {
    "policy": "By skill suits a crowd. In a small group it mostly makes people wait.",
    "within_grades": "Grades come from SBIPR, which the mode must track.",
    "top_above": "Raise it if newcomers wait long.",
    "duel_quality": "Lower it for quicker, less even games.",
    "team_quality": "Lower it for quicker, less even games.",
}


class NamesField(forms.CharField):
    """One a line, or with commas between them."""

    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value) or ""
        return [
            name.strip() for name in (text.splitlines() if "\n" in text else text.split(",")) if name.strip()
        ]


class QueueForm(FieldsOfModel):
    maps = NamesField(required=False, help_text="The pool: one a line, or with commas between them.")

    class Meta:
        model = Queue
        fields = Queue.CHOSEN_FIELDS

    def __init__(self, data: Any, queue: Queue) -> None:
        super().__init__(data, instance=queue, initial=asdict(queue.rules))
        for rule in fields(QueueRules):
            words = {"label": rule.metadata["label"], "help_text": HELP.get(rule.name, "")}
            if isinstance(rule.default, bool):
                self.fields[rule.name] = forms.BooleanField(required=False, **words)
            elif isinstance(rule.default, str):
                self.fields[rule.name] = forms.ChoiceField(choices=POLICIES, **words)
            else:
                kind = forms.IntegerField if isinstance(rule.default, int) else forms.FloatField
                self.fields[rule.name] = kind(
                    min_value=rule.metadata["low"], max_value=rule.metadata["high"], **words
                )

    @property
    def basics(self) -> list[forms.BoundField]:
        return [self[name] for name in BASICS]

    @property
    def folded(self) -> list[tuple[str, list[forms.BoundField]]]:
        rest = [name for name in self.fields if name not in chain(BASICS, *FOLDED.values())]
        parts = FOLDED | {"Rules for matching by skill": rest}
        return [(title, [self[name] for name in names]) for title, names in parts.items()]


class ReportRulesForm(FieldsOfModel):
    class Meta:
        model = ReportRules
        fields = ReportRules.CHOSEN_FIELDS


@league_page(Role.ORGANIZER)
def new_queue(request: HttpRequest, visit: Visit) -> HttpResponse:
    rules = _shape_of_latest_game(visit.mode) | queues.first_rules(visit.mode)
    form = QueueForm(visit.posted(), Queue(settings=rules))
    if form.is_valid():
        with refusals_on(form):
            queues.create_queue(visit.mode, visit.actor, **rules | form.changes)
            return visit.redirect("queues")
    return visit.render("queues/settings.html", form=form, roles=standing_roles(visit.mode))


def _shape_of_latest_game(mode: Mode) -> dict[str, Any]:
    game = mode.games.counted().first()
    teams = stored_teams([game.pk]).get(game.pk) if game else None
    return {"team_count": len(teams), "team_size": min(len(team.players) for team in teams)} if teams else {}


@league_page(Role.ORGANIZER)
def queue_settings(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue = queue_of(visit, pk)
    visit.mode = queue.mode
    form = QueueForm(visit.posted(), queue)
    if form.is_valid():
        with refusals_on(form):
            queues.update_queue(queue_of(visit, pk), visit.actor, **form.changes)
            return visit.redirect("queues", message="Saved.")
    return visit.render("queues/settings.html", form=form, queue=queue, roles=standing_roles(queue.mode))


@league_page(Role.ORGANIZER)
def queue_roles(request: HttpRequest, visit: Visit) -> HttpResponse:
    standing = standing_roles(visit.mode)
    if "remove" in request.POST:
        if standing:
            drop_wish(standing, visit.actor)
        return visit.redirect("queues", message="The roles are gone.")
    form = QueueRolesForm(visit.posted(), visit.mode, standing)
    if form.is_valid():
        with refusals_on(form):
            add_wish(visit.mode, visit.actor, Wish.Kind.ROLES, **form.cleaned_data)
            return visit.redirect("queues", message="Saved. Players choose their roles as they join.")
    return visit.render("queues/roles.html", form=form, standing=standing)


@league_action(Role.ORGANIZER)
def delete_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queues.delete_queue(queue_of(visit, pk), visit.actor)
    return visit.redirect("queues", message="The queue is removed.")


@league_page(Role.ORGANIZER)
def report_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = ReportRulesForm(visit.posted(), instance=report_rules(visit.mode))
    if form.is_valid():
        with refusals_on(form):
            reports.set_report_rules(visit.mode, visit.actor, **form.changes)
            return visit.redirect("queues", message="Saved.")
    return visit.render("settings/form.html", form=form, title=f"Players’ reports in {visit.mode}")
