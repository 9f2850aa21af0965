"""Which of a file's games a league has already.

Each stored game accounts for at most one of the file's, so identical rematches are all kept.

1. Pair games with the same players and result at the same moment, then on the same day where one has no time.
2. Pair what is left by how an earlier file spelt it. This finds games that have been edited since.
3. Without a date the same result may be a rematch, so undated games are paired only with the games of a
   source that the file is evidently a copy of: one with which it shares runs of games in the same order.
"""

import hashlib
import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from league.names import name_key
from league.results import ALL_LOST, ALL_WON, GameResult

# A run must be so long that it is found in the league by chance at most this often.
_CHANCE = 0.01
# A copy may have many rows mended or added, and each of those breaks several runs.
_SHARE_OF_RUNS = 1 / 3
# Two nights can easily open with the same one or two results.
_SHORTEST_OPENING = 3
_LONGEST_RUN = 32
_LIKELY_SCORES = 10


@dataclass(frozen=True, slots=True)
class Trace:
    """What a game is recognised by."""

    # Equal for the same players, places and scores. None where it cannot equal any other.
    result: int | None
    # Empty for a game that came from no file.
    spelling: str
    day: date | None
    moment: datetime | None
    # For a stored game, the first import of its file; 0 if it was recorded some other way.
    source: int = 0
    is_voided: bool = False
    # For a game that a file has corrected since, how the first one spelt it.
    first_spelling: str = ""
    # These tell a corrected row from a new one: the result without its scores, who played, and the scores.
    outcome: int | None = None
    players: tuple[Hashable, ...] = ()
    scores: tuple[float, ...] = ()
    # Equal for the same stats, sets, map, notes, rated and forfeit; 0 where there are none.
    details: int = 0
    sets: frozenset[tuple[int, ...]] | None = None


@dataclass(frozen=True)
class Repeats:
    # From a game's index in the file to its index among the stored ones.
    pairs: dict[int, int]
    copied_sources: set[int]


Key = Callable[[Trace], Hashable]


def spelling_of(game: GameResult) -> str:
    teams = sorted(repr((sorted(map(name_key, team.players)), team.rank, team.score)) for team in game.teams)
    return hashlib.sha256(repr((str(game.played_at), teams)).encode()).hexdigest()[:32]


def result_key(teams: Sequence[tuple[Sequence[Hashable], int, float | None]]) -> int:
    """Whatever the order of teams and players, and whether places run 1, 1, 2 or 1, 1, 3."""
    places = sorted({rank for _, rank, _ in teams}) if len(teams) > 1 else [ALL_WON, ALL_LOST]
    # Scores go in as text, because -1 and -2 have the same hash.
    return hash(
        frozenset(
            (frozenset(players), places.index(rank), "" if score is None else repr(score + 0.0))
            for players, rank, score in teams
        )
    )


def find_repeats(file: Sequence[Trace], stored: Sequence[Trace], *, is_copy: bool = False) -> Repeats:
    """Both are in played order. `is_copy` says that the file is known to repeat the league's games."""
    pairs: dict[int, int] = {}
    everything = range(len(stored))

    def pair(among: Sequence[int], ours: Key, theirs: Key | None = None) -> None:
        taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
        for index in among:
            if index not in taken and (key := (theirs or ours)(stored[index])):
                waiting[key].append(index)
        for index, trace in enumerate(file):
            if index not in pairs and (queue := waiting.get(ours(trace))):
                pairs[index] = queue.popleft()

    # Sets tell apart a day's games that both ended 2-0.
    pair(everything, lambda game: game.day and game.sets and (game.result, game.sets, game.day, game.moment))
    # These go next, or an edited game could take the row of another that has its new result.
    pair(everything, lambda game: game.day and _untouched(game))
    pair(everything, lambda game: game.moment and (game.result, game.moment))
    pair(everything, _day_alone)
    pair(everything, _day_alone, _day)
    pair(everything, _day, _day_alone)
    pair(everything, lambda game: game.day and game.spelling, _spelling)
    pair(everything, lambda game: game.day and game.spelling, _first_spelling)

    copied = {game.source for game in stored}
    if not (is_copy or _is_export(file, stored, set(pairs.values()))):
        copied = copied_sources(file, stored, _result) | copied_sources(file, stored, _spelling)
    among = [index for index in everything if stored[index].source in copied]
    pair(among, _untouched)
    pair(among, _undated)
    pair(among, _spelling)
    pair(among, _spelling, _first_spelling)
    pair(among, _undated, _result)
    pair(among, _result, _undated)
    return Repeats(pairs, copied)


def _result(game: Trace) -> Hashable:
    return game.result


def _spelling(game: Trace) -> Hashable:
    return game.spelling


def _first_spelling(game: Trace) -> Hashable:
    return game.first_spelling


def _untouched(game: Trace) -> Hashable:
    return game.spelling and (game.spelling, game.result)


def _day(game: Trace) -> Hashable:
    return game.day and (game.result, game.day)


def _day_alone(game: Trace) -> Hashable:
    return None if game.moment else _day(game)


def _undated(game: Trace) -> Hashable:
    return None if game.day else game.result


def _is_export(file: Sequence[Trace], stored: Sequence[Trace], paired: set[int]) -> bool:
    """Whether the file has all of the league's dated games, and opens its undated ones with the league's."""
    left = [game for index, game in enumerate(stored) if index not in paired and not game.is_voided]
    undated = [game.result for game in file if not game.day]
    return bool(left) and list(map(_undated, left)) == undated[: len(left)]


def copied_sources(
    file: Sequence[Trace], stored: Sequence[Trace], key: Key, stored_key: Key | None = None
) -> set[int]:
    ours = [key(game) for game in file]
    key = stored_key or key
    sources: defaultdict[int, list[Hashable]] = defaultdict(list)
    for game in stored:
        sources[game.source].append(key(game) or object())
    length = _run_length(Counter(filter(None, map(key, stored))))
    runs = set(runs_of(ours, length))
    latest = max(sources, default=0)

    def is_copied(source: int, theirs: list[Hashable]) -> bool:
        shared = sum(run in runs for run in runs_of(theirs, length))
        if shared >= max(1, _SHARE_OF_RUNS * (min(len(ours), len(theirs)) - length + 1)):
            return True
        if source and source == latest:
            # The commonest case, and allowed weaker evidence: the last file again, with rows added.
            opening = iter(ours[: 2 * len(theirs)])
            return all(game in opening for game in theirs)
        return len(theirs) >= _SHORTEST_OPENING and ours[: len(theirs)] == theirs

    return {source for source, theirs in sources.items() if is_copied(source, theirs)}


def _run_length(counts: Mapping[Hashable, int]) -> int:
    """Longer where results repeat often, as they do among a few players who keep no scores."""
    total = max(1, sum(counts.values()))
    alike = (sum(count * (count - 1) for count in counts.values()) + 1) / (total * (total - 1) + 2)
    return min(_LONGEST_RUN, math.ceil(math.log(_CHANCE / total) / math.log(alike)))


def runs_of(keys: Sequence[Hashable], length: int) -> list[int]:
    return [hash(tuple(keys[start : start + length])) for start in range(len(keys) - length + 1)]


def may_be_chance(alike: Sequence[GameResult], players: int) -> bool:
    """Whether so many players could well have had these results again, in this order."""
    chance = 1.0
    for game in alike:
        sizes = [len(team.players) for team in game.teams]
        outcomes = math.perm(players, sum(sizes)) // math.prod(map(math.factorial, sizes))
        chance *= 1 / outcomes / (1 if game.teams[0].score is None else _LIKELY_SCORES)
        if chance <= _CHANCE:
            return False
    return bool(alike)
