import pytest

from ratings.sbipr.team import sbatr, sbatr_weights


def test_five_players_have_the_published_weights():
    assert sbatr_weights(5) == pytest.approx([0.35, 0.15, 0.15, 0.15, 0.20])
    assert sbatr([40, 80, 20, 50, 60]) == pytest.approx(0.35 * 80 + 0.2 * 20 + 0.15 * 150)


def test_other_sizes_keep_the_proportions():
    assert sbatr([42]) == 42
    assert sbatr_weights(2) == pytest.approx([7 / 11, 4 / 11])
    assert sbatr_weights(3) == pytest.approx([7 / 14, 3 / 14, 4 / 14])
