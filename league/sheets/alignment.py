"""Which of a file's remaining rows may be stored games that the sheet has corrected.

A correction stands where a stored game stood, and that game is gone from the file. A rematch leaves the
stored game's own row in place. So the file and the league are compared as two versions of one list.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum

from league.sheets.repeats import Key, Repeats, Trace, copied_sources, runs_of

# A later copy of a sheet has at least this share of the earlier one's games.
MOST = 0.8
# Comparing every row with every other takes too long beyond this, so runs of rows are compared first.
_PAIRS_COMPARED = 250_000
_RUN = 16
_SHORT = 20


class Fit(Enum):
    MOMENT = "the same players, at a time that no other game of theirs has"
    PLACE = "the same players and day, between the same rows"
    DAY = "the same players and day, elsewhere in the file"
    PLAYER = "all players but one, between the same rows"
    DATE = "the same result at another time"


@dataclass(frozen=True)
class Alignment:
    # From a row's index to a stored game's: those that agree, and those that may be corrections.
    pairs: dict[int, int]
    near: dict[int, tuple[int, Fit]]
    # An undated source too short to have runs in common with the file, which lists its players in order.
    lined_up: set[int]


def align(file: Sequence[Trace], stored: Sequence[Trace], repeats: Repeats) -> Alignment:
    if not stored or (len(repeats.pairs) == len(file) and not any(row.details for row in file)):
        return Alignment(dict(repeats.pairs), {}, set())
    copied = set(repeats.copied_sources)
    if any(row.scores and not row.day for row in file):
        copied |= copied_sources(file, stored, _outcome, _unscored_outcome)
    lined_up, differing = _lined_up(file, stored, copied)
    days, paired = {row.day for row in file}, set(repeats.pairs.values())
    games = [
        index
        for index, game in enumerate(stored)
        if index in paired or (game.day in days and (game.day or game.source in copied | lined_up))
    ]
    lists = _Lists(file, stored, repeats.pairs, games)
    for row, game in differing:
        lists.take(row, game, Fit.PLACE)
    lists.match_moments()
    lists.match_places()
    pairs = lists.pair_the_rest()
    lists.match_elsewhere(pairs)
    return Alignment(pairs, lists.near, lined_up)


def nearly_whole(stored: Sequence[Trace], paired: set[int]) -> list[int]:
    """The games that a file lacks, of the sources that it otherwise repeats."""
    sizes = Counter(game.source for game in stored)
    found = Counter(stored[index].source for index in paired)
    whole = {
        source for source, count in found.items() if count >= min(sizes[source] - 1, MOST * sizes[source])
    }
    return [index for index, game in enumerate(stored) if game.source in whole and index not in paired]


class _Lists:
    def __init__(
        self, file: Sequence[Trace], stored: Sequence[Trace], pairs: dict[int, int], games: list[int]
    ) -> None:
        self.file, self.stored, self.games = file, stored, games
        self.near: dict[int, tuple[int, Fit]] = {}
        self.taken: set[int] = set()
        self.repeated_sources = {stored[game].source for game in pairs.values()}
        # A game goes by the row that it was paired with, since it may have been edited.
        self.row_labels = [_label(row) for row in file]
        self.game_labels = {index: _label(stored[index]) for index in games}
        self.game_labels |= {game: self.row_labels[row] for row, game in pairs.items()}
        # How many more of each the file has than the league.
        self.surplus = Counter(self.row_labels)
        self.surplus.subtract(self.game_labels.values())

    def match_moments(self) -> None:
        rows = _only_ones(self.file, range(len(self.file)))
        for key, game in _only_ones(self.stored, self.games).items():
            if key in rows and self._is_extra(rows[key]) and self._is_missing(game):
                self.take(rows[key], game, Fit.MOMENT)

    def match_places(self) -> None:
        rows = [row for row in range(len(self.file)) if row not in self.near]
        games = [game for game in self.games if game not in self.taken]
        same = _matches([self.row_labels[row] for row in rows], [self.game_labels[game] for game in games])
        for ours, theirs, is_last in _gaps(same, rows, games):
            # Rows added at the end may repeat the result that was corrected, which hides that it is gone.
            is_exchange = len(ours) == len(theirs) and not is_last
            ours = [row for row in ours if self._is_extra(row)]
            theirs = [game for game in theirs if is_exchange or self._is_missing(game)]
            for our_key, their_key in ((_outcome_that_day, _unscored_that_day), (_players_that_day,) * 2):
                keys = [our_key(self.file[row]) for row in ours]
                for i, j in _matches(keys, [their_key(self.stored[game]) for game in theirs]):
                    row, game = ours[i], theirs[j]
                    is_free = self._is_extra(row) and (is_exchange or self._is_missing(game))
                    if is_free and _times_agree(self.file[row], self.stored[game]):
                        self.take(row, game, Fit.PLACE)
                ours = [row for row in ours if row not in self.near]
                theirs = [game for game in theirs if game not in self.taken]
            if len(ours) == len(theirs):
                self._match_players(ours, theirs, is_last=is_last)

    def pair_the_rest(self) -> dict[int, int]:
        """Among rematches with one result, each row goes to the game with its details, or else in order."""
        pairs: dict[int, int] = {}
        for by_details in (True, False):
            used, waiting = self.taken | set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
            for game in self.games:
                if game not in used:
                    waiting[self.game_labels[game], by_details and self.stored[game].details].append(game)
            for row, trace in enumerate(self.file):
                if row in self.near or row in pairs or (by_details and not trace.details):
                    continue
                if queue := waiting.get((self.row_labels[row], by_details and trace.details)):
                    pairs[row] = queue.popleft()
        return pairs

    def match_elsewhere(self, pairs: dict[int, int]) -> None:
        paired = set(pairs.values())
        first_game, last_row = min(paired, default=0), max(pairs, default=len(self.file))

        def match(games: Sequence[int], key: Key, fit: Fit, holds: Callable[[Trace, Trace], bool]) -> None:
            waiting = defaultdict[Hashable, deque[int]](deque)
            for game in games:
                if game not in paired and game not in self.taken and self.stored[game].day:
                    waiting[key(self.stored[game])].append(game)
            for row, trace in enumerate(self.file):
                if row in pairs or row in self.near or not (queue := waiting.get(key(trace))):
                    continue
                # A file of the latest games drops rows at its top as it gains them at its end.
                has_moved_on = queue[0] < first_game and row > last_row
                if fit == Fit.DATE and len(games) == 1:
                    # A mistyped year moves one row in just that way.
                    has_moved_on = False
                if not has_moved_on and holds(trace, self.stored[queue[0]]):
                    self.take(row, queue.popleft(), fit)

        match(self.games, _players_that_day, Fit.DAY, _times_agree)
        missing = nearly_whole(self.stored, paired | self.taken) if pairs else []
        match(missing, lambda game: game.result, Fit.DATE, lambda row, _: bool(row.day))

    def _match_players(self, rows: list[int], games: list[int], *, is_last: bool) -> None:
        for row, game in zip(rows, games, strict=True):
            ours, theirs = self.file[row], self.stored[game]
            gained, lost = set(ours.players) - set(theirs.players), set(theirs.players) - set(ours.players)
            is_alike = max(len(gained), len(lost)) == 1 and (ours.scores == theirs.scores or not is_last)
            is_free = (
                self._is_extra(row) and self._is_missing(game) and theirs.source in self.repeated_sources
            )
            if is_alike and is_free and (ours.day, ours.moment) == (theirs.day, theirs.moment):
                self.take(row, game, Fit.PLAYER)

    def _is_extra(self, row: int) -> bool:
        return self.surplus[self.row_labels[row]] > 0

    def _is_missing(self, game: int) -> bool:
        return self.surplus[self.game_labels[game]] < 0

    def take(self, row: int, game: int, fit: Fit) -> None:
        self.near[row] = game, fit
        self.taken.add(game)
        self.surplus[self.row_labels[row]] -= 1
        self.surplus[self.game_labels.get(game, 0)] += 1


def _label(game: Trace) -> int:
    return hash((game.result, game.day, game.moment))


def _outcome(game: Trace) -> Hashable:
    return game.outcome


def _unscored_outcome(game: Trace) -> Hashable:
    return None if game.scores else game.outcome


def _outcome_that_day(game: Trace) -> Hashable:
    return game.outcome, game.day


def _unscored_that_day(game: Trace) -> Hashable:
    return _unscored_outcome(game), game.day


def _players_that_day(game: Trace) -> Hashable:
    return hash(frozenset(game.players)), game.day


def _times_agree(row: Trace, game: Trace) -> bool:
    """A sheet often has only the day of a game that was recorded here, or gains times along with scores."""
    if row.moment and game.moment:
        return row.moment == game.moment
    return row.moment == game.moment or not game.source or row.outcome == _unscored_outcome(game)


def _only_ones(traces: Sequence[Trace], among: Sequence[int]) -> dict[Hashable, int]:
    """Some sheets give one time to a whole evening, which then tells nothing."""
    found = defaultdict[Hashable, list[int]](list)
    for index in among:
        if traces[index].moment:
            found[hash(frozenset(traces[index].players)), traces[index].moment].append(index)
    return {key: indexes[0] for key, indexes in found.items() if len(indexes) == 1}


def _lined_up(
    file: Sequence[Trace], stored: Sequence[Trace], copied: set[int]
) -> tuple[set[int], list[tuple[int, int]]]:
    """The latest source that does, if any, and the rows and games that differ."""
    rows = [index for index, row in enumerate(file) if not row.day]
    sources = defaultdict[int, list[int]](list)
    for index, game in enumerate(stored):
        if game.source and not game.day:
            sources[game.source].append(index)
    # The same few fixtures in another week often have most of the same winners.
    weak = {
        s for s, games in sources.items() if len(games) < _SHORT and not any(stored[g].scores for g in games)
    }
    # The file's first rows cannot be a copy of two.
    for source in () if (copied - weak) & sources.keys() else sorted(sources, reverse=True):
        games = sources[source]
        both = list(zip(rows, games, strict=False))
        if not 2 <= len(games) <= len(rows):
            continue
        if any(set(file[row].players) != set(stored[game].players) for row, game in both):
            continue
        # Every night of the same two players lines up with every other.
        if source != max(sources) and len({frozenset(stored[game].players) for game in games}) == 1:
            continue
        differing = [
            (row, game)
            for row, game in both
            if file[row].result != stored[game].result
            and file[row].outcome != _unscored_outcome(stored[game])
        ]
        if 1 <= len(differing) <= max(1, (1 - MOST) * len(games)):
            return {source}, differing
    return set(), []


def _matches(ours: Sequence[Hashable], theirs: Sequence[Hashable], run: int = _RUN) -> list[tuple[int, int]]:
    """The indexes of what two lists have in common, in order."""
    start, shorter = 0, min(len(ours), len(theirs))
    while start < shorter and ours[start] == theirs[start]:
        start += 1
    found = [(index, index) for index in range(start)]
    ours, theirs = ours[start:], theirs[start:]
    if len(ours) * len(theirs) <= _PAIRS_COMPARED:
        rest = _in_blocks(SequenceMatcher(None, ours, theirs, autojunk=False))
    elif run:
        anchors = _in_blocks(SequenceMatcher(None, runs_of(ours, run), runs_of(theirs, run)))
        rest = list(anchors)
        for left, right, _ in _gaps(anchors, range(len(ours)), range(len(theirs))):
            inner = _matches([ours[i] for i in left], [theirs[j] for j in right], run=0)
            rest += [(left[i], right[j]) for i, j in inner]
    else:
        rest = []
    return found + [(start + i, start + j) for i, j in sorted(rest)]


def _in_blocks(matcher: "SequenceMatcher[Hashable]") -> list[tuple[int, int]]:
    return [(i + step, j + step) for i, j, size in matcher.get_matching_blocks() for step in range(size)]


def _gaps(
    matches: list[tuple[int, int]], ours: Sequence[int], theirs: Sequence[int]
) -> Iterator[tuple[Sequence[int], Sequence[int], bool]]:
    """What both lists have between two matches, and whether that is after the last."""
    our_start = their_start = 0
    for our_end, their_end in [*matches, (len(ours), len(theirs))]:
        if our_start < our_end and their_start < their_end:
            yield ours[our_start:our_end], theirs[their_start:their_end], our_end == len(ours)
        our_start, their_start = our_end + 1, their_end + 1
