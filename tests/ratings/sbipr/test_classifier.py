import random
from dataclasses import replace

import pytest

from league.errors import Refusal
from ratings.sbipr.classifier import grade_accuracy, suggest_grade
from ratings.sbipr.files import rate_file
from ratings.sbipr.recipe import parse_recipe

RECIPE = parse_recipe()


def league(size, spread=1.0):
    rng, rows = random.Random(0), ["player,games,kills,deaths,headshots"]
    for number in range(size):
        skill = 1 + spread * rng.uniform(-0.5, 0.5)
        rows.append(
            f"p{number},100,{1500 * skill:.0f},1500,{600 * (skill + spread * rng.gauss(0, 0.05)):.0f}"
        )
    return list(rate_file("\n".join(rows).encode()).profiles.values())


def test_accuracy_is_measured_on_unseen_players():
    profiles = league(280)
    accuracy = grade_accuracy(RECIPE, profiles)
    assert accuracy.overall.share > 0.7
    assert list(accuracy.by_grade) == list("ABCDEFG")
    assert sum(tally.players for tally in accuracy.by_grade.values()) == 280

    rng = random.Random(1)
    noise = [replace(profile, grade=rng.choice("ABCDEFG")) for profile in profiles]
    assert grade_accuracy(RECIPE, noise).overall.share < 0.22


def test_the_published_data_is_graded_as_well_as_in_the_paper(data_folder):
    profiles = rate_file((data_folder / "csgo/totals.csv").read_bytes()).profiles
    assert grade_accuracy(RECIPE, profiles.values()).overall.share >= 0.79


@pytest.mark.parametrize(("kills", "grade"), [(50, "A"), (30, "D"), (10, "G")])
def test_a_newcomers_few_games_and_stats_suggest_a_grade(kills, grade):
    suggestion = suggest_grade(RECIPE, league(280), {"games": 2, "kills": kills, "deaths": 30, "damage": 900})
    assert (suggestion.grade, suggestion.stats_used) == (grade, ("kills", "deaths"))
    assert sum(suggestion.chances.values()) == pytest.approx(1)


def test_a_league_of_equals_has_one_grade():
    profiles = league(24, spread=0)
    assert suggest_grade(RECIPE, profiles, {"kills": 3, "deaths": 4}).chances == {"D": 1}
    assert grade_accuracy(RECIPE, profiles).overall.share == 1


@pytest.mark.parametrize(
    ("size", "stats", "code"),
    [
        (3, {"kills": 1}, "too_few_players"),
        (30, {"goals": 1}, "unknown_stat"),
        (30, {"kills": float("nan")}, "bad_number"),
        (30, {"deaths": 5, "rounds": 2}, "impossible_stats"),
        (30, {"games": 0, "kills": 2}, "impossible_stats"),
        (30, {"damage": 5}, "no_stats"),
    ],
)
def test_a_suggestion_that_cannot_be_made_is_refused(size, stats, code):
    with pytest.raises(Refusal) as refusal:
        suggest_grade(RECIPE, league(size), stats)
    assert refusal.value.code == code
