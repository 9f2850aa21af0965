import json
import random
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from league.sheets.reader import read_games
from ratings.systems.base import Match, Side
from ratings.systems.evaluation.replay import scored_forecasts
from ratings.systems.evaluation.scores import game_losses
from ratings.systems.joint.roster import MOST_ACTIVE
from ratings.systems.matches import to_matches
from ratings.systems.registry import create_system
from tests.ratings.systems.games import game, random_history


def rated(matches, **settings):
    system = create_system("joint", settings)
    for match in matches:
        system.update(match)
    return system


def means(system, players):
    return [system.skill(player).mean for player in players]


def scored(first, second, players=(0, 1)):
    one, other = players
    return Match((Side((one,), 1 + (first < second), first), Side((other,), 1 + (second < first), second)))


def with_sides(matches, change):
    return [replace(match, sides=tuple(map(change, match.sides))) for match in matches]


def league(games, size=1, draw_band=0.0, stats=False, seed=0):
    """Twenty players whose skills rise with their number."""
    rng, matches = random.Random(seed), []
    for _ in range(games):
        players = rng.sample(range(20), 2 * size)
        teams = tuple(players[:size]), tuple(players[size:])
        lead = (sum(teams[0]) - sum(teams[1])) / 12 / size**0.5 + rng.gauss(0, 1)
        lines = [tuple({"slips": rng.gauss(-player, 6)} for player in team if stats) for team in teams]
        ranks = 1 + (lead < -draw_band), 1 + (lead > draw_band)
        matches.append(Match(tuple(map(Side, teams, ranks, (None, None), lines))))
    return matches


USUAL_GAMES = [scored(10, loser, (8, 9)[:: (-1) ** loser]) for loser in range(10)] * 3


def test_a_wide_win_counts_for_more_than_a_narrow_one_unless_margins_are_off():
    def gain(loser, **settings):
        return rated([*USUAL_GAMES, scored(10, loser)], **settings).skill(0).mean

    assert gain(1) > gain(5) > gain(9)
    assert gain(1, margins=False) == gain(9, margins=False)
    assert "margin" not in rated(USUAL_GAMES, margins=False).expectation([[8], [9]])


def test_the_unit_of_the_score_does_not_matter():
    history = random_history(1, 60, 12)
    huge = with_sides(history, lambda side: replace(side, score=side.score and side.score * 2**30))
    assert means(rated(huge), range(12)) == pytest.approx(means(rated(history), range(12)))


@pytest.mark.parametrize("winner, loser", [(0, 0), (1, 0), (-3, -7)])
def test_scores_that_never_vary_are_bare_wins(winner, loser):
    history = league(40)
    same = with_sides(history, lambda side: replace(side, score=winner if side.rank == 1 else loser))
    assert means(rated(same), range(20)) == pytest.approx(means(rated(history), range(20)))


@pytest.mark.parametrize("slip", [19, 100, 1e12])
def test_a_mistyped_score_is_at_worst_one_big_win(slip):
    system, thrashing = (rated([*USUAL_GAMES, last]) for last in (scored(slip, 7), scored(11, 0)))
    assert 1500 < system.skill(0).mean <= thrashing.skill(0).mean
    assert 0 < system.expectation([[0], [1]])["margin"] < 10


def test_the_expected_margin_is_the_usual_one():
    rng, system, expected, actual = random.Random(2), create_system("joint"), [], []
    for _ in range(600):
        players = rng.sample(range(8), 2)
        scores = [round(rng.gauss(20 + player, 3)) for player in players]
        expected.append(system.expectation([[player] for player in players]).get("margin", 0))
        actual.append(scores[0] - scores[1])
        system.update(scored(*scores, players))
    assert np.polyfit(expected, actual, 1)[0] == pytest.approx(1, abs=0.15)
    assert system.expectation([[7], [0]])["margin"] == pytest.approx(7, abs=1.5)
    assert system.expectation([[0], [7]])["margin"] == pytest.approx(-7, abs=1.5)


def test_odds_are_calibrated_where_four_games_in_ten_are_drawn():
    history = league(1200, draw_band=0.65)
    system, draws, favourites = rated(history[:200]), [], []
    for match in history[200:]:
        first, second = (side.rank for side in match.sides)
        draws.append((system.expectation(match.lineup)["draw"], first == second))
        if first != second:
            chance = system.win_chances(match.lineup)[first > second]
            favourites.append((max(chance, 1 - chance), chance > 0.5))
        system.update(match)
    assert np.mean(draws, axis=0) == pytest.approx([0.4, 0.4], abs=0.04)
    predicted, observed = np.mean(favourites, axis=0)
    assert predicted == pytest.approx(observed, abs=0.04)


def test_stats_find_skill_sooner_even_where_low_is_good():
    def likeness_to_truth(seed, stats):
        system = rated(league(60, size=5, stats=True, seed=seed), stats=stats)
        return np.corrcoef(means(system, range(20)), range(20))[0, 1]

    assert fmean(likeness_to_truth(seed, True) - likeness_to_truth(seed, False) for seed in range(6)) > 0.05


@pytest.mark.parametrize("ranks", [(1, 2), (2, 1)])
def test_it_learns_whether_an_extra_player_helps(ranks):
    rng = random.Random(3)
    draws = (rng.sample(range(12), 5) for _ in range(80))
    system = rated(game(players[:3], players[3:], ranks=ranks) for players in draws)
    assert system.win_chances([[20, 21, 22], [23, 24]])[ranks.index(1)] > 0.65


def test_beating_someone_counts_for_more_once_they_prove_strong():
    system = rated([game([0], [1])])
    before = system.skill(0).mean
    for rival in range(2, 6):
        assert 0 in system.update(game([1], [rival]))
    assert system.skill(0).mean > before + 20


def test_a_lead_reads_about_as_in_elo():
    system = create_system("joint")
    system.start(0, 1700, 30)
    system.start(1, 1500, 30)
    assert system.win_chances([[0], [1]])[0] == pytest.approx(1 / (1 + 10 ** (-200 / 400)), abs=0.02)


def test_a_long_break_lets_a_rating_move_further():
    history = [replace(match, day=0.0) for match in league(200)]
    soon, late = (rated([*history, replace(game([0], [19]), day=day)]) for day in (1.0, 2000.0))
    assert late.skill(0).mean > soon.skill(0).mean + 5


def test_a_free_for_all_orders_newcomers_and_keeps_ties_level():
    first, second, tied, last = means(rated([game([0], [1], [2], [3], ranks=[1, 2, 2, 4])]), range(4))
    assert first > second > last
    assert second == pytest.approx(tied)


def test_who_rests_does_not_depend_on_numbers_or_order():
    players = 2 * MOST_ACTIVE
    history = random_history(4, 150, players)
    mirrored = [
        replace(
            match,
            sides=tuple(replace(side, players=tuple(-p for p in side.players)) for side in match.sides[::-1]),
        )
        for match in history
    ]
    assert means(rated(mirrored), range(0, -players, -1)) == pytest.approx(
        means(rated(history), range(players))
    )


def test_stored_state_stays_small_and_a_resting_rating_stays_put():
    system = rated([game([0], [1])])
    for player in range(2, 4 * MOST_ACTIVE, 2):
        before = system.skill(0)
        changed = system.update(game([player], [player + 1]))
        assert len(changed) <= MOST_ACTIVE + 2
        assert 0 in changed or system.skill(0) == before
        assert len(system.dump_shared()) < 650_000
    assert 0 not in changed
    assert len(json.dumps(system.dump_player(0), allow_nan=False)) < 500


def test_a_game_larger_than_the_active_set_rates_everyone():
    system = rated([game(range(MOST_ACTIVE), range(MOST_ACTIVE, 2 * MOST_ACTIVE))])
    assert system.skill(0).mean > 1500 > system.skill(MOST_ACTIVE).mean
    assert len(system.dump_shared()) < 10_000


def test_a_wild_starting_guess_does_not_disturb_other_odds():
    system = rated(league(100))
    before = system.win_chances([[19], [0]])
    system.start(50, 1e6)
    system.update(game([50], [51]))
    assert system.win_chances([[19], [0]]) == pytest.approx(before, abs=0.02)


def test_odds_follow_every_kind_of_change():
    system, lineup = create_system("joint"), [[0], [1]]
    changes = [
        lambda: system.start(0, 1700, 50),
        lambda: system.widen(0.5),
        lambda: system.update(game([1], [0])),
        lambda: system.load_shared(rated(league(30)).dump_shared()),
    ]
    for change in changes:
        before = system.win_chances(lineup)
        change()
        assert system.win_chances(lineup) != before


def test_state_from_another_version_is_refused():
    with pytest.raises(ValueError, match="another version"):
        create_system("joint").load_shared(b"joint 0\n{}")


@pytest.mark.parametrize("name", ["foosball_office", "football_wednesdays", "tribes_pickup", "halo2_teams"])
def test_it_beats_trueskill_on_real_leagues(data_folder, name):
    _, matches = to_matches(read_games((data_folder / "histories" / f"{name}.csv").read_bytes()).games)
    forecasts = scored_forecasts(
        {system: create_system(system) for system in ("joint", "trueskill")}, matches
    )
    assert fmean(game_losses(forecasts["joint"])) < fmean(game_losses(forecasts["trueskill"])) - 0.01
