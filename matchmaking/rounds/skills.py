"""What a round is matched on: SBIPR profiles where the mode has them, and otherwise the mean rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from league.models import Mode
from matchmaking.algorithms.rounds.files import grades_by_rank
from matchmaking.models import Round, RoundEntry
from ratings.queries.profiles import profiles_of
from ratings.sbipr.profiles import Profile

# With fewer, most of the pool's SBIPR would be guessed from ratings, which may as well serve themselves.
PROFILED_SHARE = 0.5


@dataclass(frozen=True)
class Skills:
    basis: str
    # Not yet saved, seated or tied to a round.
    entries: list[RoundEntry]


def pool_skills(mode: Mode, means: Mapping[int, float], *, by_rating: bool) -> Skills:
    found = {} if by_rating else profiles_of(mode, means.keys())
    known = {player: profile for player, profile in found.items() if profile.sbipr is not None}
    if len(known) >= PROFILED_SHARE * len(means):
        return Skills(Round.Basis.SBIPR, _profiled(means, known))
    grades = grades_by_rank(means)
    entries = [
        RoundEntry(player_id=player, skill=mean, grade=grades.get(player, ""))
        for player, mean in means.items()
    ]
    return Skills(Round.Basis.RATING, entries)


def _profiled(means: Mapping[int, float], known: Mapping[int, Profile]) -> list[RoundEntry]:
    """A player without stats borrows the SBIPR and grade of whoever ranks by SBIPR as they do by rating."""
    ranked = sorted(known.values(), key=lambda profile: profile.sbipr or 0.0)
    parts = list(dict.fromkeys(part for profile in ranked for part in profile.parts))
    ratings = np.sort([means[player] for player in known])
    entries = []
    for player, mean in means.items():
        own = known.get(player)
        profile = own or ranked[_place(ratings, mean)]
        skill = profile.sbipr or 0.0
        # The SBIPR stands in for a missing part, which leaves the profile's shape neutral.
        point = [own.parts.get(part, skill) if own else skill for part in parts]
        entries.append(RoundEntry(player_id=player, skill=skill, profile=point, grade=profile.grade))
    return entries


def _place(rising: Sequence[float] | np.ndarray, value: float) -> int:
    """Among equals, the middle one's."""
    below, up_to = np.searchsorted(rising, value), np.searchsorted(rising, value, side="right")
    return min(int(below + up_to) // 2, len(rising) - 1)
