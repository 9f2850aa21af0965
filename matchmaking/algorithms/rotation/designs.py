"""Perfect rotations of numbered places.

In a whist design every two places are partners once and opponents twice. In singles they meet once.
These are not all the designs there are, so the most even one for a night may be missing.
"""

from string import ascii_letters, digits

import numpy as np

# Each character below is a place, and each word a game: two partners, then their opponents.
PLACES = digits + ascii_letters
# First rounds, from which the others follow by turning. Those of one size give different designs.
STARTERS = {
    4: ["0231"],
    5: ["2341"],
    8: ["7214 0635"],
    12: ["152a 0967 38b4", "a635 2108 7b49"],
    13: ["5bc9 6834 721a", "c158 2ba3 9476"],
    16: [
        "9ea1 cb63 20d5 7f48",
        "f56d bae1 c028 9437",
        "f182 0c3d 79b4 56ae",
        "a95b 0273 6efc 418d",
        "9d82 654f 03ac 1be7",
        "263c 9841 db0a 7ef5",
    ],
    17: ["2cd9 47g5 fe3b 16a8"],
    20: ["cdb1 e895 64ha 2gi7 03jf"],
    21: ["k39g aj1e 5f68 742h dibc"],
    24: ["6b4e n5hd g7li km3j f09a 1c28"],
    25: ["me59 agh2 ofik 1lj7 cn8b d643"],
    28: ["ql8e bc2h 4op0 1j9n 7ikr 3m6a gdf5"],
    29: ["82pb 5gc4 7jqh 6s3r ilan 1kef 9dmo"],
    32: ["1bm4 70u5 ksjg lq8a dohi frtc 62ne v39p"],
    33: ["3kop g1ia 69d8 5shf nj4q wcv7 2emt burl"],
    36: ["eg1x nsop 7r2f wiy9 ht3b dvqk 40za j8c5 ulm6"],
    37: ["1Av6 2zpc 4xdo 8tqb glfm w5u7 rane hk9s y3ij"],
    40: ["1i5b ncCe sA63 70r8 dygu p9D4 2Bth ajoq fklv mzwx"],
}
# No first round turns into a design for nine, so these are written in full.
NINE = [
    "6532 7148 0736 8524 4130 5786 5461 2078 7621 0835 0618 2734 4750 3182 2510 3846 5173 6240",
    "4671 3582 8360 2547 0814 6357 6540 1872 3261 7085 6284 0137 1205 7834 1568 3042 1345 0276",
]


def designs(count: int, team_size: int) -> list[np.ndarray]:
    """Each has a row for each round, with the places of those who play. There are none for most sizes."""
    if team_size == 1:
        circle = count - 1 + count % 2
        facing = [place for step in range(1, circle // 2 + 1) for place in (step, circle - step)]
        return [_turned(np.array(facing if count % 2 else [0, count - 1, *facing]), count)]
    if team_size != 2:
        return []
    if count == 9:
        return [_places(design).reshape(count, -1) for design in NINE]
    return [_turned(_places(starter), count) for starter in STARTERS.get(count, ())]


def _places(games: str) -> np.ndarray:
    return np.array([PLACES.index(place) for place in games.replace(" ", "")])


def _turned(first: np.ndarray, count: int) -> np.ndarray:
    """Each round moves everyone one place round a circle. Of an even number, the last stays in its middle."""
    circle = count - 1 + count % 2
    return np.where(first == circle, first, (first + np.arange(circle)[:, None]) % circle)
