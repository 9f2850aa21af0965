import random
from datetime import timedelta

import pytest

from evenside.tidying.merging import merge_players
from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Role
from league.services.games import edit_game, restore_game, void_game
from league.services.players import delete_player
from matchmaking.cups import rulings
from matchmaking.cups.queries import CupState
from matchmaking.lobbies import changing, reports
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.results import cancel_lobby, record_result, undo_result
from matchmaking.models import Cup, Lobby
from matchmaking.nights.services import end_night
from matchmaking.nights.teams import play_again, reshuffle
from tests.support.courts import on_court
from tests.support.cups import game_of, open_games, places, sides_of, start, win
from tests.support.leagues import ACTOR, NAMES, result, settle
from tests.support.nights import begin, come_and_go
from tests.support.races import race

FOUR = NAMES[:4]


def asks(cup):
    return Cup.objects.get(pk=cup.pk).has_question


def test_a_knockout_with_a_third_place(mode):
    cup = start(mode, NAMES[:5], third_place=True, final_best_of=3)
    assert list(open_games(cup)) == ["Di v Eli", "Bo v Cy"]
    win(cup, "Eli", "Cy", "Ana")
    assert list(open_games(cup)) == ["Ana v Cy", "Eli v Bo"]
    win(cup, "Cy", "Ana", "Bo")
    assert places(cup) == {}
    win(cup, "Cy")
    assert places(cup) == {1: "Cy", 2: "Ana", 3: "Bo"}
    assert Cup.objects.get().ended_at and not open_games(cup) and mode.games.count() == 7


def test_a_drawn_tie_takes_another_game_or_an_organizers_word(mode):
    cup = start(mode, FOUR)
    win(cup, "Ana", "Bo", score=(1, 1))
    assert list(open_games(cup)) == ["Ana v Di", "Bo v Cy"]
    # Level on goals, and won on penalties.
    record_result(game_of(cup, "Di"), ACTOR, scores=[0, 0], ranks=[2, 1])
    rulings.award(cup, ACTOR, 2, 3)
    assert list(open_games(cup)) == ["Di v Cy"]
    rulings.award(cup, ACTOR, 2, None)
    assert list(open_games(cup)) == ["Bo v Cy"]
    with pytest.raises(Conflict, match="has been played"):
        rulings.award(cup, ACTOR, 1, 1)


def test_withdrawals_and_walkovers_make_no_games(mode):
    cup = start(mode, NAMES)
    win(cup, "Ana")
    rulings.set_withdrawn(cup, ACTOR, 1, True)
    rulings.set_withdrawn(cup, ACTOR, 4, True)
    rulings.award(cup, ACTOR, 3, 0)
    assert list(open_games(cup)) == ["Cy v Fay"]
    rulings.set_withdrawn(cup, ACTOR, 1, False)
    assert list(open_games(cup)) == ["Cy v Fay", "Ana v Eli"]
    win(cup, "Fay", "Eli", "Fay")
    assert places(cup) == {1: "Fay", 2: "Eli"} and mode.games.count() == 4
    with pytest.raises(Conflict, match="nothing left"):
        rulings.set_withdrawn(cup, ACTOR, 6, True)


def test_a_report_is_never_lost_to_a_withdrawal_or_a_walkover(mode, players):
    cup = start(mode, FOUR)
    lobby = game_of(cup, "Ana")
    reports.report(lobby, ACTOR, players["Di"], ranks=[2, 1])
    with pytest.raises(Conflict, match="reported"):
        rulings.award(cup, ACTOR, 1, 1)
    rulings.set_withdrawn(cup, ACTOR, 4, True)
    reports.confirm(lobby, ACTOR, players["Ana"])
    win(cup, "Bo")
    assert places(cup) == {1: "Bo"} and mode.games.count() == 2


def test_a_correction_moves_an_unplayed_tie(mode):
    cup = start(mode, FOUR)
    game = win(cup, "Bo", "Ana")
    dropped = game_of(cup, "Ana")
    # The editor may put the teams in any order.
    edit_game(game, ACTOR, result("Di", "Ana", scores=[2, 1]))
    assert list(open_games(cup)) == ["Di v Bo"] and not asks(cup)
    void_game(game, ACTOR)
    assert list(open_games(cup)) == ["Ana v Di"]
    restore_game(game, ACTOR)
    assert list(open_games(cup)) == ["Di v Bo"]
    dropped.refresh_from_db()
    assert dropped.takes_late_report and dropped.tie is None


def test_undo_takes_back_the_next_game_of_a_series_too(mode):
    cup = start(mode, NAMES[:2], best_of=3)
    first = win(cup, "Ana").lobby
    undo_result(first, ACTOR)
    assert list(open_games(cup).values()) == [first]
    last = win(cup, "Bo", "Bo").lobby
    assert places(cup)[1] == "Bo"
    undo_result(last, ACTOR)
    assert places(cup) == {} and Cup.objects.get().ended_at is None


@pytest.mark.parametrize("replay", [True, False])
def test_a_correction_asks_once_the_next_tie_is_played(mode, replay):
    cup = start(mode, NAMES)
    game = win(cup, "Bo", "Cy", "Di", "Ana")
    win(cup, "Ana", "Bo", "Ana")
    edit_game(game, ACTOR, result("Ana", "Hana", scores=[0, 1]))
    assert asks(cup) and places(cup) == {1: "Ana", 2: "Bo"} and not open_games(cup)
    with pytest.raises(Conflict, match="meanwhile"):
        rulings.answer(cup, ACTOR, replay=replay, seen="what was asked before")
    rulings.answer(cup, ACTOR, replay=replay, seen=rulings.question_mark(CupState(cup)))
    assert not asks(cup) and mode.games.confirmed().count() == 7
    assert (list(open_games(cup)), places(cup)) == (
        (["Hana v Di"], {}) if replay else ([], {1: "Ana", 2: "Bo"})
    )


def test_a_reported_tie_counts_as_played_and_mending_the_slip_ends_the_question(mode, players):
    cup = start(mode, FOUR)
    game = win(cup, "Bo", "Ana")
    reports.report(game_of(cup, "Ana"), ACTOR, players["Ana"], ranks=[1, 2])
    void_game(game, ACTOR)
    assert asks(cup) and list(open_games(cup)) == ["Ana v Di", "Ana v Bo"]
    restore_game(game, ACTOR)
    assert not asks(cup) and list(open_games(cup)) == ["Ana v Bo"]


def test_a_round_robin_goes_on_without_waiting_for_the_slowest(mode, players):
    cup = start(mode, NAMES[:6], kind="round_robin")
    one, two, slow = open_games(cup)
    win(cup, one.split(" v ")[0], two.split(" v ")[0])
    assert slow in open_games(cup) and len(open_games(cup)) == 2
    later = cup.ties.last()
    outsider = next(name for seed, name in enumerate(NAMES, 1) if seed not in (later.first, later.second))
    with pytest.raises(NotAllowed):
        rulings.move_tie(cup, Actor(outsider, Role.PLAYER, players[outsider]), later.number)
    rulings.move_tie(cup, Actor("Theirs", Role.PLAYER, players[NAMES[later.first - 1]]), later.number)
    assert later.lobbies.get().awaits_result


def test_dated_fixtures_open_on_their_days(mode, clock):
    first_day = mode.league.today() + timedelta(days=2)
    cup = start(mode, FOUR, kind="round_robin", twice=True, starts_on=first_day)
    assert sorted({tie.day for tie in cup.ties.all()}) == [first_day + timedelta(weeks=n) for n in range(6)]
    assert not open_games(cup)
    clock.shift(timedelta(days=2))
    settle("cups")
    assert len(open_games(cup)) == 2
    rulings.move_tie(cup, ACTOR, 1, first_day + timedelta(days=10))
    clock.shift(timedelta(days=7))
    settle("cups")
    # One that was put off holds up no other.
    assert [lobby.tie.number for lobby in open_games(cup).values()] == [2, 3, 4]


def test_a_waiting_game_keeps_nobody_from_other_games_and_takes_a_players_own_result(mode, players):
    cup = start(mode, FOUR)
    reshuffle(begin(mode, NAMES), ACTOR)
    start(mode, ["Ana", "Cy"], "Another")
    lobby = report_own_game(mode, ACTOR, None, result("Di", "Ana"))
    assert lobby.tie.cup == cup and not lobby.is_set_aside
    cancel_lobby(game_of(cup, "Bo"), ACTOR)
    win(cup, "Bo")
    assert list(open_games(cup)) == ["Di v Bo"]


def test_a_substitute_plays_for_the_entrant_and_nobody_changes_sides(mode, players):
    cup = start(mode, ["Ana Bo", "Cy Di"], best_of=3)
    lobby = game_of(cup, "Ana Bo")
    with pytest.raises(Conflict, match="stay as they are"):
        changing.set_teams(lobby, ACTOR, lineup_of(lobby)[::-1])
    changing.substitute(lobby, ACTOR, players["Bo"], players["Eli"], rebalance=True)
    assert sides_of(lobby) == ["Ana Eli", "Cy Di"] and not lobby.proposals
    win(cup, "Ana Eli", "Ana Bo")
    assert places(cup)[1] == "Ana & Bo"
    with pytest.raises(Conflict):
        play_again(lobby, ACTOR)


def test_its_games_take_the_nights_courts_as_they_come_free(mode):
    cup = start(mode, NAMES, courts=["Centre", "2"])
    night = mode.nights.get()
    assert {court: sides_of(lobby) for court, lobby in on_court(night).items()} == {
        "Centre": ["Ana", "Hana"],
        "Court 2": ["Di", "Eli"],
    }
    come_and_go(night, left=["Bo"])
    win(cup, "Di")
    settle("courts")
    assert sides_of(on_court(night)["Court 2"]) == ["Cy", "Fay"]
    end_night(night, ACTOR)
    settle()
    assert len(open_games(cup)) == 3 and not any(
        each.court or each.night for each in open_games(cup).values()
    )
    assert not mode.league.lobbies.live().exists()


def test_merging_and_removing_its_players(mode, players):
    cup = start(mode, FOUR)
    with pytest.raises(Conflict, match="is in Cup"):
        delete_player(players["Ana"], ACTOR)
    with pytest.raises(Conflict, match="as two entrants"):
        merge_players(players["Bo"], players["Ana"], ACTOR)
    win(cup, "Ana")
    merge_players(players["Ana"], players["Gus"], ACTOR)
    merge_players(players["Bo"], players["Hana"], ACTOR)
    rulings.set_withdrawn(cup, ACTOR, 3, True)
    merge_players(players["Cy"], players["Gus"], ACTOR)
    with pytest.raises(Conflict, match="is in Gus"):
        rulings.set_withdrawn(cup, ACTOR, 3, False)
    win(cup, "Gus")
    assert places(cup) == {1: "Gus", 2: "Hana"}


def test_deleting_it_keeps_its_games(mode):
    cup = start(mode, FOUR)
    win(cup, "Ana")
    rulings.delete_cup(cup, ACTOR)
    assert mode.games.confirmed().count() == 1 and not Lobby.objects.unfinished().exists()
    with pytest.raises(Refusal, match="deleted"):
        rulings.set_withdrawn(cup, ACTOR, 1, True)


def test_results_that_come_at_once_open_the_next_tie_once(transactional_db, mode):
    cup = start(mode, FOUR)
    lobbies = [Lobby.objects.get(pk=lobby.pk) for lobby in open_games(cup).values() for _ in range(2)]
    race(*(lambda lobby=lobby: record_result(lobby, ACTOR, ranks=[1, 2]) for lobby in lobbies))
    assert list(open_games(cup)) == ["Ana v Bo"] and Lobby.objects.count() == 3


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(["groups", "knockout", "round_robin", "groups"])))
def test_any_cup_comes_to_an_end(mode, seed, kind):
    rng, count = random.Random(seed), 4 if kind == "round_robin" else 6 + seed % 2
    cup = start(mode, NAMES[:count], kind=kind, third_place=kind != "round_robin")
    for step in range(200):
        if not (waiting := list(open_games(cup).values())):
            break
        lobby, games = rng.choice(waiting), list(mode.games.confirmed())
        match rng.choice("ppppppeeeevaw") if step < 35 and games else "p":
            case "p":
                record_result(lobby, ACTOR, ranks=rng.choice([[1, 2], [2, 1], [1, 1]]))
            case "e":
                game = rng.choice(games)
                edit_game(game, ACTOR, result(*rng.sample(sides_of(game.lobby), 2)))
            case "v":
                void_game(rng.choice(games), ACTOR)
            case "a":
                rulings.award(cup, ACTOR, lobby.tie.number, rng.choice([0, lobby.tie.first]))
            case "w":
                rulings.set_withdrawn(cup, ACTOR, lobby.tie.second, True)
        if asks(cup):
            rulings.answer(cup, ACTOR, replay=rng.random() < 0.4)
        cup.refresh_from_db()
        state = CupState(cup)
        assert not (cup.has_question or state.progress.questions)
        for each in open_games(cup).values():
            assert lineup_of(each) == [state.players(each.tie.first), state.players(each.tie.second)]
            assert each.tie.number not in state.progress.verdicts and len(state.unfinished[each.tie_id]) == 1
    assert cup.ended_at
