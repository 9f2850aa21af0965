"""Stored ratings against the `trueskill` package and against replays from scratch."""

from datetime import timedelta

import pytest
import trueskill

from league.models import Lease
from league.queries.games import all_results
from league.services.games import edit_game, void_game
from league.services.leagues import create_mode
from league.services.players import create_player, update_player
from ratings.models import PendingChange
from ratings.queries.ladders import official_ladder
from ratings.queries.leaderboard import leaderboard, replayed_leaderboard
from ratings.replay import Replay
from ratings.services import checkpoints, storage
from ratings.services.catch_up import catch_up
from ratings.services.checkpoints import SPACING, worth_keeping
from ratings.services.configuration import track_system, untrack_system, update_rating_settings
from ratings.systems.registry import SYSTEMS
from tests.support.leagues import ACTOR, START, add_history, play, result, settle


def stored(mode, ladder=None):
    return [row.as_data() for row in leaderboard(mode, ladder).rows]


def replayed(mode, system):
    return [row.as_data() for row in replayed_leaderboard(mode, system).rows]


def use(mode, system, settings=None):
    track_system(mode, ACTOR, system, settings)
    update_rating_settings(mode, ACTOR, official_system=system)
    settle()
    if system != "joint":
        untrack_system(mode, ACTOR, "joint")


@pytest.fixture
def games_played(monkeypatch):
    played, play_one = [], Replay.play
    monkeypatch.setattr(
        Replay, "play", lambda self, game, teams: played.append(game) or play_one(self, game, teams)
    )
    return played


def test_ratings_after_edits_are_those_of_the_trueskill_package(league, mode):
    use(mode, "trueskill")
    add_history(league, 60)
    games = list(mode.games.all())
    void_game(games[30], ACTOR)
    edit_game(games[5], ACTOR, result("Ana", "Bo Cy", "Di", played_at=START - timedelta(days=1)))
    settle()
    play(mode, "Ana Bo", "Gus Hana")
    settle()

    package, ratings = trueskill.TrueSkill(), {}
    for game in all_results(mode):
        groups = [
            {name: ratings.get(name, package.create_rating()) for name in team.players} for team in game.teams
        ]
        for group in package.rate(groups, [team.rank for team in game.teams]):
            ratings |= group
    for row in leaderboard(mode).rows:
        assert (row.mean, row.uncertainty) == pytest.approx(tuple(ratings[row.name]), abs=1e-3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_games_one_at_a_time_and_an_edit_give_a_replays_ratings(league, mode, system):
    use(mode, system)
    create_player(league, ACTOR, "Newcomer", first_guess=1)
    add_history(league, SPACING - 2)
    for teams in (("Ana Bo", "Cy Di"), ("Newcomer", "Eli"), ("Fay", "Gus", "Ana"), ("Bo", "Hana")):
        game = play(mode, *teams)
        settle()
    assert stored(mode) == replayed(mode, system)
    edit_game(game, ACTOR, result("Hana", "Bo"))
    settle()
    assert stored(mode) == replayed(mode, system)


def test_a_new_game_costs_one_update_and_a_recent_edit_starts_from_a_checkpoint(league, mode, games_played):
    use(mode, "elo")
    add_history(league, 620)
    games_played.clear()
    game = play(mode, "Ana", "Bo")
    settle()
    assert games_played == [game]
    games_played.clear()
    void_game(mode.games.all()[10], ACTOR)
    settle()
    assert len(games_played) == 20
    assert stored(mode) == replayed(mode, "elo")
    assert official_ladder(mode).rated_games.count() == 620


def test_checkpoints_are_few_yet_never_far_behind_an_edit():
    total = 100_037
    kept = [games for games in range(total + 1) if worth_keeping(games, total)]
    assert len(kept) <= 12
    for back in (1, 50, 700, 9000):
        assert total - max(games for games in kept if games < total - back) <= 4 * back + 2 * SPACING


def test_a_large_league_takes_fewer_checkpoints_and_each_holds_everyone(league, mode, monkeypatch):
    use(mode, "elo")
    monkeypatch.setattr(checkpoints, "SPACING", 2)
    add_history(league, 1)
    for number in range(10):
        create_player(league, ACTOR, f"Reserve{number}")
    spacing = checkpoints.spacing_for(league.players.count())
    assert spacing > 2
    for _ in range(spacing):
        game = play(mode, "Reserve0", "Reserve1")
        settle()
    assert [checkpoint.games for checkpoint in official_ladder(mode).checkpoints.all()] == [spacing]
    void_game(game, ACTOR)
    settle()
    assert stored(mode) == replayed(mode, "elo")


def test_the_leaderboard_does_not_wait_for_a_system_that_is_only_tracked(league, mode):
    add_history(league, 10)
    elo = track_system(mode, ACTOR, "elo")
    assert (leaderboard(mode).up_to_date, leaderboard(mode, elo).up_to_date) == (True, False)


def test_the_old_ratings_stay_up_until_the_new_system_is_ready(league, mode):
    add_history(league, 10)
    before = stored(mode)
    update_rating_settings(mode, ACTOR, official_system="elo")
    board = leaderboard(mode)
    assert (board.system, board.up_to_date, stored(mode)) == ("joint", False, before)
    settle()
    assert (leaderboard(mode).system, stored(mode)) == ("elo", replayed(mode, "elo"))


def test_a_crash_in_mid_replay_publishes_nothing_and_is_mended(league, mode, monkeypatch):
    use(mode, "elo")
    add_history(league, 5)
    before = stored(mode)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "save_players", lambda *args, **kwargs: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            add_history(league, 600, start=START + timedelta(days=1))
    assert stored(mode) == before
    void_game(mode.games.all()[500], ACTOR)
    Lease.objects.all().delete()
    settle()
    assert stored(mode) == replayed(mode, "elo")
    assert official_ladder(mode).rated_games.count() == 604


def test_an_edit_during_a_replay_is_not_lost(league, mode):
    use(mode, "elo")
    add_history(league, 600)
    first, second = mode.games.order_by("id")[:2]
    void_game(first, ACTOR)
    catch_up(league.pk, lambda share: void_game(second, ACTOR))
    assert stored(mode) == replayed(mode, "elo")
    assert sum(row["games"] for row in stored(mode)) == 598 * 4


def test_a_worker_that_was_replaced_writes_nothing(league, mode):
    play(mode, "Ana", "Bo")

    def take_over(share):
        Lease.objects.update(holder="another")

    catch_up(league.pk, take_over)
    assert PendingChange.objects.exists()
    assert not official_ladder(mode).ratings.exists()


def test_a_first_guess_sets_the_start_and_changing_it_replays(league, mode):
    use(mode, "trueskill")
    ana = create_player(league, ACTOR, "Ana", first_guess=0.5)
    assert leaderboard(mode).rows[0].mean == pytest.approx(25 + 25 / 6)
    game = play(mode, "Ana", "Bo")
    settle()
    update_player(ana, ACTOR, first_guess=-1)
    settle()
    assert game.ratings.get(ladder__is_official=True).changes[ana.pk].mean_before == pytest.approx(
        25 - 25 / 3
    )


@pytest.mark.parametrize("system", ["trueskill", "joint"])
def test_a_child_mode_starts_from_the_parents_rating_at_that_time(league, mode, players, system):
    child = create_mode(league, ACTOR, "Duel")
    use(mode, system)
    use(child, system)
    update_rating_settings(child, ACTOR, parent=mode)
    earlier = play(mode, "Ana", "Bo", played_at=START)
    duel = play(child, "Ana", "Cy", played_at=START + timedelta(days=1))
    play(mode, "Ana", "Bo", played_at=START + timedelta(days=2))
    for teams in (("Bo", "Ana"), ("Ana", "Bo")):
        settle()
        then, start = (
            game.ratings.get(ladder__is_official=True).changes[players["Ana"].pk] for game in (earlier, duel)
        )
        assert start.mean_before == pytest.approx(then.mean)
        edit_game(earlier, ACTOR, result(*teams))
        assert not leaderboard(child).up_to_date
