import json
import random
from dataclasses import asdict, replace
from datetime import date
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from matchmaking.analysis.fairness.calibration import calibrate
from matchmaking.analysis.fairness.flags import KINDS, Flag
from matchmaking.analysis.fairness.players import player_figures
from matchmaking.analysis.fairness.report import analyse_fairness
from matchmaking.analysis.fairness.tally import KINDS_OF_FLAG
from matchmaking.analysis.records import GameRecord
from matchmaking.analysis.simulator.season import Scenario, play_season
from ratings.systems.registry import create_system


def game(chance=0.5, teams=((1, 2), (3, 4)), ranks=(1, 2), **fields):
    ratings = [[0.0] * len(team) for team in teams]
    plain = {"id": 1, "chances": (chance, 1 - chance), "ratings": ratings}
    return GameRecord(teams=teams, ranks=ranks, **plain | fields)


def lottery(chances, seed=0, **fields):
    """Twenty equal players, dealt at random into games that go as their odds say."""
    rng, records = random.Random(seed), []
    for chance in chances:
        here = rng.sample(range(20), 10)
        ranks = (1, 2) if rng.random() < chance else (2, 1)
        waits = {player: rng.expovariate(1 / 60) for player in here[:8]}
        records.append(game(chance, (here[:4], here[4:8]), ranks, bench=here[8:], waits=waits, **fields))
    return records


@cache
def balanced_season(seed, players=24):
    scenario = Scenario(players=players, games=250, seed=seed, late_share=0)
    return [record for record, _ in play_season(scenario, scenario.create_world(), create_system("elo"))]


def flags(records):
    return {(p.player, flag.code) for p in player_figures(records) for flag in p.flags}


def moved(record, player, team):
    """The game with the player swapped into that team, if they are there at all."""
    if player not in (*record.teams[0], *record.teams[1], *record.bench):
        return record
    other = record.bench[0] if team is None else record.teams[team][0]
    swap = {player: other, other: player}
    *teams, bench = ([swap.get(p, p) for p in group] for group in (*record.teams, record.bench))
    return replace(record, teams=teams, bench=bench)


@pytest.mark.parametrize("count", [0, 1, 5, 19])
def test_few_games_are_too_early_to_judge(count):
    report = analyse_fairness([game()] * count)
    json.dumps(asdict(report), allow_nan=False)
    assert (report.verdict.level, report.calibration.verdict) == ("too_early", "too_early")


def test_one_games_figures():
    ratings = [[10, 50, 20, 30, 40], [30] * 5]
    teams = [range(5), range(5, 10)]
    record = game(0.3, teams, scores=(13, 6), ratings=ratings, played_at=date(2025, 3, 1), round_id=4)
    report = analyse_fairness(
        [record, game(id=2, ranks=(1, 1), scores=(2, 2), round_id=4), game(scores=(2, 0))]
    )
    first, draw, narrow = report.games
    sbgf = 0.35 * 50 + 0.2 * 10 + 0.15 * 90 - 30
    assert (first.favourite, first.sbgf, first.margin) == pytest.approx((0.7, sbgf, 7))
    assert (first.upset, first.blowout, first.played_at) == (True, True, "2025-03-01")
    assert (draw.draw, draw.upset, narrow.blowout) == (True, False, False)
    [only] = report.rounds
    assert (only.sbgmf, only.mean_sbgf, only.sbgf_variance, only.spread) == pytest.approx((3, 1.5, 2.25, 20))


def test_the_verdict_counts_45_to_55_inclusive():
    verdict = analyse_fairness(lottery([0.45, 0.55, 0.5, 0.56] * 10)).verdict
    assert "On paper, 30 of the 40 games (75%)" in verdict.details[1]


@pytest.mark.parametrize(
    ("thirds", "trend"),
    [((0.5, 0.7, 0.7), "steady"), ((0.7, 0.7, 0.5), "better"), ((0.5, 0.5, 0.7), "worse")],
)
def test_the_trend_ignores_the_games_before_anyone_was_known(thirds, trend):
    assert analyse_fairness(lottery([chance for chance in thirds for _ in range(30)])).verdict.trend == trend


def test_drafts_are_set_beside_the_best_split():
    drafted = lottery([0.7] * 30, origin="drafted", best_chances=(0.49, 0.51))
    report = analyse_fairness(lottery([0.5] * 10, origin="balanced") + drafted)
    assert [origin.origin for origin in report.origins] == ["drafted", "balanced"]
    summary = report.origins[0].summary
    assert (summary.compared_favourite, summary.best_favourite) == pytest.approx((0.7, 0.51))
    assert "teams drafted, 0% were even" in report.verdict.advice[0]


def test_clubs_are_not_told_to_balance_and_not_flagged_for_staying_together():
    rng = random.Random(0)
    pairs = (sorted(rng.sample(range(12), 2)) for _ in range(400))
    records = [
        replace(record, teams=[range(4 * club, 4 * club + 4) for club in pair], bench=(), waits={})
        for record, pair in zip(lottery([0.7] * 400), pairs, strict=True)
    ]
    report = analyse_fairness(records)
    assert "stay together" in report.verdict.advice[0]
    assert report.flagged_count == 0
    assert {len(player.always_with) for player in report.players} == {3}


def test_calibration_has_wilson_intervals_and_leaves_draws_out():
    records = [game(0.72)] * 25 + [game(0.28)] * 25 + [game(0.72, ranks=(1, 1))] * 9
    calibration = calibrate(records)
    [only] = calibration.bins
    assert (only.games, only.observed.value, calibration.verdict) == (50, 0.5, "overconfident")
    assert (only.observed.low, only.observed.high) == pytest.approx(
        stats.binomtest(25, 50).proportion_ci(method="wilson"), abs=1e-4
    )
    assert calibrate(lottery([0.6, 0.2] * 200)).verdict == "sound"
    assert calibrate([game(0.5)] * 99).verdict == "sound"
    assert calibrate([game(0.55)] * 99).verdict == "underconfident"


def test_a_players_figures():
    records = [
        game(0.3, waits={1: 40}),
        game(0.6, ranks=(1, 1), waits={1: 5}),
        game(teams=((5, 2), (3, 4)), bench=[1]),
    ]
    [one] = [figures for figures in player_figures(records) if figures.player == 1]
    assert (one.games, one.weaker_side, one.stronger_side, one.decided, one.wins) == (2, 1, 1, 1, 1)
    assert (one.expected_wins, one.benched, one.expected_benched, one.seconds_waited) == (0.3, 1, 0.2, 45)


def test_fair_leagues_flag_almost_nobody():
    leagues = [lottery([0.4, 0.5, 0.65] * 100, seed) for seed in range(30)]
    assert (
        sum(bool(flags(records)) for records in leagues + [balanced_season(seed) for seed in range(5)]) <= 2
    )


def test_a_player_who_always_gets_the_weaker_side_is_found():
    assert flags([moved(record, 7, 0) for record in lottery([0.42] * 120)]) == {(7, "weaker_side")}


def test_nobody_is_flagged_for_a_side_that_no_split_could_mend_or_for_rematches():
    records = [moved(record, 7, 0) for record in lottery([0.42] * 120, best_chances=(0.43, 0.57))]
    assert not flags(records)
    assert "weaker_side" not in {code for _, code in flags([game(0.4), game(0.4, ranks=(2, 1))] * 30)}


def test_a_player_who_loses_too_often_is_found_in_a_balanced_league():
    records = balanced_season(0)
    unlucky, rng = player_figures(records)[0].player, random.Random(0)
    rigged = [
        replace(record, ranks=[1 + (unlucky in team) for team in record.teams])
        if any(unlucky in team for team in record.teams) and rng.random() < 0.5
        else record
        for record in records
    ]
    assert {flag for flag in flags(rigged) if flag[1].startswith("wins")} == {(unlucky, "wins_less")}


def test_a_rating_that_disagrees_with_the_win_rate_is_found():
    records = [moved(record, 7, record.ranks.index(2)) for record in lottery([0.5] * 100)]
    rated = [
        replace(record, ratings=[[100 * (p == 7) + p for p in t] for t in record.teams]) for record in records
    ]
    assert (7, "rated_high") in flags(rated)


def test_too_much_bench_and_waiting_are_found():
    records = lottery([0.5] * 200)
    assert flags([moved(r, 7, None) if n % 2 else r for n, r in enumerate(records)]) == {(7, "benched")}
    assert flags([replace(r, waits={p: w + 90 * (p == 3) for p, w in r.waits.items()}) for r in records]) == {
        (3, "long_waits")
    }


def test_a_pair_kept_apart_is_flagged_unless_they_are_the_two_best():
    apart = [record for record in lottery([0.5] * 600) if not any({1, 2} <= set(t) for t in record.teams)]
    assert flags(apart) == {(1, "never_with"), (2, "never_with")}
    stars = [replace(r, ratings=[[60 * (p in (1, 2)) + p for p in team] for team in r.teams]) for r in apart]
    assert not flags(stars)
    assert [p.never_with[0].player for p in player_figures(stars) if p.player == 1] == [2]


@st.composite
def any_game(draw):
    sizes = draw(st.lists(st.integers(1, 3), min_size=2, max_size=4))
    players = iter(draw(st.permutations(range(13))))
    teams = [[next(players) for _ in range(size)] for size in sizes]
    weights = [draw(st.integers(0, 5)) + (index == 0) for index in range(len(teams))]
    return game(
        teams=teams,
        ranks=[draw(st.integers(1, 3)) for _ in teams],
        scores=[draw(st.none() | st.integers(-5, 20)) for _ in teams],
        chances=[weight / sum(weights) for weight in weights],
        bench=[next(players)] * draw(st.booleans()),
        round_id=draw(st.none() | st.integers(1, 2)),
    )


@given(st.lists(any_game(), min_size=1, max_size=6), st.sampled_from([1, 15]))
def test_any_history_gives_plain_data_that_adds_up(games, repeats):
    records = games * repeats
    report = analyse_fairness(records)
    json.dumps(asdict(report), allow_nan=False)
    assert sum(period.summary.games for period in report.periods) == len(records)
    assert sum(player.games for player in report.players) == sum(len(t) for r in records for t in r.teams)
    assert report.calibration.games + report.summary.draws == len(records)


def test_a_rounds_bench_is_shared_by_all_its_games():
    """The weakest four are never in the first lobby, which must not make their turns look like too many."""
    rng, records = random.Random(0), []
    for number in range(150):
        out = rng.sample(range(10), 2)
        seats = sorted(set(range(10)) - set(out))
        for lobby, bench in ((seats[:4], out), (seats[4:], ())):
            rng.shuffle(lobby)
            ranks = rng.sample((1, 2), 2)
            records.append(game(0.5, (lobby[:2], lobby[2:]), ranks, bench=bench, round_id=number))
    assert not flags(records)
    assert [p.expected_benched for p in player_figures(records)] == pytest.approx([30] * 10)


def test_a_private_flag_shows_in_no_count_or_order():
    apart = [record for record in lottery([0.5] * 600) if not any({1, 2} <= set(t) for t in record.teams)]
    report = analyse_fairness(apart)
    games = [player.games for player in report.players]
    assert (report.flagged_count, games) == (0, sorted(games, reverse=True))
    assert any(player.flags for player in report.players)


def test_balanced_leagues_are_told_that_their_odds_flatter_them():
    assert "flatters" in analyse_fairness(lottery([0.5] * 30, origin="balanced")).verdict.details[1]
    assert "flatters" not in analyse_fairness(lottery([0.5] * 30)).verdict.details[1]


def test_every_flag_reads_as_a_sentence():
    assert len(KINDS) == KINDS_OF_FLAG
    for code in KINDS:
        sentence = Flag(code, 1200, 3000, 9.6, 2).sentence("{hits}", "Bo")
        assert sentence.startswith("{hits} ")
        assert "1,200" in sentence
