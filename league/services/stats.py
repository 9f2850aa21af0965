"""Giving a game's stats the names that its mode has for them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from league.actors import Actor
from league.errors import Refusal
from league.models import Mode, Participation
from league.queries.games import StoredTeam, lines_by_player
from league.results import GameResult
from league.services.changes import writing
from league.services.leagues import learn_stat_names, stat_spellings, update_mode
from league.signals import stats_arrived
from league.stats import impossibility, respelt, with_lines


def with_modes_stats(mode: Mode, actor: Actor, result: GameResult) -> GameResult:
    """Its players are given by name. Call it while `writing`: the mode learns the stats that are new."""
    spelling = stat_spellings(mode, _stats_in(result))
    result = with_lines(result, lambda player, line: _line(mode, player, line, spelling))
    take_stats(mode, actor, _stats_in(result), [result])
    return result


def take_stats(mode: Mode, actor: Actor, names: Collection[str], games: Iterable[GameResult]) -> None:
    """Call it while `writing` games, with the names of their stats as the mode spells them."""
    learn_stat_names(mode, actor, names)
    lines = (line for game in games for team in game.teams for line in team.stats)
    stats_arrived.send(Mode, mode=mode, names=names, lines=lines)


def count_stat(mode: Mode, actor: Actor, name: str) -> None:
    """One that the mode has already, in any case, stays as it is."""
    with writing(mode.league):
        learn_stat_names(mode, actor, stat_spellings(mode, [name]).values())


def stop_counting(mode: Mode, actor: Actor, name: str) -> None:
    with writing(mode.league):
        mode.refresh_from_db(fields=["stat_names"])
        update_mode(mode, actor, stat_names=[other for other in mode.stat_names if other != name])


def move_stat(mode: Mode, actor: Actor, name: str, before: str) -> None:
    """Naming both makes a double tap harmless."""
    with writing(mode.league):
        mode.refresh_from_db(fields=["stat_names"])
        names = [other for other in mode.stat_names if other != name]
        if name in mode.stat_names and before in names:
            names.insert(names.index(before), name)
            update_mode(mode, actor, stat_names=names)


def check_possible(teams: Sequence[StoredTeam], names: Sequence[str], stored: Sequence[StoredTeam]) -> None:
    """A line that the game has `stored` from an earlier release stays until someone corrects it."""
    earlier = lines_by_player(stored)
    name_of = dict(zip((player for team in teams for player in team.players), names, strict=True))
    for player, line in lines_by_player(teams).items():
        if (reason := impossibility(line)) and _folded(line) != _folded(earlier.get(player, {})):
            message = f"{name_of[player]} cannot have {reason}. Correct one of the two, or leave it out."
            raise Refusal(message, code="impossible_stats", field="teams")


def _folded(line: Mapping[str, float]) -> dict[str, float]:
    return {stat.lower(): value for stat, value in line.items()}


def _stats_in(result: GameResult) -> Sequence[str]:
    return [stat for team in result.teams for line in team.stats for stat in line]


def _line(
    mode: Mode, player: str, line: Mapping[str, float], spelling: Mapping[str, str]
) -> dict[str, float]:
    try:
        return respelt(player, line, spelling)
    except Refusal:
        # An earlier release let spellings disagree. Such values stay until someone corrects them.
        names = [spelling[stat] for stat in line]
        twins = {stat: value for stat, value in line.items() if names.count(spelling[stat]) > 1}
        seats = Participation.objects.filter(
            game__mode=mode, player__name=player, stats__has_keys=list(twins)
        )
        if any(
            stored and twins.items() <= stored.items() for stored in seats.values_list("stats", flat=True)
        ):
            return respelt(player, line, {stat: spelling[stat] for stat in line.keys() - twins.keys()})
        raise
