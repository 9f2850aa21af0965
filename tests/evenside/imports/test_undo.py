"""Undoing an import takes back what it did, and nothing that another import or an organizer did."""

from itertools import permutations

import pytest

from evenside.tidying.aliases import add_alias
from evenside.transfer import importing
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from league.queries.leagues import find_mode
from league.services.players import update_player
from league.services.roster import add_roster
from league.sheets.roster import read_roster
from tests.evenside.imports.helpers import bring, dated, history, names, ratings, sheet
from tests.support.leagues import ACTOR, play, settle

GAMES = ["Ana,Bo", "Cy,Di", "Eli,Ana", "Fay,Bo", "Gus,Cy"]
ROWS = [f"2025-03-0{day},{game}" for day, game in enumerate(GAMES, 1)]


def batches(league):
    return list(league.imports.filter(is_staged=False).order_by("id"))


def roster(league, text):
    add_roster(league, ACTOR, read_roster(text.encode()).entries)
    return batches(league)[-1]


def test_a_wrong_merge_goes_with_its_import(league, mode, players):
    add_alias(players["Ana"], ACTOR, "Annie")
    file = dated("2025-03-01,Anna,Bo")
    bring(mode, file, merges={"Anna": "Ana"})
    importing.undo(*batches(league), ACTOR)
    assert [alias.name for alias in league.aliases.all()] == ["Annie"]
    bring(mode, file)
    assert history(mode) == ["Anna,Bo"]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_game_stays_while_any_import_has_it(league, mode, order):
    files = [{0, 1, 2}, {1, 2, 3}, {0, 2, 3, 4}]
    for file in files:
        bring(mode, dated(*(ROWS[row] for row in sorted(file))))
    imported = batches(league)
    for undone in order:
        importing.undo(imported[undone], ACTOR)
        settle()
        files[undone] = set()
        left = [GAMES[row] for row in sorted(set().union(*files))]
        assert history(mode) == left
        assert names(league) == sorted({name for game in left for name in game.split(",")})


def test_a_file_with_nothing_new_keeps_its_games_but_the_same_file_is_one_import(league, mode):
    for rows in (ROWS, ROWS, ROWS[:2]):
        bring(mode, dated(*rows))
    whole, part = batches(league)
    said = importing.undo_summary(whole, importing.undo(whole, ACTOR))
    assert said == "Took out 3 games and 3 players from sheet.csv. Kept 2 games that another import also has."
    importing.undo(part, ACTOR)
    assert (history(mode), names(league)) == ([], [])


def test_an_undated_sheet_is_still_known_after_its_first_import_is_undone(league, mode):
    for size in (3, 4, 5):
        bring(mode, sheet(*GAMES[:size]))
    importing.undo(batches(league)[0], ACTOR)
    settle()
    assert bring(mode, sheet(*GAMES, "Di,Ana")) == 1


def test_a_correction_stays_while_a_newer_import_has_it_even_in_an_archive(league, mode):
    play(mode, "Zed", "Yan")
    mended = [ROWS[0].replace("Ana,Bo", "Bo,Ana"), *ROWS[1:]]
    for rows in (ROWS[:3], mended[:4], mended):
        bring(mode, dated(*rows))
    with archive_of(league) as file:
        copy = restore_league(ACTOR, read_archive(file.read()), "copy")
    _, second, third = batches(copy)
    importing.undo(second, ACTOR)
    assert history(find_mode(copy)) == ["Bo,Ana", *GAMES[1:], "Zed,Yan"]
    importing.undo(third, ACTOR)
    assert history(find_mode(copy)) == [*GAMES[:3], "Zed,Yan"]


def test_a_name_given_to_a_new_person_goes_back(league, mode):
    bring(mode, dated("2025-03-01,Tom,Bo"))
    update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")
    bring(mode, dated("2025-03-01,Tom,Bo", "2025-04-01,Tom,Bo"), new_people=["tom"])
    assert (history(mode), league.aliases.count()) == (["Tom Baker,Bo", "Tom,Bo"], 0)
    importing.undo(batches(league)[-1], ACTOR)
    assert names(league) == ["Bo", "Tom Baker"]
    assert list(league.aliases.values_list("name", "is_former")) == [("Tom", True)]


def test_a_roster_is_undone_with_the_details_that_it_gave(league, mode):
    play(mode, "Ana", "Bo")
    update_player(league.players.get(name="Ana"), ACTOR, discord_id="111111111111111111")
    before = ratings(mode)
    batch = roster(league, "Ana, expert, 222222222222222222\nBo, weak\nCy, strong, 333333333333333333\nDi\n")
    assert ratings(mode) != before
    assert importing.undo(batch, ACTOR).players_removed == 2
    assert ratings(mode) == before
    assert list(league.players.values_list("discord_id", "first_guess")) == [
        ("111111111111111111", None),
        ("", None),
    ]
    roster(league, "Cy, strong, 333333333333333333\n")
    settle()
    assert names(league) == ["Ana", "Bo", "Cy"]


def test_undoing_a_roster_keeps_who_has_played_was_edited_or_is_in_a_newer_one(league, mode):
    first = roster(league, "Ana\nBo\nCy, strong\nDi, weak\nEli\n")
    second = roster(league, "Di, weak\nFay\n")
    play(mode, "Ana", "Bo")
    update_player(league.players.get(name="Cy"), ACTOR, first_guess=1.0)
    importing.undo(first, ACTOR)
    guesses = dict(league.players.values_list("name", "first_guess"))
    assert guesses == {"Ana": None, "Bo": None, "Cy": 1, "Di": -0.5, "Fay": None}
    importing.undo(second, ACTOR)
    assert names(league) == ["Ana", "Bo", "Cy"]


def test_names_pasted_on_the_players_page_are_listed_and_undone(api, owner_client, league):
    for _ in range(2):
        review = owner_client.post("/leagues/crew/players/add/", {"names": "Ana\nBo"}).context["pasted"]
        owner_client.post("/leagues/crew/players/add/", {"names": "Ana\nBo", "reviewed": review.stamp})
    (batch,) = api.get("imports/").json()["results"]
    assert (batch["is_roster"], batch["new_players"], batch["games"]) == (True, 2, 0)
    page = owner_client.post(f"/leagues/crew/import/{batch['id']}/undo/", follow=True)
    assert "Took out 2 players from Pasted names." in page.text
    assert names(league) == []
    again = owner_client.post(f"/leagues/crew/import/{batch['id']}/undo/", follow=True)
    assert "undone already" in again.text
