"""A report that is marked up to date equals one worked out afresh."""

import json
import random
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from evenside.tidying.merging import merge_players
from league.errors import Refusal
from league.models import Job
from league.services import games, players, seasons
from league.services.leagues import create_mode
from matchmaking.fairness import tasks
from matchmaking.fairness.reports import FAIRNESS, NETWORK, history_report
from matchmaking.fairness.scope import Scope
from ratings.queries.comparison import compare_systems, comparison_report
from ratings.queries.leaderboard import replayed_leaderboard
from ratings.queries.stats import stats_report, survey_stats
from ratings.queries.untracked import untracked_leaderboard
from ratings.services.catch_up import catch_up
from ratings.services.configuration import track_system, untrack_system, update_rating_settings
from tests.support.leagues import ACTOR, START, add_history, play, result, settle
from tests.support.stats import play_with_stats


def board(mode):
    return [row.as_data() for row in replayed_leaderboard(mode, "elo").rows]


def test_voiding_other_games_with_the_same_sum_of_ids_gives_another_leaderboard(api, mode):
    played = [play(mode, *teams) for teams in (("Ana", "Bo"), ("Bo", "Ana"), ("Bo", "Ana"), ("Ana", "Bo"))]
    for voided, leader in (((0, 3), "Bo"), ((1, 2), "Ana")):
        for index, game in enumerate(played):
            (games.void_game if index in voided else games.restore_game)(game, ACTOR)
        assert not api.get("leaderboard/?system=elo").json()["up_to_date"]
        settle()
        answer = api.get("leaderboard/?system=elo").json()
        assert (answer["up_to_date"], answer["results"][0]["name"]) == (True, leader)


@pytest.mark.parametrize("status", ["done", "waiting"])
def test_a_job_stored_under_a_hash_is_not_up_to_date(league, mode, status):
    play(mode, "Ana", "Bo")
    comparison_report(mode)
    league.jobs.update(version="0" * 64, status=status, result={})
    settle()
    assert not comparison_report(mode).up_to_date
    settle()
    assert comparison_report(mode).up_to_date


def changes(rng, mode, parent):
    league = mode.league

    def any_of(rows):
        return rng.choice(list(rows.order_by("pk")))

    def someone():
        return any_of(league.players)

    def season():
        start = START.date() + timedelta(days=rng.randint(-1, 1))
        if league.seasons.exists():
            return seasons.delete_season(league.seasons.get(), ACTOR)
        return seasons.create_season(league, ACTOR, name="S", starts_on=start, ends_on=start, widening=0.5)

    return [
        lambda: games.void_game(any_of(league.games), ACTOR),
        lambda: games.restore_game(any_of(league.games), ACTOR),
        lambda: games.edit_game(any_of(league.games), ACTOR, result(someone().name, someone().name)),
        lambda: merge_players(someone(), someone(), ACTOR),
        lambda: players.update_player(someone(), ACTOR, first_guess=rng.choice([None, -1.0, 1.0])),
        lambda: players.update_player(someone(), ACTOR, name=f"N{rng.randrange(999)}"),
        lambda: players.create_player(league, ACTOR, f"P{rng.randrange(999)}", first_guess=0.5),
        lambda: players.delete_player(league.players.latest("pk"), ACTOR),
        season,
        lambda: track_system(mode, ACTOR, "elo", {"k": rng.choice([10, 40])}),
        lambda: untrack_system(mode, ACTOR, "elo"),
        lambda: update_rating_settings(mode, ACTOR, provisional_games=rng.randint(1, 5)),
        lambda: update_rating_settings(mode, ACTOR, parent=rng.choice([None, parent])),
        lambda: update_rating_settings(
            rng.choice([mode, parent]), ACTOR, official_system=rng.choice(["glicko2", "trueskill"])
        ),
    ]


def as_stored(value):
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))


@pytest.mark.parametrize("seed", range(2))
def test_whatever_changes_and_whenever_the_work_is_done(league, mode, seed):
    rng, parent = random.Random(seed), create_mode(league, ACTOR, "Parent")
    add_history(parent, 3, start=START - timedelta(days=9))
    add_history(mode, 5)
    play_with_stats(mode, {"Ivo": {"kills": 9, "deaths": 2}, "Jo": {"kills": 2, "deaths": 9}})
    track_system(mode, ACTOR, "sbipr")
    job, quiet = Job(league=league, params={"mode": mode.pk}), lambda share: None
    reports = {
        "leaderboard": (lambda: untracked_leaderboard(mode, "elo"), lambda: board(mode)),
        "comparison": (lambda: comparison_report(mode), lambda: compare_systems(mode)),
        "stats": (lambda: stats_report(mode), lambda: survey_stats(mode, quiet)),
        "fairness": (
            lambda: history_report(FAIRNESS, Scope(mode), is_member=True),
            lambda: tasks.fairness(job, quiet),
        ),
        "network": (
            lambda: history_report(NETWORK, Scope(mode), is_member=True),
            lambda: tasks.network(job, quiet),
        ),
    }
    checked = set()
    every_change = changes(rng, mode, parent)
    for change in rng.sample(every_change, len(every_change)):
        with suppress(Refusal):
            change()
        for _ in range(rng.choice([1, 3, 3])):
            claimed = {name: report for name, (ask, _) in reports.items() if (report := ask()).up_to_date}
            # Jobs run before the ratings have caught up, or after, or only after the next change.
            if rng.random() < 0.4:
                settle("league.run_job")
            catch_up(league.pk)
            for name, report in claimed.items():
                assert report.result == as_stored(reports[name][1]()), name
            checked |= claimed.keys()
            if rng.random() < 0.8:
                settle()
    assert checked == reports.keys()
