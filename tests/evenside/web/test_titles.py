"""A league whose modes are titles, as for board games."""

import pytest

from league.models import Game, League, Mode
from league.services.leagues import create_mode, update_mode
from ratings.queries.table_rules import rules_of
from ratings.services.table_rules import set_table_rules
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, play, settle

HOME = "/leagues/crew/"
RULES = {"rank_by": "points", "min_games": 1, "win_points": 3, "draw_points": 1, "loss_points": 0}


@pytest.fixture
def azul(league, mode, players):
    League.objects.update(has_titles=True)
    update_mode(mode, ACTOR, scoring=Mode.Scoring.PLACES)
    return create_mode(league, ACTOR, "Azul", scoring=Mode.Scoring.PLACES)


def test_in_a_new_title_the_low_score_may_win(owner_client, azul):
    typed = {"submission": "once", "rated": "on", "new_title": "Hearts", "low_score_wins": "on"}
    for row, (name, score) in enumerate([("Ana", 50), ("Bo", 20), ("Cy", 101)]):
        typed |= {f"player-{row}": name, f"score-{row}": score}
    owner_client.post(f"{HOME}games/new/", typed)
    assert [team.rank for team in Game.objects.get(mode__name="Hearts").teams.all()] == [2, 1, 3]


def test_rules_for_every_title_are_offered_only_while_none_has_its_own(owner_client, mode, azul):
    def is_offered(query=""):
        return owner_client.get(f"{HOME}settings/table/{query}").context["form"]["for_every_title"].value()

    play(azul, "Ana", "Bo", "Cy")
    assert (is_offered(), is_offered("?mode=azul")) == (True, False)
    owner_client.post(f"{HOME}settings/table/", RULES | {"place_points": "10, 5", "for_every_title": "on"})
    assert rules_of(mode).place_points == rules_of(azul).place_points == [10, 5]
    assert "the places earn 10 and 5" in owner_client.get(f"{HOME}table/").text

    assert is_offered()
    set_table_rules(azul, ACTOR, min_games=7)
    assert not is_offered()
    assert "the places earn 10 and 5" in owner_client.get(f"{HOME}table/").text

    set_table_rules(azul, ACTOR, place_points=[2, 1])
    assert not is_offered()
    assert "the places earn" not in owner_client.get(f"{HOME}table/").text


def test_a_players_page_is_of_all_titles_and_leads_to_each(owner_client, mode, azul, players):
    play(azul, "Ana", "Bo")
    play(azul, "Cy", "Ana")
    play(mode, "Ana", "Bo")
    play(mode, "Cy", "Bo")
    settle()
    address = f"{HOME}players/{players['Ana'].pk}/"
    page = owner_client.get(address)
    row = page.context["row"]
    assert (row.totals.points, row.place, len(page.context["games"])) == (6, 1, 3)
    assert page.context["modes"] == [(azul, 2), (mode, 1)]
    assert f"{address}?mode=azul" in page.text
    assert len(owner_client.get(f"{address}?mode={mode.slug}").context["games"]) == 1


def test_a_players_games_show_their_own_place_however_low(owner_client, azul, players):
    play(azul, "Ana", "Fay", "Eli", "Di", "Bo")
    marks = ["<mark>Bo</mark>", "5th", "3rd", "and 2 more"]

    def shown(query):
        text = owner_client.get(f"{HOME}games/?{query}").text
        return [mark for mark in marks if mark in text]

    assert shown(f"player={players['Bo'].pk}") == ["<mark>Bo</mark>", "5th", "and 2 more"]
    assert shown("") == ["3rd", "and 2 more"]


def test_a_player_who_records_a_game_comes_home_to_all_titles(league, azul, players):
    League.objects.update(players_record=True)
    typed = {"title": "azul", "player-0": "Ana", "score-0": 9, "player-1": "Bo", "score-1": 4}
    assert client_of(league, players["Ana"]).post(f"{HOME}record/", typed).url == HOME
