"""Where a player starts, and how a newcomer is matched: the Forged Alliance Forever rules, on any scale.

FAF's scale starts at 1500 with a sigma of 500. Its figures are given here in those starting sigmas.
"""

from typing import Any

from ratings.systems.base import RatingSystem

NEWCOMER_GAMES = 10
# FAF matches a first-timer as 500.
EASED_START = -2.0
# FAF adds 150 to a sigma that is carried over, up to 250.
CARRIED_DOUBT = 0.3
CARRIED_LIMIT = 0.5
# Nearly everyone is within three sigmas, and a wilder guess would take many games to undo.
GUESS_LIMIT = 3.0


def carry_over(parent_system: RatingSystem[Any], child_system: RatingSystem[Any], player: int) -> None:
    """Start a player in the child where they stand in the parent, if the parent knows them."""
    if parent_system.dump_player(player) is None:
        return
    skill = parent_system.skill(player)
    parent_start, parent_spread = parent_system.scale
    child_start, child_spread = child_system.scale
    # A system that reports no uncertainty is not thereby sure.
    doubt = skill.uncertainty / parent_spread or CARRIED_LIMIT
    doubt = max(doubt, min(doubt + CARRIED_DOUBT, CARRIED_LIMIT))
    standing = (skill.mean - parent_start) / parent_spread
    child_system.start(player, child_start + standing * child_spread, doubt * child_spread)


def eased_mean(system: RatingSystem[Any], player: int, games: int) -> float:
    """The mean to match a player on, after `games` games in this mode. No stored rating changes."""
    mean = system.skill(player).mean
    if games >= NEWCOMER_GAMES:
        return mean
    start, spread = system.scale
    return ((NEWCOMER_GAMES - games) * (start + EASED_START * spread) + games * mean) / NEWCOMER_GAMES


def start_from_guess(system: RatingSystem[Any], player: int, sigmas: float) -> None:
    """Start a player above or below the usual, as uncertain as any newcomer.

    A system whose scale has ends keeps the start inside them.
    """
    start, spread = system.scale
    system.start(player, start + min(max(sigmas, -GUESS_LIMIT), GUESS_LIMIT) * spread)
