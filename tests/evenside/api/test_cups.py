import pytest

from evenside.tidying.anonymising import anonymise_player
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from league.services.games import edit_game
from league.services.players import create_player, update_player
from matchmaking.models import Cup, Lobby
from matchmaking.sign_ups.answers import sign_up
from tests.evenside.imports.test_anonymising import everything_stored
from tests.support.courts import club, play_round
from tests.support.cups import start, win
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, NAMES, result, settle
from tests.support.sign_ups import plan

ALONE = [[name] for name in NAMES]


def play_out(api, cup):
    """The first side wins every game."""
    while lobbies := {tie["lobby"] for tie in cup["ties"] if not tie["decided_by"]} - {None}:
        for lobby in lobbies:
            assert api.post(f"lobbies/{lobby}/result/", {"ranks": [1, 2]}).status_code == 201
        cup = api.get(f"cups/{cup['id']}/").json()
    return cup


@pytest.mark.parametrize(("kind", "games"), [("knockout", 6), ("round_robin", 21), ("groups", 12)])
def test_a_cup_to_its_champion(api, mode, players, kind, games):
    for guess, name in enumerate(NAMES):
        update_player(players[name], ACTOR, first_guess=guess / 4 - 1)
    settle()
    made = api.post("cups/", {"name": "Spring", "format": kind, "entrants": ALONE[:7]})
    cup = made.json()
    assert (made.status_code, cup["champion"], len(cup["ties"])) == (201, None, games)
    assert [each["players"] for each in cup["entrants"]] == ALONE[6::-1]
    chances = [each["chance"] for each in cup["entrants"]]
    assert chances[0] == max(chances) > chances[-1] > 0 and sum(chances) == pytest.approx(1)
    cup = play_out(api, cup)
    assert mode.games.count() == games and cup["ended_at"] and all(tie["winner"] for tie in cup["ties"])
    assert cup["champion"] == (
        [cup["groups"][0]["rows"][0]["name"]] if kind == "round_robin" else cup["ties"][-1]["winner"]
    )
    assert api.get("cups/").json()["results"][0]["champion"] == cup["champion"]
    assert [each["holders"] for each in api.get("honours/cups/").json()["results"]] == [cup["champion"]]


def test_named_teams_and_an_organizers_word(api, players):
    teams = [NAMES[:3], NAMES[3:6], NAMES[6:]]
    cup = api.post("cups/", {"name": "Cup", "entrants": teams, "names": ["Lions", "Owls", ""]}).json()
    path = f"cups/{cup['id']}/"
    lobby = api.get(f"lobbies/{cup['ties'][0]['lobby']}/").json()
    assert lobby["team_names"] == ["Owls", "Gus & Hana"] and lobby["cup"] == cup["id"]
    assert api.post(path + "award/", {"tie": 1, "winner": 1}).json()["errors"][0]["code"] == "bad_winner"
    tie = api.post(path + "award/", {"tie": 1, "winner": 3}).json()["ties"][0]
    assert (tie["winner"], tie["decided_by"], tie["lobby"]) == (NAMES[6:], "walkover", None)
    assert api.post(path + "withdraw/", {"seed": 1}).json()["champion"] == NAMES[6:]
    assert api.patch(path, {"name": "Plate"}).json()["name"] == "Plate"
    assert api.delete(path).status_code == 204 and not Cup.objects.exists()


def test_teams_are_drawn_from_whoever_signed_up(api, mode, players):
    for guess, name in enumerate(NAMES):
        update_player(players[name], ACTOR, first_guess=guess / 4 - 1)
    sign_up(night := plan(mode, days=2), ACTOR, list(players.values()))
    settle()
    cup = api.post("cups/", {"name": "Cup", "draw": {"night": night.pk, "team_size": 2}}).json()
    assert {frozenset(each["players"]) for each in cup["entrants"]} == set(
        map(frozenset, zip(NAMES, NAMES[::-1], strict=True))
    )


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"entrants": ALONE[:1]}, "too_few_entrants"),
        ({"entrants": [["New"], ["Ana", "Bo"], ["Cy", "ana"]]}, "duplicate_player"),
        ({"entrants": [["New"], []]}, "bad_teams"),
        ({"entrants": [[f"New {n}"] for n in range(65)], "format": "round_robin"}, "too_many_entrants"),
        ({"entrants": [["New"], ["Ana"]], "names": ["Owls", "owls"]}, "duplicate_team"),
        ({"entrants": [["New"], ["Ana"]], "courts": 99}, "bad_courts"),
        ({"entrants": [["New"], ["Ana"]], "starts_on": "2001-01-01"}, "bad_date"),
        ({"draw": {"players": [*NAMES, "New"], "team_size": 2}}, "bad_teams"),
        ({}, "required"),
    ],
)
def test_a_refused_cup_leaves_nothing(api, league, players, body, code):
    answer = api.post("cups/", {"name": "Cup", "create_players": True} | body)
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, code)
    assert (league.players.count(), Cup.objects.count(), Lobby.objects.count(), league.nights.count()) == (
        8,
        0,
        0,
        0,
    )


def without_ids(data):
    if isinstance(data, list):
        return list(map(without_ids, data))
    is_id = {"id", "lobby", "lobbies", "created_at"}.__contains__
    return {k: without_ids(v) for k, v in data.items() if not is_id(k)} if isinstance(data, dict) else data


def test_cups_and_courts_go_on_from_an_archive(api, league, mode, players):
    cup = start(mode, NAMES)
    game = win(cup, "Bo", "Cy", "Di", "Ana")
    win(cup, "Ana")
    edit_game(game, ACTOR, result("Hana", "Ana"))
    night = club(mode, 9, courts=["Centre", "2"], rounds=3, total=24)
    play_round(night)
    settle()
    copy = restore_league(ACTOR, read_archive(api.get("exports/archive/").getvalue()), "copy")
    settle()
    theirs, their_cup, their_night = LeagueAPI(copy), f"cups/{copy.cups.get().pk}/", copy.nights.get().pk
    assert without_ids(theirs.get(their_cup).json()) == without_ids(api.get(f"cups/{cup.pk}/").json())
    courts = theirs.get(f"nights/{their_night}/courts/").json()
    assert without_ids(courts) == without_ids(api.get(f"nights/{night.pk}/courts/").json())
    assert len(courts["upcoming"]) == 2
    assert play_out(theirs, theirs.post(their_cup + "answer/", {"replay": True}).json())["champion"] == [
        "Hana"
    ]


def test_anonymising_reaches_the_names_of_cups_teams_and_courts(league, mode, players):
    person = create_player(league, ACTOR, "Wilma Grant")
    names = ["Wilma Grant's lot", ""]
    start(mode, ["Wilma Grant", "Ana"], "The Wilma Grant Cup", names=names, courts=["Wilma Grant court"])
    anonymise_player(person, ACTOR)
    assert "Wilma" not in everything_stored()
