import numpy as np

from matchmaking.algorithms.rounds.clustering import shed_farthest, wave

# Three groups along a line, of three, two and one.
POINTS = np.array([[-3.0], [1.0], [2.0], [9.0], [11.0], [20.0]])
LABELS = np.array([0, 0, 0, 1, 1, 2])
CENTRES = np.array([[0.0], [10.0], [20.0]])


def test_an_overfull_group_sheds_its_farthest_member():
    assert shed_farthest(POINTS, LABELS, CENTRES).tolist() == [2, 0, 0, 1, 1, 2]


def test_a_wave_passes_through_the_group_between():
    assert wave(POINTS, LABELS, CENTRES).tolist() == [0, 0, 1, 1, 2, 2]


def test_a_wave_goes_straight_when_no_group_is_between():
    assert wave(POINTS, np.array([0, 0, 0, 1, 2, 2]), np.array([[0.0], [9.0], [15.5]])).tolist() == [
        0,
        0,
        1,
        1,
        2,
        2,
    ]
