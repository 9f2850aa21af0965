"""An import shows all at once or not at all, and can be taken out again."""

import pytest

from evenside.tidying.aliases import add_alias
from evenside.transfer import importing
from league.errors import Conflict, Refusal
from league.models import Game, Participation, Player
from league.services import imports
from league.services.players import create_player
from tests.evenside.imports.helpers import bring, dated, history, names, ratings, sheet
from tests.support.leagues import ACTOR, add_history, play, random_results, settle
from tests.support.lobbies import create_lobby


def interrupted(mode, meanwhile):
    def progress(share):
        if share == 1:
            meanwhile()

    imports.import_games(mode, ACTOR, random_results(6), name="big.csv", progress=progress)


def test_an_interrupted_import_shows_nothing_and_is_swept_away(league, mode):
    def die():
        assert (names(league), history(mode)) == ([], [])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted(mode, die)
    assert Game.objects.count() == 6
    assert bring(mode, sheet("Ana,Bo")) == 1
    assert set(ratings(mode)) == {"Ana", "Bo"}
    assert (Game.objects.count(), Participation.objects.count(), Player.with_staged.count()) == (1, 2, 2)


def test_a_name_taken_meanwhile_stores_nothing(league, mode):
    with pytest.raises(Conflict, match="Ana joined"):
        interrupted(mode, lambda: create_player(league, ACTOR, "Ana"))
    assert (names(league), history(mode)) == (["Ana"], [])


def test_one_import_at_a_time(mode):
    with pytest.raises(Conflict, match="is running"):
        interrupted(mode, lambda: bring(mode, sheet("Ana,Bo")))


def test_undo_gives_the_old_ratings_back_and_the_file_can_come_again(league, mode):
    add_history(mode, 12)
    before, file = ratings(mode), dated("2024-01-01,Ana,Zed", "2025-06-01,Yan,Bo")
    bring(mode, file)
    assert ratings(mode) != before
    batch = league.imports.first()
    assert importing.undo(batch, ACTOR).games == 2
    with pytest.raises(Conflict):
        importing.undo(batch, ACTOR)
    assert ratings(mode) == before
    assert league.imports.count() == 1
    assert bring(mode, file) == 2


def test_undo_keeps_players_who_are_needed(league, mode):
    bring(mode, sheet("Ana,Bo", "Cy,Di", "Eli,Fay"))
    play(mode, "Ana", "Zed")
    create_lobby(mode, ACTOR, ["Cy", "Zed"])
    importing.undo(league.imports.get(), ACTOR)
    assert bring(mode, sheet("Bo,Zed")) == 1
    settle()
    assert names(league) == ["Ana", "Bo", "Cy", "Zed"]


def test_what_only_the_league_can_see_is_a_problem_on_its_line(mode, players):
    add_alias(players["Ana"], ACTOR, "Annie")
    file = sheet("Ana,Annie", "id:5,Bo", "Annie,Bo")
    with pytest.raises(Refusal, match=r"Line 2: Ana and Annie are the same.*\nLine 3: “id:5”"):
        bring(mode, file)
    assert bring(mode, file, skip_bad_rows=True) == 1
    assert history(mode) == ["Ana,Bo"]
