"""A stat is one stat whatever its case, and a player has one value of it in a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from league.errors import Refusal
from league.names import name_key
from league.numbers import format_number
from league.results import GameResult

# With those that have an underscore, the stats that the rating presets look for, in lower case.
_USUAL = {"kills", "deaths", "assists", "rounds", "damage", "shots", "hits", "headshots", "goals", "saves"}
# Stats that count some of a player's kills, and how many kills one of each takes. Other limits, such as a
# death a round, differ between games, and so belong to a mode's recipe.
_KILLS_IN = {"headshots": 1, "first_kills": 1, "three_kills": 3, "four_kills": 4, "five_kills": 5}


def spellings(listed: Sequence[str], names: Iterable[str]) -> dict[str, str]:
    """How a mode that lists these stats spells each name. An unusual new stat keeps its first spelling."""
    names = list(dict.fromkeys(names))
    usual = [name.lower() for name in names if name.lower() in _USUAL or "_" in name]
    chosen: dict[str, str] = {}
    for group in (listed, usual, names):
        # Recipes name stats in lower case, so that wins where there is a choice.
        for name in sorted(group, key=lambda name: name != name.lower()):
            chosen.setdefault(name_key(name), name)
    return {name: chosen[name_key(name)] for name in names}


def columns(listed: Sequence[str], stored: Iterable[str]) -> list[str]:
    """Each of a mode's stats once, and all that a game holds: an earlier release stored them unlisted too."""
    held = dict.fromkeys(stored)
    keys, spelling = set(map(name_key, held)), spellings(listed, listed)
    shown = [
        name for name in listed if name in held or (name == spelling[name] and name_key(name) not in keys)
    ]
    return list(dict.fromkeys([*shown, *held]))


def joined(player: str, values: Iterable[tuple[str, float]]) -> dict[str, float]:
    """One line of stats, from values that may name a stat more than once."""
    line: dict[str, float] = {}
    for stat, value in values:
        if stat in line and line[stat] != value:
            both = f"{format_number(line[stat])} and {format_number(value)}"
            message = f"{player} has two values for “{stat}”: {both}."
            raise Refusal(message, code="contradictory_stats", field="teams")
        line[stat] = value
    return line


def respelt(player: str, line: Mapping[str, float], spelling: Mapping[str, str]) -> dict[str, float]:
    return joined(player, ((spelling.get(stat, stat), value) for stat, value in line.items()))


def impossibility(line: Mapping[str, float]) -> str:
    """Why a player's stats in one game cannot all be true, whatever the game. Empty if they can."""
    known = {stat.lower(): value for stat, value in line.items()}
    if (kills := known.get("kills")) is None:
        return ""
    for stat, each in _KILLS_IN.items():
        # Some games take a kill off for a suicide, and so can go below none.
        if known.get(stat, 0) * each > max(kills, 0):
            return f"{format_number(known[stat])} {stat.replace('_', ' ')} with {format_number(kills)} kills"
    return ""


def without_impossible(game: GameResult) -> tuple[GameResult, dict[str, str]]:
    """The game without the lines that cannot be true, and the reason for each by its player.

    A whole line goes, since nothing says which of its numbers is the wrong one.
    """
    lines = (pair for team in game.teams for pair in zip(team.players, team.stats, strict=False))
    reasons = {player: reason for player, line in lines if (reason := impossibility(line))}
    if reasons:
        game = with_lines(game, lambda player, line: {} if player in reasons else line)
    return game, reasons


def with_lines(
    game: GameResult, change: Callable[[str, Mapping[str, float]], Mapping[str, float]]
) -> GameResult:
    """The game with `change(player, line)` in place of each line."""
    teams = (replace(team, stats=tuple(map(change, team.players, team.stats))) for team in game.teams)
    return replace(game, teams=tuple(teams))


def respelt_game(game: GameResult, spelling: Mapping[str, str]) -> GameResult:
    # Most files need nothing, and copying their lines would multiply an import's memory.
    if all(name == chosen for name, chosen in spelling.items()):
        return game
    return with_lines(game, lambda player, line: respelt(player, line, spelling))
