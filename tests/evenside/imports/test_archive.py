import json
import re

import pytest
from django.apps import apps
from django.db import models

from evenside.models.references import JSON_WITH_PLAYERS
from evenside.transfer.archive.reading import checksum_of, read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.tables import TABLES, VERSION
from evenside.transfer.archive.writing import archive_of
from league.errors import Refusal
from league.models import League, Player
from league.queries.leagues import find_mode
from league.services.leagues import create_league, update_league
from matchmaking.lobbies.queries import lineup_of, unpicked
from tests.evenside.imports.helpers import bring, busy_league, exported, ratings, sheet
from tests.support.cups import start
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_history, settle

JSON_WITHOUT_PLAYERS = {
    "rating_settings": "shelved_constants",
    "modes": "stat_names team_names team_colours",
    "teams": "sets",
    "table_rules": "tie_breaks place_points",
    "participations": "stats",
    "rating_systems": "settings",
    "role_choices": "roles",
    "nights": "sizes",
    "wishes": "quotas",
    "lobbies": "chances best_chances random_chances greedy_chances team_names staying_teams",
    "cups": "points qualified",
    "ties": "sources games",
    "court_plans": "courts",
    "drafts": "sizes chances",
    "reports": "ranks scores sets",
    "votes": "claim",
    "rounds": "edited_lobbies",
    "round_entries": "profile",
    "queues": "settings maps",
    "contests": "pool banned maps",
    "sheet_habits": "choices",
}


def document_of(league):
    with archive_of(league) as file:
        return json.load(file)


def restored(document, *, sealed=True):
    document = {**document, "checksum": checksum_of(document)} if sealed else document
    return restore_league(ACTOR, read_archive(json.dumps(document).encode()), "copy")


def table(document, name):
    return next(each for each in document["tables"] if each["name"] == name)


def put(document, name, field, value):
    table(document, name)["rows"][0][table(document, name)["fields"].index(field)] = value


# Every other model of ours, by the reason.
LEFT_OUT = {
    "Accounts and secrets belong to the installation": (
        "league.User",
        "league.User_groups",
        "league.User_user_permissions",
        "league.Membership",
        "league.AccessLink",
        "league.ApiKey",
        "league.GroupLink",
        "league.Device",
        "evenside.DiscordServer",
        "evenside.DiscordLogin",
        "evenside.DiscordCode",
        "evenside.DiscordClaim",
        "evenside.Webhook",
        "evenside.BotDuty",
        "evenside.BotItem",
        "matchmaking.LobbyDetails",
    ),
    "Nobody may see another's, and the consensus is what a replay needs": ("ratings.Opinion",),
    "A replay works it out again": (
        "ratings.LadderState",
        "ratings.Checkpoint",
        "ratings.Rating",
        "ratings.Standing",
        "ratings.RatedGame",
        "ratings.PendingChange",
        "ratings.Subtotal",
        "matchmaking.Crowning",
        "matchmaking.Honour",
    ),
    "It is work in passing": (
        "league.Job",
        "league.Lease",
        "matchmaking.Ticket",
        "matchmaking.ReadyCheck",
        "evenside.Receipt",
        "evenside.Upload",
        "evenside.StoredFile",
        "evenside.FilePart",
        "evenside.ServerMap",
        "evenside.DiscordInteraction",
        "evenside.Announcement",
    ),
}


def test_every_model_is_archived_or_left_out_on_purpose():
    ours = {"league", "ratings", "matchmaking", "evenside"}
    labels = {m._meta.label for m in apps.get_models(include_auto_created=True) if m._meta.app_label in ours}
    listed = [each.label for each in TABLES] + [label for group in LEFT_OUT.values() for label in group]
    assert sorted(labels - {"league.League"}) == sorted(listed)


def test_every_archived_field_is_understood():
    for position, each in enumerate(TABLES):
        stored = {field.name for field in each.fields if isinstance(field, models.JSONField)}
        with_players = JSON_WITH_PLAYERS.get(each.label, ("", ()))[1]
        assert stored == {*with_players, *JSON_WITHOUT_PLAYERS.get(each.name, "").split()}, each.name
        earlier = {None, *(other.model for other in TABLES[: position + 1])}
        assert {field.related_model for field in each.fields} <= earlier, each.name
        assert not [field for field in each.fields if re.search("secret|hash|password", field.name)]


def test_a_whole_league_comes_back(api, owner, league, mode, players):
    busy_league(mode)
    text = api.get("exports/archive/").getvalue().decode()
    assert not any(secret in text for secret in (api.secret, api.key.token_hash))
    document = json.loads(text)
    assert [each["name"] for each in document["tables"] if not each["rows"]] == []
    copy = restored(document, sealed=False)

    for ours, theirs in zip(league.modes.all(), copy.modes.all(), strict=True):
        assert exported(theirs) == exported(ours)
        for ladder in ours.ladders.all():
            assert ratings(theirs, theirs.ladders.get(system=ladder.system)) == ratings(ours, ladder)
    for each in TABLES[:-1]:
        with_players = JSON_WITH_PLAYERS.get(each.label, ("", ()))[1]
        plain = [f.name for f in each.fields if not f.is_relation and f.name not in with_players] or ["id"]
        before, after = (list(each.rows_of(one).order_by("pk").values_list(*plain)) for one in (league, copy))
        assert len(before) == len(after) if plain == ["id"] else before == after, each.name

    name = dict(Player.objects.values_list("pk", "name"))

    def lineups(one):
        lobbies = list(one.lobbies.all())
        teams = [team for lobby in lobbies for team in lineup_of(lobby)]
        teams += [team for lobby in lobbies for offer in lobby.proposals for team in offer["teams"]]
        teams += [[seat.player_id for seat in unpicked(lobby)] for lobby in lobbies if lobby.is_drafting]
        teams += [one.rounds.get().order["players"], one.wishes.get().players.values_list("pk", flat=True)]
        event = one.events.filter(action="game.recorded").first()
        assert one.games.filter(pk=event.subject_id).exists()
        teams += [team["players"] for team in event.after["teams"]]
        assert one.players.filter(pk__in=[player for team in teams for player in team]).count() == 8
        return [[name[player] for player in team] for team in teams], [
            set(one.players.values_list("pk", flat=True)).issuperset(team) for team in teams
        ]

    assert lineups(copy) == lineups(league)
    assert copy.imports.all()[2].continues == copy.imports.all()[3]
    assert bring(find_mode(copy), sheet("Ana,Bo", "Bo,Ana", "Ana,Bo", "Cy,Zed", "Bo,Cy")) == 1


def test_it_is_uploaded_into_an_empty_league_only(api, mode):
    add_history(mode, 5)
    update_league(mode.league, ACTOR, has_titles=True)
    entry = {"text": json.dumps(document_of(mode.league)), "holds": "archive"}
    assert "no players or games" in api.post("uploads/", entry).json()["preview"]["problems"][0]
    empty = create_league(ACTOR, "Empty")
    other = LeagueAPI(empty)
    upload = other.post("uploads/", entry).json()
    other.post(f"uploads/{upload['id']}/confirm/")
    settle()
    assert other.get(f"uploads/{upload['id']}/").json()["report"]["added"] == 5
    filled = League.objects.get(slug="empty")
    assert ratings(filled.modes.get()) == ratings(mode)
    assert (filled.name, filled.has_titles) == ("Empty", True)


def test_fields_and_tables_may_come_and_go(mode):
    add_history(mode, 5)
    document = document_of(mode.league)
    games = table(document, "games")
    games["fields"][games["fields"].index("rated")] = "weather"
    table(document, "queues")["name"] = "trophies"
    document["checksum"] = checksum_of(document)
    assert "trophies and games.weather" in read_archive(json.dumps(document).encode()).notices[0]
    assert ratings(find_mode(restored(document))) == ratings(mode)


def test_a_damaged_or_newer_archive_is_refused_and_leaves_nothing(mode):
    add_history(mode, 3)
    mode.table_rules.create()
    start(mode, ["Ana", "Bo", "Cy"], courts=1)
    text = json.dumps(document_of(mode.league))
    for data, code in (
        (text[:-200], "bad_archive"),
        (text.replace('"Ana"', '"Ann"'), "bad_archive"),
        (text.replace(f'"version": {VERSION}', f'"version": {VERSION + 1}'), "archive_too_new"),
        ("[" * 100_000, "not_an_archive"),
    ):
        with pytest.raises(Refusal) as refusal:
            read_archive(data.encode())
        assert refusal.value.code == code

    for damage in (
        ("participations", "player", -1),
        ("table_rules", "tie_breaks", ["luck"]),
        ("table_rules", "place_points", ["x"]),
        ("teams", "rank", "first"),
        ("teams", "number", 2),
        ("teams", "sets", "6-4"),
        ("games", "status", "lost"),
        ("games", "sort_time", None),
        ("players", "name", "x" * 500),
        ("modes", "is_default", False),
        ("modes", "team_names", [1]),
        ("modes", "venue", "@everyone"),
        ("rating_systems", "system", "tarot"),
        ("cups", "points", []),
        ("ties", "sources", [["winner", 9], ["seed", 4]]),
        ("ties", "games", ["won"]),
        ("court_plans", "courts", [1]),
        ("court_plans", "upcoming", [{}]),
    ):
        document = json.loads(text)
        put(document, *damage)
        with pytest.raises(Refusal):
            restored(document)
    assert League.objects.count() == 1
