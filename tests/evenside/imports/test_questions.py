"""What a sheet leaves open is asked, and can be answered, at every door."""

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from league.sheets.choices import OPTIONS
from tests.evenside.imports.helpers import choose, confirm, history, upload
from tests.support.browser import fits_the_screen

MISLEADING = (
    "Winner,Loser,Kuka,Ketä,Erät\nAna,Ana,Ana,Bo,2-0\nBo,Bo,Bo,Cy,1-2\nCy,Cy,Cy,Ana,2-1\nAna,Cy,Ana,Cy,0-2\n"
)
DIARY = "Opponent,Result\nBo,Win\nCy,Loss\n"


def test_the_api_asks_plainly_and_remembers_the_answers(api, mode):
    uploaded = upload(api, MISLEADING)
    preview = uploaded["preview"]
    assert [each["choice"] for each in preview["questions"]] == ["layout", "players_in", "result_in"]
    assert (preview["may_skip"], preview["first_rows"][0]) == (False, ["Ana", "Ana", "Ana", "Bo", "2-0"])
    assert choose(api, uploaded, skip_bad_rows=True).json()["status"] == "not_ready"
    assert choose(api, uploaded, players_in="c;d").status_code == 400
    assert choose(api, uploaded, players_in="C,D", result_in="E").json()["status"] == "ready"
    confirm(api, uploaded)
    assert len(history(mode)) == 4
    assert upload(api, MISLEADING)["preview"]["already_there"] == 4


def test_the_next_diary_may_be_somebody_elses(api, mode):
    uploaded = upload(api, DIARY)
    assert choose(api, uploaded, kept_by="Ana").json()["preview"]["new_players"] == ["Ana", "Bo", "Cy"]
    confirm(api, uploaded)
    assert [each["choice"] for each in upload(api, DIARY)["preview"]["questions"]] == ["kept_by"]


def test_the_command_names_its_options_and_does_not_offer_to_skip(league, mode, tmp_path):
    (path := tmp_path / "games.csv").write_text(MISLEADING, "utf-8")
    with pytest.raises(CommandError, match="--players-in") as caught:
        call_command("import_games", str(path), "--league", league.slug, "--skip-bad-rows")
    assert "skip" not in str(caught.value)
    call_command(
        "import_games", str(path), "--league", league.slug, "--players-in", "c,d", "--result-in", "e"
    )
    assert len(history(mode)) == 4


def test_the_page_has_a_field_for_every_choice(client, owner, league):
    client.force_login(owner)
    address = client.post("/leagues/crew/import/", {"text": DIARY, "kind": "games"}).url
    assert set(OPTIONS) <= set(client.get(address).context["form"].fields)


def test_a_misread_sheet_is_put_right_on_a_phone(phone_of, owner, mode):
    page = phone_of(owner, "import/")
    page.get_by_label("Or paste cells").fill(MISLEADING)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("region", name="The first rows")).to_contain_text("2-0")
    expect(page.get_by_label("Leave these rows out")).to_have_count(0)
    assert fits_the_screen(page)
    page.get_by_label("A whole game").check()
    for question, columns in (("Who played?", ("Kuka", "Ketä")), ("Who won?", ("Erät",))):
        for column in columns:
            page.get_by_role("group", name=question).get_by_label(column).check()
    expect(page.locator(".dock")).to_contain_text("4 new games")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator(".note.success")).to_have_text("Imported 4 games and 3 new players.")
