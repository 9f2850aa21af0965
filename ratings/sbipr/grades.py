"""Grades, from G up to A."""

from bisect import bisect_right

GRADES = "ABCDEFG"
# The paper's cuts of rank(SBIPR): a tenth of players at each end, and 16% in each grade between.
CUTS = (0.10, 0.26, 0.42, 0.58, 0.74, 0.90)


def grade(standing: float) -> str:
    return GRADES[len(CUTS) - bisect_right(CUTS, standing)]
