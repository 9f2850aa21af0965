"""The import page and its routes."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from evenside.transfer import uploads
from tests.evenside.imports.helpers import choose, confirm, dated, history, names, sheet, upload
from tests.support.browser import fits_the_screen
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import settle

MESSY = dated("03/04/2025,José,Bo", "05/04/2025,Jose,Cy", "06/04/2025,José,Cy", "07/04/2025,Bo,Bo")


def test_a_messy_sheet_is_settled_imported_and_undone(owner_page, league, mode):
    page = owner_page
    page.goto(page.url + "import/")
    page.get_by_label("Or paste cells").fill(MESSY)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("main").get_by_text("Bo is on both sides")).to_be_visible()
    assert fits_the_screen(page)
    page.get_by_label("3 April 2025").click()
    expect(page.locator("main").get_by_text("Not ready yet")).to_be_visible()
    page.get_by_label("Leave these rows out").click()
    expect(page.locator("main").get_by_text("3 new games")).to_be_visible()
    page.get_by_label("Jose is José").click()
    expect(page.locator("main").get_by_text("3 new players")).to_be_visible()
    assert names(league) == []

    page.get_by_role("button", name="Import").click()
    expect(page.locator("main").get_by_text("Imported 3 games and 3 new players.")).to_be_visible()
    assert history(mode) == ["José,Bo", "José,Cy", "José,Cy"]
    assert league.aliases.get().name == "Jose"

    page.get_by_role("link", name="Import more, or undo").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("main").get_by_text("Took out 3 games")).to_be_visible()
    assert names(league) == []


def test_the_page_imports_only_what_it_previewed(owner_client, league, mode):
    address = owner_client.post("/leagues/crew/import/", {"text": sheet("Ana,Bo"), "kind": "games"}).url
    swapped = {"column_0": "losers", "column_1": "winners", "import": "yes"}
    owner_client.post(address, swapped)
    assert history(mode) == []
    for _ in range(2):
        owner_client.post(address, swapped)
    assert history(mode) == ["Bo,Ana"]


def test_questions_and_problems_come_together_and_hold_the_import_back(api, league):
    uploaded = upload(api, MESSY)
    preview = uploaded["preview"]
    assert [question["choice"] for question in preview["questions"]] == ["date_order"]
    assert preview["problems"] == ["Line 5, column “Loser”: Bo is on both sides."]
    assert [(pair["name"], pair["other"]) for pair in preview["lookalikes"]] == [("Jose", "José")]
    assert confirm(api, uploaded).status_code == 409
    assert choose(api, uploaded, roles={"0": "nonsense"}).status_code == 400
    assert choose(api, uploaded, merges={"a\0": "b"}).status_code == 400
    assert choose(api, uploaded, date_order="month_first", skip_bad_rows=True).json()["status"] == "ready"
    assert confirm(api, uploaded).json()["report"] == {
        "added": 3,
        "already_there": 0,
        "new_players": 4,
        "corrected": 0,
    }
    assert league.uploads.get().data == b""

    (batch,) = api.get("imports/").json()["results"]
    assert batch["games"] == 3
    assert [api.delete(f"imports/{batch['id']}/").status_code for _ in range(2)] == [204, 404]


def test_choices_about_the_layout_are_remembered(api, mode):
    first = upload(api, sheet("Ana,Bo"))
    choose(api, first, roles={"0": "losers", "1": "winners"}, skip_bad_rows=True)
    confirm(api, first)
    second = upload(api, sheet("Cy,Di"))
    assert second["choices"] == {"roles": {"0": "losers", "1": "winners"}}
    confirm(api, second)
    assert history(mode) == ["Bo,Ana", "Di,Cy"]


def test_a_large_file_is_read_and_stored_by_a_job(api, owner_client, league, mode, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_FILE_BYTES", 10)
    file = SimpleUploadedFile("big.csv", sheet("Ana,Bo", "Ana,Bo").encode())
    uploaded = api.post("uploads/", {"file": file}, format="multipart").json()
    page = f"/leagues/crew/uploads/{uploaded['id']}/"
    assert (uploaded["status"], uploaded["preview"]) == ("reading", None)
    assert choose(api, uploaded).status_code == 409
    assert "Reading the file" in owner_client.get(page).text
    settle()
    assert owner_client.get(page, headers={"HX-Trigger": "live"})["HX-Refresh"] == "true"
    assert [confirm(api, uploaded).json()["status"] for _ in range(2)] == ["storing", "storing"]
    assert api.delete(f"uploads/{uploaded['id']}/").status_code == 409
    settle()
    assert api.get(f"uploads/{uploaded['id']}/").json()["report"]["added"] == 2
    assert league.events.get(action="file.imported").actor == "Bot (API)"


def test_a_roster_from_a_chat_keeps_known_names_and_brings_guests(api, league):
    api.post("players/", {"name": "🔥Max"})
    confirm(api, upload(api, "1. 🔥Max +1\n2. Zed (GK)\n", holds="roster"))
    guests = dict(league.players.values_list("name", "is_guest"))
    assert guests == {"🔥Max": False, "🔥Max's guest": True, "Zed": False}


def test_a_roster_gives_ids_and_first_guesses(api, owner_client, league, players):
    uploaded = upload(api, "Name,Elo,Discord\nAna,1800,123456789012345678\nZed,1200,\n", holds="roster")
    assert [line["is_new"] for line in uploaded["preview"]["roster"]] == [False, True]
    assert "123456789012345678" in owner_client.get(f"/leagues/crew/uploads/{uploaded['id']}/").text
    assert confirm(api, uploaded).json()["report"]["new_players"] == 1
    guesses = league.players.filter(first_guess__isnull=False)
    assert list(guesses.values_list("first_guess", "discord_id")) == [(1, "123456789012345678"), (-1, "")]


@pytest.mark.parametrize("holds", ["games", "roster", "archive"])
def test_a_file_that_cannot_be_read_says_why(api, owner_client, holds):
    file = SimpleUploadedFile("broken.xlsx", b"PK\x03\x04\0\0")
    uploaded = api.post("uploads/", {"file": file, "holds": holds}, format="multipart").json()
    assert (uploaded["status"], uploaded["preview"]["problem_count"]) == ("not_ready", 1)
    assert "1 problem" in owner_client.get(f"/leagues/crew/uploads/{uploaded['id']}/").text


def test_uploads_are_for_organizers_few_and_short_lived(api, league):
    for _ in range(uploads.MOST_UPLOADS + 1):
        upload(api, sheet("Ana,Bo"))
    assert league.uploads.count() == uploads.MOST_UPLOADS
    assert LeagueAPI(league, can_write=False).get("uploads/").status_code == 403
    league.uploads.update(created_at=timezone.now() - timedelta(days=2))
    settle()
    assert not league.uploads.exists()
