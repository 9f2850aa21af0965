"""Players' SBIPR profiles, as published."""

from collections.abc import Collection
from typing import TYPE_CHECKING, cast

from league.models import Mode
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import load_forecaster

if TYPE_CHECKING:
    from ratings.sbipr.profiles import Profile
    from ratings.systems.sbipr import Sbipr

# A player's state holds their latest 100 stat lines, so this many stay within a few tens of megabytes.
BATCH = 500


def profiles_of(mode: Mode, player_ids: Collection[int]) -> dict[int, "Profile"]:
    """Of those who have played in the mode. Empty if it does not track SBIPR."""
    ladder = mode.ladders.filter(system=SBIPR).first()
    if ladder is None:
        return {}
    ids = list(player_ids)
    profiles: dict[int, Profile] = {}
    for first in range(0, len(ids), BATCH):
        batch = ids[first : first + BATCH]
        profiles |= cast("Sbipr", load_forecaster(ladder, batch).system).profiles(batch)
    return profiles
