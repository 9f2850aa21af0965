"""What a preset sets, and where a mode's sizes, words and teams then show."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evenside.presets import PRESETS
from evenside.tidying.anonymising import anonymise_player, mentions_of
from league.models import League, Mode
from league.services.leagues import create_mode, update_mode
from league.services.players import update_player
from matchmaking.lobbies.queries import lineup_of, report_rules
from matchmaking.nights.queries import shape_of
from matchmaking.nights.services import end_night
from matchmaking.queues.services import create_queue
from matchmaking.rounds.publishing import publish_round
from matchmaking.sign_ups.plans import plan_night
from ratings.queries.table_rules import rules_of
from ratings.services.table_rules import set_table_rules
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, NAMES
from tests.support.lobbies import create_lobby
from tests.support.nights import bench_of
from tests.support.rounds import draft

NEW = {"name": "Club", "time_zone": "UTC", "submission": "once"}


def sizes_of(lobby):
    return [len(team) for team in lineup_of(lobby)]


def make_teams(client, players, count, **options):
    ticked = [player.pk for player in players.values()][:count]
    return client.post("/leagues/crew/teams/", {"player": ticked, **options}, follow=True)


@pytest.mark.parametrize("code", PRESETS)
def test_a_preset_holds_only_what_an_organizer_could_have_chosen(owner_client, code):
    first, second = (owner_client.post("/new/", NEW | {"preset": code, "title": "Azul"}) for _ in "12")
    assert first.url == second.url == "/leagues/club/players/"
    league = League.objects.get(name="Club")
    for mode in league.modes.all():
        assert rules_of(mode).rank_by == "points"
        assert not mode.ladders.filter(system="sbipr").exists()
        set_table_rules(mode, ACTOR, **PRESETS[code].table)
        update_mode(mode, ACTOR, **PRESETS[code].mode)
    assert not league.events.filter(action__endswith=".changed").exists()


def test_padel_has_two_modes_and_board_games_start_with_a_title(owner_client):
    owner_client.post("/new/", NEW | {"preset": "padel"})
    modes = Mode.objects.filter(league__slug="club").values_list("name", "team_size", "scoring", "venue")
    assert list(modes) == [("Doubles", 2, "sets", "court"), ("Singles", 1, "sets", "court")]

    board = NEW | {"name": "Shelf", "preset": "board_games"}
    assert "Name a game that you play" in owner_client.post("/new/", board).text
    owner_client.post("/new/", board | {"title": "Azul"})
    azul = Mode.objects.get(league__name="Shelf", league__has_titles=True)
    assert (azul.name, azul.scoring, rules_of(azul).place_points) == ("Azul", "places", [3, 2, 1])


def test_a_new_mode_takes_a_preset_or_the_default_modes_setup(owner_client, league, mode):
    update_mode(mode, ACTOR, venue="lane")
    for name, preset in (("Singles", "table"), ("Alike", "like_default")):
        owner_client.post("/leagues/crew/settings/modes/new/", {"name": name, "preset": preset})
    singles, alike = league.modes.get(name="Singles"), league.modes.get(name="Alike")
    assert (singles.team_size, report_rules(singles).confirmed_by, alike.venue) == (1, "nobody", "lane")


def test_the_api_takes_a_preset_and_a_modes_fields(api, league):
    made = api.post("modes/", {"name": "Fives", "preset": "football", "team_size": 5}).json()
    assert (made["team_size"], made["venue"], made["team_names"]) == (5, "pitch", ["Bibs", "Shirts"])
    changes = {"team_size": None, "scoring": "sets", "team_names": ["", "Darks"], "team_colours": ["white"]}
    assert api.patch(f"modes/{made['id']}/", changes).json().items() >= changes.items()
    assert api.post("modes/", {"name": "Golf", "preset": "golf"}).status_code == 400
    assert api.patch("", {"has_titles": True}).json()["has_titles"] is True
    assert api.patch("", {"is_public": True}).status_code == 400


def test_make_teams_starts_from_the_modes_size(owner_client, mode, players):
    update_mode(mode, ACTOR, team_size=2)
    make_teams(owner_client, players, 6)
    assert (sizes_of(mode.lobbies.first()), len(bench_of(mode.lobbies.first()))) == ([2, 2], 2)
    assert "Too few are here for teams of 2, so this is 2 v 1." in make_teams(owner_client, players, 3).text


def test_where_places_count_everyone_plays_for_themselves(owner_client, mode, players):
    make_teams(owner_client, players, 4)
    end_night(mode.nights.get(), ACTOR)
    update_mode(mode, ACTOR, scoring="places")
    assert 'name="teams" value' not in owner_client.get("/leagues/crew/teams/").text
    make_teams(owner_client, players, 5)
    assert sizes_of(mode.lobbies.first()) == [1] * 5
    night = mode.nights.first()
    owner_client.post(f"/leagues/crew/nights/{night.pk}/attendance/", {"arrived": "Fay"})
    owner_client.post(f"/leagues/crew/nights/{night.pk}/teams/")
    assert sizes_of(mode.lobbies.first()) == [1] * 6
    assert "<h2>Fay</h2>" in owner_client.get("/leagues/crew/night/").text


def test_plans_rounds_and_queues_take_the_size_and_a_bare_lobby_does_not(api, mode, players):
    planned = plan_night(mode, ACTOR, timezone.now() + timedelta(days=3))
    update_mode(mode, ACTOR, team_size=2)
    assert shape_of(mode.nights.get(pk=planned.pk)).sizes_for(6) == (2, 2)
    assert create_queue(mode, ACTOR, "Lunch").rules.team_size == 2
    assert draft(mode, list(players.values()), team_size=None).order["team_size"] == 2
    for in_a_night, size in ((False, 3), (True, 2)):
        lobby = api.post("lobbies/", {"players": NAMES[:6], "night": in_a_night}).json()
        assert [len(team["players"]) for team in lobby["teams"]] == [size, size]


def test_a_round_speaks_of_courts_and_of_the_modes_teams(owner_client, mode, players):
    edited = {
        "name": "Main",
        "scoring": "sets",
        "is_default": "on",
        "high_score_wins": "on",
        "venue": "Court",
    }
    edited |= {"name_1": "*Bibs*", "colour_1": "yellow", "colour_2": "black"}
    owner_client.post(f"/leagues/crew/settings/modes/{mode.pk}/", edited)
    mode.refresh_from_db()
    round = draft(mode, list(players.values()))
    publish_round(round, ACTOR)
    page = owner_client.get(f"/leagues/crew/rounds/{round.pk}/").text
    assert all(
        each in page for each in ("2 courts", "Court 2\n\\*Bibs\\* (", "Black", "kit1-yellow kit2-black")
    )
    assert "Lobby" not in page
    assert '<label for="id_map">Court<' in owner_client.get("/leagues/crew/games/new/").text


def test_a_pin_is_to_a_team_by_its_name(owner_client, mode, players):
    update_mode(mode, ACTOR, team_names=["Bibs", "Shirts"])
    assert '<option value="2">Shirts<' in owner_client.get("/leagues/crew/wishes/new/?kind=pin").text
    for name in ("Ana", "Bo"):
        wish = {"players": players[name].pk, "team": 1, "must": "yes", "tonight": "no"}
        owner_client.post("/leagues/crew/wishes/new/?kind=pin", wish)
    assert "Pin to Bibs" in owner_client.get("/leagues/crew/wishes/").text
    assert "put Ana on Bibs; put Bo on Bibs" in make_teams(owner_client, players, 2).text


def test_anonymising_reaches_a_teams_name(league, mode, players):
    update_mode(mode, ACTOR, team_names=["Hana's lot"], venue="hana")
    hana = anonymise_player(
        players["Hana"], ACTOR, replace=[each.id for each in mentions_of(players["Hana"])]
    )
    mode.refresh_from_db()
    assert (mode.team_names, mode.venue) == ([f"{hana.name}'s lot"[:20]], "")
    assert "hana" not in str(list(league.events.values())).lower()


def test_activity_says_who_left_who_noted_it_and_in_which_mode(owner_client, league, mode, players):
    create_mode(league, ACTOR, "Singles")
    update_mode(mode, ACTOR, venue="court")
    make_teams(owner_client, players, 7)
    night, lobby = mode.nights.get(), mode.lobbies.get()
    owner_client.post(f"/leagues/crew/nights/{night.pk}/attendance/", {"left": "Gus"})
    entries = owner_client.get("/leagues/crew/activity/").context["entries"]
    tonight = f"the night of {night.time:%a %-d %b}"
    assert [(each.who, each.did, each.noted_by, each.mode) for each in entries[:3]] == [
        ("Gus", f"left {tonight}", "olive", "Main"),
        ("olive", f"made the teams of match {lobby.pk}", "", "Main"),
        ("Ana, Bo, Cy, Di, Eli, Fay and 1 more", f"arrived at {tonight}", "olive", "Main"),
    ]


def test_activity_gives_a_reported_result_as_the_form_does(owner_client, mode, players):
    lobby = create_lobby(mode, ACTOR, ["Ana", "Bo"])
    for name in ("Ana", "Bo"):
        sets = {"set-1": [6, 7], "set-2": [4, 5], "seen": mode.lobbies.get().version}
        client_of(mode.league, players[name]).post(f"/leagues/crew/lobbies/{lobby.pk}/result/", sets)
    entries = {
        each.event.action: each for each in owner_client.get("/leagues/crew/activity/").context["entries"]
    }
    report, game = entries["report.made"], entries["game.recorded"]
    assert (report.who, report.did, report.noted_by) == ("Ana", f"reported lobby {lobby.pk}", "")
    assert {what: now for what, _, now in report.details} == {
        "Places": "1, 2",
        "Scores": "2, 0",
        "Sets": "6–4, 7–5",
    }
    [(_, _, teams)] = game.details
    assert "(place 1, score 2, sets 6 7) v " in teams


def test_a_visitor_finds_players_and_sees_no_ids_or_tools(client, league, players):
    League.objects.update(is_public=True)
    update_player(players["Hana"], ACTOR, discord_id="80351110224678912", steam_id="76561197960287930")
    page = client.get("/leagues/crew/players/", {"q": "ANA"})
    assert [player.name for player in page.context["page"].rows] == ["Ana", "Hana"]
    assert not any(each in page.text for each in ("8035111", "7656119", "/edit/", "Add players"))
