import math
from datetime import date
from statistics import fmean

import pytest

from league.services import games, players, seasons
from league.services.leagues import create_mode
from ratings.queries.comparison import compare_systems, comparison_report
from ratings.queries.stats import grade_suggestion, stats_report
from ratings.services.configuration import track_system, update_rating_settings
from tests.support.leagues import ACTOR, START, add_history, play, result, settle
from tests.support.stats import add_shooter_history, play_with_stats


def test_the_comparison_scores_the_forecasts_that_the_ladders_made(league, mode):
    """With constants, a first guess, a parent mode and a season's fresh start all in play."""
    parent = create_mode(league, ACTOR, "Singles")
    add_history(parent, 6, names=["Ana", "Bo", "Cy", "Di"], start=START.replace(year=2024))
    add_history(mode, 40)
    players.update_player(league.players.get(name="Hana"), ACTOR, first_guess=1)
    seasons.create_season(
        league, ACTOR, name="Two", starts_on=date(2025, 1, 2), ends_on=date(2025, 2, 1), widening=0.8
    )
    track_system(mode, ACTOR, "glicko2", {"deviation": 200})
    update_rating_settings(mode, ACTOR, parent=parent)
    settle()

    entries = {entry["name"]: entry for entry in compare_systems(mode)["systems"]["entries"]}
    for ladder in mode.ladders.all():
        losses = []
        for rated in ladder.rated_games.order_by("sort_time")[20:]:
            first, second = (team.rank for team in rated.game.teams.all())
            losses += [] if first == second else [-math.log(rated.chances[first > second])]
        assert entries[ladder.system]["scores"]["log_loss"]["value"] == pytest.approx(fmean(losses))


def player(mode, name):
    return mode.league.players.get(name=name)


CHANGES = {
    "a game": (True, lambda mode: play(mode, "Ana", "Bo")),
    "an edit": (True, lambda mode: games.edit_game(mode.games.first(), ACTOR, result("Bo", "Ana"))),
    "a void": (True, lambda mode: games.void_game(mode.games.first(), ACTOR)),
    "a guess": (True, lambda mode: players.update_player(player(mode, "Ana"), ACTOR, first_guess=1)),
    "a constant": (True, lambda mode: track_system(mode, ACTOR, "elo", {"k": 10})),
    "a rename": (False, lambda mode: players.update_player(player(mode, "Ana"), ACTOR, name="Anna")),
    "a new player": (False, lambda mode: players.create_player(mode.league, ACTOR, "Zed")),
    "a switch": (True, lambda mode: update_rating_settings(mode, ACTOR, official_system="elo")),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_report_is_kept_until_the_history_changes(mode, name):
    outdates, change = CHANGES[name]
    play(mode, "Ana", "Bo")
    assert comparison_report(mode).result is None
    settle()
    change(mode)
    report = comparison_report(mode)
    assert (report.up_to_date, report.result["games"]) == (not outdates, 1)


def test_the_cleaning_report_names_the_line_and_follows_a_rename(mode):
    track_system(mode, ACTOR, "sbipr")
    game = play_with_stats(mode, {"Ana": {"deaths": 30, "rounds": 20}, "Bo": {"kills": 3, "deaths": 2}})
    for _ in range(2):  # The first is asked for while the ratings lag.
        assert not stats_report(mode).up_to_date
        settle()
    ana = players.update_player(player(mode, "Ana"), ACTOR, name="Anna")
    report = stats_report(mode)
    reason = "more deaths (30) than rounds (20)"
    assert report.up_to_date
    assert report.result["left_out"] == [
        {"game": game.pk, "player": ana.pk, "name": "Anna", "reason": reason}
    ]
    assert (report.result["lines_read"], report.result["stats_used"]) == (2, ["wins", "kills", "deaths"])
    assert "needs 21 graded players" in report.result["why_no_accuracy"]


def test_the_classifier_grades_newcomers_by_their_kills(mode):
    add_shooter_history(mode, 60, [f"P{number}" for number in range(28)])

    def ask():
        lines = [{"games": 10, "kills": kills, "deaths": 100} for kills in (50, 340)]
        return [
            report.result
            for report in (stats_report(mode), *(grade_suggestion(mode, each) for each in lines))
        ]

    ask()
    settle()
    survey, weak, strong = ask()
    assert sum(tally["players"] for tally in survey["accuracy"]["by_grade"]) == 28
    assert weak["grade"] in "FG"
    assert strong["grade"] in "AB"
