"""What a sheet leaves open is asked, and can be answered, at every door."""

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from league.services.players import create_player, update_player
from league.sheets.choices import OPTIONS
from tests.evenside.imports.helpers import bring, choose, confirm, history, preview, sheet, upload
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR

MISLEADING = (
    "Winner,Loser,Kuka,Ketä,Erät\nAna,Ana,Ana,Bo,2-0\nBo,Bo,Bo,Cy,1-2\nCy,Cy,Cy,Ana,2-1\nAna,Cy,Ana,Cy,0-2\n"
)
DIARY = "Opponent,Result\nBo,Win\nCy,Loss\n"


def test_the_api_asks_plainly_and_remembers_the_answers(api, mode):
    uploaded = upload(api, MISLEADING)
    shown = uploaded["preview"]
    assert [each["choice"] for each in shown["questions"]] == ["layout", "players_in", "result_in"]
    assert (shown["may_skip"], shown["first_rows"][0]) == (False, ["Ana", "Ana", "Ana", "Bo", "2-0"])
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


def test_an_answer_is_not_used_again_after_an_undo_or_without_headings(api, mode):
    for text in ("Ana,Bo\nCy,Ana\n", "Player 1,Player 2\nDi,Ed\nFlo,Di\n"):
        uploaded = upload(api, text)
        choose(api, uploaded, winner="last")
        confirm(api, uploaded)
    assert upload(api, "Gus,Hal\nIda,Gus\n")["status"] == "not_ready"
    assert upload(api, text)["status"] == "ready"
    api.delete(f"imports/{mode.imports.latest('id').pk}/")
    assert upload(api, text)["status"] == "not_ready"


def test_the_same_fixtures_with_one_upset_may_be_another_week(mode):
    week = ["Ana,Bo", "Cy,Di", "Ana,Cy", "Bo,Di", "Ana,Di", "Bo,Cy"]
    bring(mode, sheet(*week))
    week[2] = "Cy,Ana"
    assert [each["choice"] for each in preview(mode, sheet(*week))["questions"]] == ["doubtful_rows"]
    assert preview(mode, sheet(*week), doubtful_rows="correct")["to_correct"] == 1
    assert bring(mode, sheet(*week), doubtful_rows="add") == 6


def test_a_corrected_row_stays_with_the_player_who_had_its_name(league, mode):
    rows = ["2025-03-01,Cy,Tom,6-3", "2025-03-02,Cy,Bo,6-1", "2025-03-03,Bo,Cy,6-2"]
    header = "Date,Winner,Loser,Score"
    bring(mode, sheet(*rows, header=header))
    update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")
    create_player(league, ACTOR, "Tom")
    (correction,) = preview(mode, sheet("2025-03-01,Cy,Tom,6-4", *rows[1:], header=header))["corrections"]
    assert correction["changes"][0]["after"] == "Cy beat Tom Baker 6–4"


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
