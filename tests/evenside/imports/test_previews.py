"""What is stored is what the preview showed, on whichever device and whenever it is confirmed."""

import json
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from evenside.tidying.aliases import add_alias
from evenside.transfer import importing, uploads
from evenside.transfer.archive.writing import archive_of
from league.queries.leagues import find_league, find_mode
from league.services.leagues import create_league
from league.services.players import update_player
from league.sheets.problems import Answer, Question
from tests.evenside.imports.helpers import bring, choose, confirm, dated, history, names, sheet, upload
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, play, settle

OLD = ["2025-03-01,Tom,Bo", "2025-03-02,Bo,Cy", "2025-03-03,Cy,Tom"]
GOLF = "Player 1,Player 2,Score 1,Score 2\nAna,Bo,80,72\nBo,Cy,71,75\n"
TWO_PAIRS = sheet("José,Bo", "Bo,José", "Jose,Cy", "Zoë,Bo", "Cy,Zoë", "Zoe,Cy")


@pytest.fixture
def baker(league, mode):
    bring(mode, dated(*OLD))
    return update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")


def paste(client, text):
    return client.post("/leagues/crew/import/", {"text": text, "kind": "games"}).url


def seen_on(client, address):
    return re.search(r'name="seen" value="(\w+)"', client.get(address).text)[1]


def test_it_lists_the_games_to_add_and_whom_names_stand_for(api, league, mode, baker):
    add_alias(league.players.get(name="Bo"), ACTOR, "Bobby")
    uploaded = upload(api, dated(*OLD, "2025-04-01,Tom,Bobby"))
    (game,) = uploaded["preview"]["first_games"]
    assert (game["line"], [team["players"] for team in game["teams"]]) == (5, [["Tom Baker"], ["Bo"]])
    assert [(each["name"], each["player"], each["reason"]) for each in uploaded["preview"]["resolved"]] == [
        ("Tom", "Tom Baker", "former_name"),
        ("Bobby", "Bo", "alias"),
    ]
    preview = choose(api, uploaded, new_people=["Tom", "Bobby"]).json()["preview"]
    assert (preview["new_players"], preview["to_add"], preview["lookalikes"]) == (["Tom", "Bobby"], 1, [])
    confirm(api, uploaded)
    assert history(mode) == ["Tom Baker,Bo", "Bo,Cy", "Cy,Tom Baker", "Tom,Bobby"]
    assert not league.aliases.exists()


def test_a_new_person_and_a_correction_on_a_phone(owner_page, mode, baker):
    page, main = owner_page, owner_page.locator("main")
    page.goto(page.url + "import/")
    page.get_by_label("Or paste cells").fill(dated(OLD[0], "2025-03-02,Cy,Bo", OLD[2], "2025-04-01,Tom,Cy"))
    page.get_by_role("button", name="Preview").click()
    expect(main.get_by_text("Tom → Tom Baker")).to_be_visible()
    expect(main.get_by_text("Bo beat Cy → Cy beat Bo")).to_be_visible()
    assert fits_the_screen(page)
    page.get_by_label("Line 3").select_option("keep")
    expect(main.get_by_text("1 new game, 3 here already")).to_be_visible()
    page.get_by_label("No, Tom is a new person").click()
    expect(main.get_by_text("Tom is new")).to_be_visible()
    page.get_by_label("Line 3").select_option("")
    expect(main.get_by_text("1 to correct")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(main.get_by_text("Imported 1 game and 1 new player. Corrected 1 game.")).to_be_visible()
    assert history(mode) == ["Tom Baker,Bo", "Cy,Bo", "Cy,Tom Baker", "Tom,Cy"]


def test_a_roster_shows_its_aliases_too(api, league, players):
    add_alias(players["Ana"], ACTOR, "Annie")
    uploaded = upload(api, "Annie, expert\n", holds="roster")
    assert [each["player"] for each in uploaded["preview"]["resolved"]] == ["Ana"]
    choose(api, uploaded, new_people=["Annie"])
    confirm(api, uploaded)
    assert [player.name for player in league.players.exclude(first_guess=None)] == ["Annie"]


def test_a_second_device_ticks_and_imports_only_what_it_was_shown(owner_client, league, mode):
    address = paste(owner_client, TWO_PAIRS)
    stale, jose, zoe = seen_on(owner_client, address), '["Jose", "Jos\\u00e9"]', '["Zoe", "Zo\\u00eb"]'
    owner_client.post(address, {"seen": stale, "merge": zoe})
    page = owner_client.post(
        address, {"seen": stale, "import": "yes"}, headers={"Referer": address}, follow=True
    )
    assert "Nothing was imported" in page.text
    assert (history(mode), league.uploads.get().choices) == ([], {"merges": {"Zoe": "Zoë"}})

    owner_client.post(address, {"seen": stale, "merge": jose})
    owner_client.post(address, {"seen": seen_on(owner_client, address), "merge": jose, "import": "yes"})
    assert names(league) == ["Bo", "Cy", "José", "Zoe", "Zoë"]


@pytest.mark.parametrize("tick", ["0", "[1, 2]", '[["a"], "b"]', '["a", ""]', "{"])
def test_a_tick_that_is_no_pair_of_names_is_refused(owner_client, league, tick):
    assert 'role="alert"' in owner_client.post(paste(owner_client, TWO_PAIRS), {"merge": tick}).text
    assert league.uploads.get().choices == {}


def test_the_api_can_say_which_preview_it_confirms(api, mode):
    uploaded = upload(api, sheet("Ana,Bo"))
    changed = choose(api, uploaded, roles={"0": "losers", "1": "winners"}).json()
    assert (
        confirm(api, uploaded, seen=uploaded["preview"]["seen"]).json()["errors"][0]["code"]
        == "preview_outdated"
    )
    assert confirm(api, uploaded, seen=changed["preview"]["seen"]).json()["status"] == "imported"


@pytest.mark.parametrize("is_large", [False, True])
def test_a_change_in_the_league_since_the_preview_is_shown_first(api, league, mode, monkeypatch, is_large):
    monkeypatch.setattr(uploads, "SMALL_FILE_BYTES", 10 if is_large else 1000)
    play(mode, "Tom", "Bo")
    uploaded = upload(api, dated("2025-04-01,Tom,Bo"))
    settle()
    update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")
    confirm(api, uploaded)
    settle()
    now = api.get(f"uploads/{uploaded['id']}/").json()
    assert (now["status"], now["preview"]["resolved"][0]["player"], mode.games.count()) == (
        "ready",
        "Tom Baker",
        1,
    )
    confirm(api, uploaded)
    settle()
    assert mode.games.count() == 2


def test_import_after_a_changed_choice_does_not_claim_to_import(owner_client, mode, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_FILE_BYTES", 10)
    address = paste(owner_client, sheet("Ana,Bo"))
    settle()
    swapped = {"column_0": "losers", "column_1": "winners", "import": "yes"}
    page = owner_client.post(address, swapped | {"seen": seen_on(owner_client, address)}, follow=True).text
    assert "Nothing was imported yet" in page
    assert "You can leave" not in page
    settle()
    page = owner_client.post(address, swapped | {"seen": seen_on(owner_client, address)}, follow=True).text
    assert "You can leave" in page
    settle()
    assert history(mode) == ["Bo,Ana"]


@pytest.mark.parametrize(("holds", "encoding"), [("games", "utf-8"), ("roster", "utf-16")])
def test_an_archive_is_read_whatever_it_is_said_to_hold(api, mode, holds, encoding):
    other = create_league(ACTOR, "Other")
    play(find_mode(other), "Ana", "Bo")
    with archive_of(other) as file:
        data = json.dumps(json.load(file), indent=2, sort_keys=True).encode(encoding)
    sent = {"file": SimpleUploadedFile("other.json", data), "holds": holds}
    uploaded = api.post("uploads/", sent, format="multipart").json()
    settle()
    assert confirm(api, uploaded).status_code == 200
    settle()
    done = api.get(f"uploads/{uploaded['id']}/").json()
    assert (done["holds"], done["status"]) == ("archive", "imported")
    assert history(find_mode(find_league("crew"))) == ["Ana,Bo"]


def test_other_json_is_no_archive_and_games_are_games(api):
    assert not importing.is_archive(
        json.dumps({"plays": [{"comments": '"format": "evenside-league"'}]}).encode()
    )
    uploaded = upload(api, sheet("Ana,Bo"), holds="archive")
    assert (uploaded["holds"], uploaded["status"]) == ("games", "ready")


def test_a_mode_without_scores_takes_low_score_wins_until_that_is_undone(api, league, mode):
    uploaded = upload(api, GOLF)
    preview = choose(api, uploaded, high_score_wins=False).json()["preview"]
    assert preview["notices"][0] == "From this import on, the low score wins in Main."
    assert find_mode(league).high_score_wins
    confirm(api, uploaded)
    assert (history(mode), find_mode(league).high_score_wins) == (["Bo,Ana", "Bo,Cy"], False)
    assert upload(api, GOLF)["preview"]["already_there"] == 2
    importing.undo(league.imports.get(), ACTOR)
    assert find_mode(league).high_score_wins


def test_a_mode_with_scores_keeps_its_way(api, mode):
    play(mode, "Ana", "Bo", scores=[2, 1])
    uploaded = upload(api, GOLF)
    preview = choose(api, uploaded, high_score_wins=False, skip_bad_rows=True).json()["preview"]
    assert preview["problems"] == ["The high score wins in the games of Main. Import these into a new mode."]
    assert (preview["may_skip"], confirm(api, uploaded).status_code) == (False, 409)


def test_the_page_takes_the_answer_to_a_question_about_scores(owner_client, league, mode, monkeypatch):
    inspect = uploads.inspect_games
    question = Question("high_score_wins", "Which wins?", (Answer("False", "low"), Answer("True", "high")))

    def asking(data, choices):
        inspection = inspect(data, choices)
        return (
            replace(inspection, questions=(question,), is_ready=False)
            if choices.high_score_wins
            else inspection
        )

    monkeypatch.setattr(uploads, "inspect_games", asking)
    address = paste(owner_client, GOLF)
    assert owner_client.get(address).text.count('name="high_score_wins"') == 2
    for _ in range(2):
        owner_client.post(address, {"high_score_wins": "False", "import": "yes"})
    assert history(mode) == ["Bo,Ana", "Bo,Cy"]


@pytest.mark.parametrize("may_skip", [True, False])
def test_skipping_is_offered_only_where_the_reader_allows(owner_client, league, monkeypatch, may_skip):
    inspect = uploads.inspect_games
    monkeypatch.setattr(uploads, "inspect_games", lambda *given: replace(inspect(*given), may_skip=may_skip))
    page = owner_client.get(paste(owner_client, sheet("Ana,Bo", "Cy,Bo", "Bo,Ana", "Bo,Bo"))).text
    assert ("Leave these rows out" in page) == may_skip
