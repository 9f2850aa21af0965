"""Our names for the stats that sheets and game servers call by other names."""

import re

from league.sheets.words import fold

_OTHER_NAMES = {
    "kills": "k kill frags",
    "deaths": "d death",
    "assists": "a assist",
    "damage": "dmg",
    "headshots": "hs headshot headshot_kills head_shot_kills",
    "rounds": "rounds_played",
    "shots": "shots_fired_total",
    "hits": "shots_on_target_total",
    "three_kills": "3k enemy3ks",
    "four_kills": "4k enemy4ks",
    "five_kills": "5k enemy5ks",
    "first_kills": "fk entry_wins",
}
_OUR_NAME = {other: ours for ours, others in _OTHER_NAMES.items() for other in [ours, *others.split()]}


def stat_name(heading: str) -> str:
    """Our name for a known stat; otherwise the heading in lower case, with underscores."""
    name = re.sub(r"\W+", "_", heading.lower().replace("%", " percent")).strip("_")
    return _OUR_NAME.get(name, name)


def is_known_stat(heading: str) -> bool:
    return stat_name(fold(heading)) in _OTHER_NAMES
