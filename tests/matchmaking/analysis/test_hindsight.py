"""The leagues here come from another generator than the simulator's: summed skills and Poisson goals."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import skellam

from matchmaking.analysis.fairness import hindsight
from matchmaking.analysis.fairness.advice import OPINIONS, PATIENCE, SCORES
from matchmaking.analysis.fairness.hindsight import look_back
from matchmaking.analysis.fairness.report import analyse_fairness
from matchmaking.analysis.records import GameRecord

SPLITS = np.array([[1 if seat in first else -1 for seat in range(8)] for first in combinations(range(8), 4)])


def chance(lead):
    rates = 6 * np.exp(lead), 6 * np.exp(-lead)
    wins, losses = skellam.sf(0, *rates), skellam.cdf(-1, *rates)
    return wins / (wins + losses)


def football(seed, spread, games=120, *, balanced=True):
    """4v4 among 14, split by a rating that follows the goals. Gives the true edges as played and by lot."""
    rng, ratings, records, leads, by_lot = np.random.default_rng(seed), np.zeros(14), [], [], []
    skills = spread * rng.standard_t(6, 14)
    for number in range(games):
        here = rng.permutation(14)[:8]
        sides = SPLITS[np.abs(SPLITS @ ratings[here]).argmin() if balanced else 0]
        teams, lead = [here[sides > 0].tolist(), here[sides < 0].tolist()], sides @ skills[here]
        goals = rng.poisson([6 * np.exp(lead), 6 * np.exp(-lead)]).tolist()
        ranks = [1 + (goals[0] < goals[1]), 1 + (goals[1] < goals[0])]
        facts = {"ranks": ranks, "scores": goals, "ratings": [ratings[team].tolist() for team in teams]}
        records.append(GameRecord(id=number, teams=teams, chances=[0.5, 0.5], origin="balanced", **facts))
        ratings[here] += 0.03 * sides * (goals[0] - goals[1] - sides @ ratings[here])
        leads.append(abs(lead))
        by_lot.append(abs(SPLITS[0] @ skills[here]))
    return records, chance(np.array(leads)).mean(), chance(np.array(by_lot)).mean()


@pytest.mark.parametrize("balanced", [True, False])
def test_the_estimate_follows_the_truth_that_the_odds_hide(balanced):
    leagues = [football(seed, (0.02, 0.04, 0.08)[seed % 3], balanced=balanced) for seed in range(30)]
    found = [look_back(records, {}) for records, *_ in leagues]
    true, by_lot = np.array([league[1:] for league in leagues]).T
    estimates, lows, highs = np.array(
        [(f.favourite.estimate, f.favourite.low, f.favourite.high) for f in found]
    ).T
    assert np.abs(estimates - true).mean() < min(0.04, np.abs(true - np.median(true)).mean())
    assert ((lows <= true) & (true <= highs)).mean() >= 0.8
    assert (highs - lows).mean() < 0.14
    assert np.abs([each.random_favourite.estimate for each in found] - by_lot).mean() < 0.05


def test_more_games_and_scores_narrow_the_range():
    records, *_ = football(1, 0.04, 400)
    bare = [replace(record, scores=()) for record in records]
    few, unscored, scored = (look_back(each, {}).favourite for each in (records[:30], bare, records))
    assert few.high - few.low > unscored.high - unscored.low > scored.high - scored.low


def test_a_long_history_is_judged_by_stretches_from_all_of_it(monkeypatch):
    monkeypatch.setattr(hindsight, "STRETCH_GAMES", 100)
    monkeypatch.setattr(hindsight, "MOST_STRETCHES", 4)
    (close, low, _), (wide, high, _) = (football(2, each, 400, balanced=False) for each in (0.02, 0.2))
    assert high - low > 0.2
    assert look_back(close + wide, {}).favourite.estimate == pytest.approx((low + high) / 2, abs=0.04)


def test_the_verdict_leads_with_the_truth_and_says_what_would_help():
    records, true, _ = football(3, 0.12)
    report = analyse_fairness(records)
    assert (true > 0.66, report.summary.even_share, report.verdict.level) == (True, 1, "uneven")
    assert f"about {report.true_favourite.estimate:.0%}" in report.verdict.headline
    assert f"by lot would have given about {report.random_favourite.estimate:.0%}" in report.verdict.headline
    assert "On paper, 120 of the 120 games (100%) were even" in report.verdict.details[1]
    assert report.verdict.advice == (OPINIONS,)
    assert analyse_fairness(records, consensus={0: 0.1}).verdict.advice == (PATIENCE,)
    assert analyse_fairness([replace(each, scores=()) for each in records]).verdict.advice == (
        OPINIONS,
        SCORES,
    )


@st.composite
def any_game(draw):
    sizes = draw(st.lists(st.integers(1, 3), min_size=2, max_size=4))
    players = iter(draw(st.permutations(range(12))))
    each = {"min_size": len(sizes), "max_size": len(sizes)}
    return GameRecord(
        id=0,
        teams=[[next(players) for _ in range(size)] for size in sizes],
        ranks=draw(st.lists(st.integers(1, 3), **each)),
        scores=draw(st.lists(st.none() | st.floats(-1e9, 1e9), **each)),
        chances=[1 / len(sizes)] * len(sizes),
        ratings=[[draw(st.sampled_from([0, 1500, 1e9]))] * size for size in sizes],
    )


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(any_game(), min_size=1, max_size=4), st.sampled_from([1, 60]))
def test_any_history_gives_a_range_of_chances(games, repeats):
    found = look_back(games * repeats, {0: 1.0, 1: -1.0})
    for each in (found.favourite, found.random_favourite):
        assert 0.5 <= each.low <= each.estimate <= each.high <= 1
    assert 0 <= found.even_share <= 1


def test_only_games_that_really_were_close_need_nothing_changed():
    verdict = analyse_fairness(football(3, 0.005, 400)[0], consensus={0: 0.1}).verdict
    assert (verdict.level, verdict.advice) == ("even", ("Nothing needs changing.",))
