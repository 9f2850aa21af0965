"""The stats that come with a lobby's result. Several people may each count a part of one game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from league.errors import Refusal
from league.models import Mode
from league.queries.games import StoredTeam
from league.queries.players import player_names
from league.services.leagues import stat_spellings
from league.services.stats import check_possible
from league.stats import respelt
from matchmaking.models import Lobby

# By player's id, then by stat.
Counts = Mapping[int, dict[str, float]]


def packed(counts: Counts) -> list[dict[str, Any]]:
    """As JSON, with the ids where merging and archives look for them."""
    return [{"players": list(counts), "stats": list(counts.values())}] if counts else []


def unpacked(groups: Iterable[Mapping[str, Any]]) -> Counts:
    pairs = (pair for group in groups for pair in zip(group["players"], group["stats"], strict=True))
    return {player: line for player, line in pairs if line}


def counts_so_far(lobby: Lobby) -> Counts:
    """Its game's, or else its report's."""
    if lobby.game:
        return {seat.player_id: seat.stats for seat in lobby.game.participations.all() if seat.stats}
    report = getattr(lobby, "report", None)
    return unpacked([*report.stats, *(report.stopped or ())]) if report else {}


def overlaid(earlier: Counts, later: Counts) -> Counts:
    return {player: {**earlier.get(player, {}), **later.get(player, {})} for player in {**earlier, **later}}


def gathered(parts: Iterable[Counts]) -> Counts:
    """Several people's counts of one game. Where two counted the same thing, the first stands."""
    whole: Counts = {}
    for part in parts:
        counted = {player: {stat: n for stat, n in line.items() if n} for player, line in whole.items()}
        whole = overlaid(overlaid(whole, part), counted)
    return whole


def news_in(later: Counts, earlier: Counts) -> list[tuple[int, str]]:
    """The players and stats that it adds or changes."""
    return [
        (player, stat)
        for player, line in later.items()
        for stat, value in line.items()
        if earlier.get(player, {}).get(stat) != value
    ]


def contradicts(later: Counts, earlier: Counts) -> bool:
    """A goal for someone who was left at none is only one that the first person missed."""
    return any(earlier.get(player, {}).get(stat) for player, stat in news_in(later, earlier))


def check_counted_by(mode: Mode, stats: Iterable[str]) -> None:
    """A player's report may not teach a mode new stats."""
    if new := sorted(set(stat_spellings(mode, stats).values()) - set(mode.stat_names)):
        message = f"{mode.name} does not count “{new[0]}”. An organizer can add it."
        raise Refusal(message, code="unknown_stat", field="teams")


def stats_in(counts: Counts) -> list[str]:
    return list(dict.fromkeys(stat for line in counts.values() for stat in line))


def read_counts(lobby: Lobby, given: Counts, players: Sequence[int]) -> Counts:
    """In the mode's spelling. What cannot be stored is refused now, rather than when it is confirmed."""
    if not (given := {player: line for player, line in given.items() if line}):
        return {}
    names = player_names(lobby.league, given)
    if strangers := [names.get(player, "A removed player") for player in given if player not in players]:
        message = f"{strangers[0]} has stats, but is not in these teams."
        raise Refusal(message, code="stats_without_player", field="stats")
    spelling, earlier = stat_spellings(lobby.mode, stats_in(given)), counts_so_far(lobby)
    counts = {player: respelt(names[player], line, spelling) for player, line in given.items()}
    counted = StoredTeam(tuple(counts), 1, None, ())
    check_possible(
        [counted.with_lines(overlaid(earlier, counts))],
        [names[player] for player in counts],
        [counted.with_lines(earlier)],
    )
    return counts
