import random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm, spearmanr, truncnorm

from ratings.consensus.counting import SEVERAL, Voice, count_what_is_due
from ratings.consensus.scores import agreed, scores_of
from ratings.consensus.votes import Poll, opinion_of


def order(*players):
    return scores_of([[player] for player in players])


def test_a_tiers_score_is_its_mean_in_a_normal_crowd():
    scores = scores_of([[1], [], [2, 3, 4], [5, 6, 7, 8, 9, 10]])
    for player, (low, high) in {1: (0.9, 1), 3: (0.6, 0.9), 10: (0, 0.6)}.items():
        assert scores[player] == pytest.approx(truncnorm.mean(norm.ppf(low), norm.ppf(high)))
    assert sum(scores.values()) == pytest.approx(0)


def test_someone_who_knows_only_the_best_does_not_make_one_of_them_weak():
    everyone = [order(*range(12))] * 2
    assert order(0, 1, 2, 3)[3] < -1
    assert agreed([*everyone, order(0, 1, 2, 3), order(0, 1, 2, 3)])[3] > agreed(everyone)[6]


@pytest.mark.parametrize(("liars", "most"), [(1, 0.15), (2, 0.45)])
def test_friends_who_call_the_best_player_the_worst_gain_little(liars, most):
    honest, lie = order(*range(16)), order(*range(1, 16), 0)
    lost = agreed([honest] * 6)[0] - agreed([lie] * liars + [honest] * (6 - liars))[0]
    by_a_mean = liars * (honest[0] - lie[0]) / 6
    assert 0 < lost < most < by_a_mean / 2


def test_honest_noise_loses_next_to_nothing_against_a_plain_mean():
    rng, ours, plain = np.random.default_rng(0), [], []
    for _ in range(40):
        skills = rng.normal(size=20)
        opinions = [order(*np.argsort(-skills - rng.normal(size=20)).tolist()) for _ in range(6)]
        ours.append(np.corrcoef(skills, list(agreed(opinions).values()))[0, 1])
        plain.append(np.corrcoef(skills, [fmean(each[p] for each in opinions) for p in range(20)])[0, 1])
    assert fmean(ours) > fmean(plain) - 0.015


def give(voices, author, players):
    voice = voices.setdefault(author, Voice({}))
    earlier = set(voice.scores)
    voice.scores, voice.is_waiting = order(*(each for each in players if each != author)), True
    return count_what_is_due(list(voices.values()), (earlier ^ set(voice.scores)) & set(voice.counted))


def test_opinions_count_in_threes_and_six_count_whole():
    voices = {}
    news = [give(voices, author, range(10)) for author in range(6)]
    assert [sorted(each) for each in news] == [[], [], [*range(3, 10)], [0, 1, 2], [], [*range(10)]]
    assert all(voice.counted == voice.scores for voice in voices.values())
    assert give(voices, 0, range(9, -1, -1)) == {}


def test_a_league_of_four_is_placed_whole_by_its_four_opinions():
    voices, consensus = {}, {}
    for author in range(4):
        consensus |= give(voices, author, range(4))
    assert sorted(consensus, key=consensus.get, reverse=True) == [0, 1, 2, 3]
    assert not any(voice.is_waiting for voice in voices.values())


def test_three_opinions_of_different_people_hide_nobody():
    voices = {}
    assert not any(give(voices, author, range(10 * author + 10, 10 * author + 15)) for author in range(3))


def test_saving_the_same_again_is_no_cover_for_another():
    voices = {}
    for author in (20, 21, 22):
        give(voices, author, range(8))
    assert not any(
        [give(voices, 23, range(7, -1, -1)), give(voices, 20, range(8)), give(voices, 21, range(8))]
    )


def test_an_open_opinion_counts_alone_and_uncovers_none_that_waits():
    voices, own = {}, Voice(order(0, 1, 2, 3), is_open=True)
    give(voices, 20, [3, 2, 1, 0])
    give(voices, 21, [3, 2, 1, 0])
    assert count_what_is_due([*voices.values(), own]) == agreed([own.scores])


def test_withdrawals_never_leave_one_opinion_bare():
    voices = {}
    for author in (20, 21, 22, 23, 24, 25):
        give(voices, author, range(6))
    news = [give(voices, author, []) for author in (20, 21, 22)]
    assert all(news[-1].values())
    assert give(voices, 23, []) == dict.fromkeys(range(6), 0)
    assert give(voices, 23, range(5, -1, -1)) == news[-1]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.lists(st.integers(0, 7), unique=True)), max_size=25))
def test_what_counts_of_a_player_never_changes_by_one_persons_doing(steps):
    voices = {}
    for author, players in steps:
        before = {name: dict(voice.counted) for name, voice in voices.items()}
        news = give(voices, author, players)
        for player in range(8):
            moved = [
                n for n, each in voices.items() if each.counted.get(player) != before.get(n, {}).get(player)
            ]
            standing = sum(player in each.counted and player in each.scores for each in voices.values())
            assert len(moved) != 1
            assert not news.get(player) or standing >= SEVERAL


def test_votes_order_the_players_by_their_share_and_skip_a_night_too_small_to_be_secret():
    rng = random.Random(0)
    nights = [rng.sample(range(12), 8) for _ in range(40)]
    polls = [Poll(here, rng.choices(here, [2**player for player in here], k=6)) for here in nights]
    scores, weight = opinion_of(polls)
    assert (max(scores, key=scores.get), weight) == (11, 3)
    assert spearmanr(list(scores), list(scores.values())).statistic > 0.8
    assert opinion_of([Poll([1, 2, 3], [1, 1])]) == ({}, 1)
