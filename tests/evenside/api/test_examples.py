"""What the interactive docs offer, sent as it stands."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.utils import timezone

from evenside.api.examples import BODIES
from tests.support.leagues import settle

# One worker takes them all, and generates the schema once.
pytestmark = pytest.mark.xdist_group("examples")

PREFIX = "/api/v1/leagues/{slug}/"
JSON, FORM = "application/json", "multipart/form-data"


@pytest.fixture(scope="module")
def operations():
    paths = Client().get("/api/v1/schema/", headers={"Accept": JSON}).json()["paths"]
    return {
        operation["operationId"]: operation | {"method": method, "path": path.removeprefix(PREFIX)}
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def taking(operations, kind):
    contents = {name: each.get("requestBody", {}).get("content", {}) for name, each in operations.items()}
    return {name: content[kind] for name, content in contents.items() if kind in content}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    # It goes by the league's revision, which will now come round again.
    caches["process"].clear()


class Reader:
    """Presses Execute, with nothing typed in but the id in the address."""

    def __init__(self, api, operations):
        self.api, self.operations, self.bodies = api, operations, taking(operations, JSON)
        self.unchanged = set()

    def send(self, name, target=None, **changes):
        operation = self.operations[name]
        body = self.bodies[name]["example"] | changes if name in self.bodies else None
        path = re.sub(r"\{\w+\}", str(target), operation["path"])
        answer = getattr(self.api, operation["method"])(path, body)
        assert 200 <= answer.status_code < 300, (name, answer.content.decode())
        if not changes:
            self.unchanged.add(name)
        return answer.json()

    def try_each(self, names, target=None):
        """None of them meets what another has done."""
        for name in names.split():
            with undone():
                self.send(name, target)


def settings_and_people(reader):
    reader.try_each(
        """league_partial_update modes_create keys_create invitations_create group_settings_partial_update
        roster_review_create discord_bot_partial_update ratings_settings_partial_update tiers_update
        table_rules_partial_update matching_rules_partial_update reports_rules_partial_update"""
    )
    for thing in ("modes", "seasons", "webhooks", "players"):
        with undone():
            reader.send(f"{thing}_partial_update", reader.send(f"{thing}_create")["id"])
    reader.send("discord_webhook_update")


def games_and_players(reader):
    reader.try_each("games_partial_update", reader.send("games_create")["id"])
    reader.try_each("opinions_create role_choices_create nights_calendar_create")
    reader.send("wishes_partial_update", reader.send("wishes_create")["id"])
    jo = reader.send("players_create")["id"]
    reader.try_each("players_merge_create players_anonymise_create group_players_partial_update", jo)
    reader.try_each("group_players_put_out_create", jo)
    reader.send("players_add_alias_create", jo)
    reader.send("players_remove_alias_create", jo)


def game_server(reader):
    assert reader.send("server_events_create")["status"] == "recorded"
    reader.send("rating_systems_partial_update", "sbipr")
    settle()
    reader.send("stats_suggest_grade_create")


def upload(reader):
    upload = reader.send("uploads_create")["id"]
    settle()
    reader.try_each("uploads_choices_update", upload)
    reader.send("uploads_confirm_create", upload)
    settle()
    assert reader.send("games_list")["results"]


def lobby(reader):
    lobby = reader.send("lobbies_create")["id"]
    reader.try_each("lobbies_partial_update lobbies_map_update lobbies_details_partial_update", lobby)
    reader.send("roster_create")
    reader.try_each("lobbies_substitute_create", lobby)
    reader.send("lobbies_result_create", lobby)
    reader.send("lobbies_undo_create", lobby)


def night(reader):
    night = reader.send("nights_create")["id"]
    reader.try_each("nights_partial_update", night)
    with undone():
        reader.try_each(
            "lobbies_pick_create lobbies_finish_create", reader.send("nights_draft_create", night)["id"]
        )
    with undone():
        reader.send("lobbies_result_create", reader.send("nights_teams_create", night)["id"])
        reader.send("nights_best_player_create", night)
    with undone():
        reader.send("nights_courts_partial_update", night, way="winner_stays", courts=1)
        reader.send("nights_courts_team_create", night)
    reader.send("nights_courts_partial_update", night)
    reader.send("nights_courts_round_create", night)
    reader.try_each("nights_courts_redraw_create nights_courts_rest_create", night)


def planned_night(reader):
    reader.send("roster_create")
    night = reader.send("nights_create", arrived=[], starts_at=timezone.now() + timedelta(days=1))["id"]
    reader.send("nights_sign_up_create", night)
    reader.send("nights_mark_create", night)


def round_of_lobbies(reader):
    job = reader.send("rounds_create")["id"]
    settle()
    draft = reader.send("rounds_jobs_retrieve", job)["round"]
    reader.try_each("rounds_swap_create rounds_even_create rounds_publish_create", draft)
    reader.send("rounds_comparison_create", draft)
    settle()
    reader.send("rounds_method_create", draft)


def cup(reader):
    cup = reader.send("cups_create")["id"]
    reader.try_each("cups_partial_update cups_award_create cups_move_create cups_withdraw_create", cup)
    games = []
    while lobbies := reader.api.get("lobbies/?status=open").json()["results"]:
        games.append(reader.send("lobbies_result_create", lobbies[0]["id"]))
    # The other side won a semi-final after all, and the final has been played.
    turned = [{"players": team["players"], "rank": 3 - team["rank"]} for team in games[0]["teams"]]
    reader.send("games_partial_update", games[0]["id"], teams=turned)
    reader.send("cups_answer_create", cup)


def queue(reader):
    queue = reader.send("queues_create")["id"]
    reader.send("roster_create")
    reader.send("queues_join_create", queue)
    reader.try_each("queues_partial_update queues_leave_create queues_leave_all", queue)
    reader.send("queues_join_create", queue, player="Bo")
    settle()
    [check] = reader.send("ready_checks_list")["results"]
    reader.try_each("ready_checks_decline_create", check["id"])
    reader.send("ready_checks_ready_create", check["id"])
    lobby = reader.send("ready_checks_ready_create", check["id"], player="Bo")["lobby"]
    reader.try_each("lobbies_choose_map_create", lobby)
    reader.send("queues_join_create", queue, player="Cy")
    reader.send("queues_substitute_create")


def report(reader):
    reader.send("games_create")
    reader.send("reports_rules_partial_update")
    lobby = reader.send("reports_create")["lobby"]
    reader.try_each("reports_confirm_create reports_dispute_create reports_resolve_create", lobby)


# Each begins in a new league.
VISITS = [
    settings_and_people,
    games_and_players,
    game_server,
    upload,
    lobby,
    night,
    planned_night,
    round_of_lobbies,
    cup,
    queue,
    report,
]


def test_every_json_body_has_an_example_and_none_is_left_over(operations):
    bodies = taking(operations, JSON)
    assert [name for name, body in bodies.items() if "example" not in body] == []
    assert bodies.keys() == BODIES.keys()


def test_every_example_is_accepted(operations, api, resolver):
    reader = Reader(api, operations)
    for visit in VISITS:
        with undone():
            visit(reader)
    assert not reader.bodies.keys() - reader.unchanged


def test_the_upload_form_needs_only_a_file(operations, api):
    fields = taking(operations, FORM)["uploads_create"]["schema"]["properties"]
    form = {name: field.get("example", field.get("default", "string")) for name, field in fields.items()}
    form["file"] = SimpleUploadedFile("mine.csv", b"winner,loser\nAna,Bo\n")
    answer = api.post("uploads/", form, format="multipart")
    assert (answer.status_code, answer.json().get("name")) == (201, "mine.csv")
