from datetime import date, timedelta

import pytest
from django.db.models import F

from evenside.tidying.merging import merge_players
from league.errors import NotAllowed
from league.services.games import edit_game, restore_game, void_game
from league.services.players import create_player, update_player
from league.services.seasons import create_season
from league.work.kept import history_version
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness import tasks
from matchmaking.fairness.records import read_records
from matchmaking.fairness.reports import FAIRNESS, history_report, simulation_report, unpacked
from matchmaking.fairness.scope import find_scope
from matchmaking.lobbies.results import record_result
from matchmaking.models import Lobby, Ticket
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.queues.tasks import run_queue
from matchmaking.rounds.publishing import publish_round
from ratings.queries.ladders import official_ladder
from ratings.services.catch_up import catch_up
from ratings.services.configuration import track_system, update_rating_settings
from tests.support.leagues import ACTOR, NAMES, add_history, play, result, settle
from tests.support.lobbies import create_lobby
from tests.support.rounds import crowd, draft


def ask(mode, is_member=True, **scope):
    return history_report(FAIRNESS, find_scope(mode, **scope), is_member=is_member)


def finished(mode, **scope):
    settle()
    ask(mode, **scope)
    settle()
    return ask(mode, **scope).result


def records(mode):
    settle()
    return read_records(official_ladder(mode), [game.pk for game in find_scope(mode).games])


def test_a_lobbys_odds_stand_until_the_games_teams_are_changed(mode):
    add_history(mode, 10)
    lobby = create_lobby(mode, ACTOR, NAMES[:5], equal=True)
    game = record_result(lobby, ACTOR, ranks=[1, 2])
    Lobby.objects.update(chances=[0.123, 0.877], best_chances=[0.4, 0.6])
    play(mode, "Ana", "Bo")
    imported, *_, balanced, typed = records(mode)
    assert [each.origin for each in (imported, balanced, typed)] == ["imported", "balanced", "recorded"]
    assert (balanced.chances, balanced.best_chances) == ([0.123, 0.877], [0.4, 0.6])
    assert balanced.bench == [lobby.turn.bench.get().player_id]

    edit_game(game, ACTOR, result("Ana Bo Cy", "Di Eli"))
    edited = records(mode)[-2]
    assert (edited.origin, edited.bench, edited.best_chances) == ("edited", [], ())
    assert edited.chances == game.ratings.get(ladder__is_official=True).chances


def test_a_rounds_games_and_bench_are_counted_once(league, mode, owner_client):
    round = draft(mode, crowd(league, 9))
    publish_round(round, ACTOR)
    for lobby in mode.lobbies.all():
        record_result(lobby, ACTOR, ranks=[1, 2])
    report = finished(mode)
    assert [(each["round_id"], each["games"]) for each in report["rounds"]] == [(round.pk, 2)]
    assert [row["player"] for row in report["players"] for _ in range(row["benched"])] == [
        round.entries.get(lobby=None).player_id
    ]
    assert "How fair was each round?" in owner_client.get("/leagues/crew/fairness/").text


def test_time_in_a_queue_counts_towards_its_game(mode, players, owner_client):
    queue = queues.create_queue(mode, ACTOR, "Duels", team_size=1, ready_seconds=0)
    for name in ("Ana", "Bo"):
        tickets.join(queue, ACTOR, players[name])
    run_queue(queue.pk)
    Ticket.objects.filter(player=players["Ana"]).update(joined_at=F("ended_at") - timedelta(minutes=7))
    record_result(mode.lobbies.get(), ACTOR, ranks=[1, 2])
    [ana] = [row for row in finished(mode)["players"] if row["player"] == players["Ana"].pk]
    assert (ana["waits"], ana["seconds_waited"]) == (1, 420)
    assert "7.0 a game" in owner_client.get(f"/leagues/crew/fairness/players/{ana['player']}/").text


def test_the_version_follows_the_history_and_nothing_else(league, mode, players):
    update_rating_settings(mode, ACTOR, official_system="elo")
    add_history(mode, 6)
    game = play(mode, "Ana", "Zed", scores=[3, 1])

    def version():
        settle()
        return history_version(league)

    seen = [version()]
    update_player(players["Bo"], ACTOR, name="Bob")
    twin = create_player(league, ACTOR, "Twin")
    create_lobby(mode, ACTOR, ["Ana", "Cy"])
    queues.create_queue(mode, ACTOR, name="Duel")
    assert version() == seen[0]
    for change in (
        lambda: edit_game(game, ACTOR, result("Ana", "Zed", scores=[9, 1])),
        lambda: merge_players(league.players.get(name="Zed"), twin, ACTOR),
        lambda: update_player(players["Cy"], ACTOR, first_guess=1),
        lambda: track_system(mode, ACTOR, "elo", {"k": 10}),
        lambda: update_rating_settings(mode, ACTOR, official_system="trueskill"),
        lambda: void_game(game, ACTOR),
    ):
        change()
        assert version() not in seen
        seen.append(version())


def test_the_last_report_stands_in_until_ratings_and_then_the_job_have_caught_up(league, mode):
    add_history(mode, 5)
    finished(mode)
    play(mode, "Ana", "Bo")
    waiting = ask(mode)
    assert (waiting.job, waiting.is_waiting, waiting.result["summary"]["games"]) == (None, True, 5)
    catch_up(league.pk)
    working = ask(mode)
    assert (working.job.is_waiting, working.result["summary"]["games"]) == (True, 5)
    settle()
    assert (ask(mode).up_to_date, ask(mode).result["summary"]["games"], league.jobs.count()) == (True, 6, 1)


def test_a_change_that_is_undone_does_not_leave_its_report_behind(league, mode):
    add_history(mode, 5)
    ask(mode)
    game = void_game(mode.games.first(), ACTOR)
    settle()
    restore_game(game, ACTOR)
    assert finished(mode)["summary"]["games"] == 5


def test_seasons_and_dates_choose_the_games(league, mode):
    for day in (1, 10, 20, 30):
        play(mode, "Ana", "Bo", played_at=date(2025, 3, day))
    play(mode, "Ana", "Bo", played_at=date(2025, 3, 11), rated=False)
    days = {"starts_on": date(2025, 3, 10), "ends_on": date(2025, 3, 20)}
    season = create_season(league, ACTOR, name="Mid", **days).pk

    def played(**scope):
        return [int(game["played_at"][-2:]) for game in finished(mode, **scope)["games"]]

    assert played(season=season) == [10, 20]
    assert played(since=date(2025, 3, 20)) == [20, 30]
    assert played(season=season, until=date(2025, 3, 19)) == [10]


def test_visitors_start_one_job_at_a_time_and_only_standard_ones(league, mode):
    seasons = [
        create_season(league, ACTOR, name=str(year), starts_on=date(year, 1, 1), ends_on=date(year, 2, 1))
        for year in (2020, 2021, 2022)
    ]
    settle()
    assert [ask(mode, False, season=each.pk).job is not None for each in seasons] == [True, False, False]
    with pytest.raises(NotAllowed):
        ask(mode, False, since=date(2020, 1, 5))
    with pytest.raises(NotAllowed):
        simulation_report(mode, None, Scenario(seed=1), is_member=False)
    started = [ask(mode, since=date(2020, 1, day)).job is not None for day in (5, 6, 7)]
    assert started == [True, True, False]
    settle()
    assert ask(mode, False, since=date(2020, 1, 5)).up_to_date


def test_only_so_many_reports_are_kept(league, mode, monkeypatch):
    monkeypatch.setattr("league.work.kept.MOST_KEPT", 3)
    for day in range(1, 6):
        finished(mode, since=date(2020, 1, day))
    assert sorted(job.params["since"][-1] for job in league.jobs.all()) == ["3", "4", "5"]


def test_a_long_history_is_cut_for_the_page_and_whole_in_the_download(mode, monkeypatch, owner_client):
    monkeypatch.setattr(tasks, "MOST_ROWS", 3)
    monkeypatch.setattr(tasks, "MOST_GAMES", 10)
    add_history(mode, 12)
    report = finished(mode)
    ids = [game.pk for game in find_scope(mode).games]
    assert [game["id"] for game in report["games"]] == ids[-3:]
    assert [game["id"] for game in unpacked(report["every"]["games"])] == ids[-10:]
    assert "Only the latest 10 games" in owner_client.get("/leagues/crew/fairness/").text
    last = unpacked(report["every"]["players"])[-1]["player"]
    assert "Had the weaker side" in owner_client.get(f"/leagues/crew/fairness/players/{last}/").text
