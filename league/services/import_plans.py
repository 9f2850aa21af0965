"""What an import would do: which games are new or corrected, when they were played, and who is new."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from django.utils import timezone

from league.models import League, Mode
from league.names import name_key
from league.results import GameResult
from league.services.import_corrections import Comparison, Correction
from league.services.import_traces import Stored, read_stored, trace_of
from league.sheets.alignment import Alignment, align, nearly_whole
from league.sheets.choices import Choices
from league.sheets.problems import Answer, Question
from league.sheets.repeats import Trace, find_repeats, may_be_chance
from league.timing import Timing, after_others_that_day, timing_of, undated_beside
from league.work.jobs import Progress

DOUBTFUL_ROWS = Question(
    "doubtful_rows",
    "Some rows may be corrections of games that the league has, or other games. Which are they?",
    (
        Answer("correct", "corrections of those games"),
        Answer("add", "other games"),
        Answer("keep", "neither: change nothing"),
    ),
)
REPEATS = Question(
    "repeats",
    "Some undated rows are like games that the league has, but too few to tell. Are they the same games?",
    (Answer("skip", "the same games"), Answer("add", "rematches")),
)


@dataclass(frozen=True, slots=True)
class PlannedRow:
    # Its index among the file's games.
    row: int
    result: GameResult
    timing: Timing
    spelling: str


@dataclass(frozen=True)
class Plan:
    games: list[PlannedRow]
    # Every one on offer, whatever its answer, and the rows of those that are to be made.
    corrections: list[Correction]
    corrected: list[tuple[Correction, PlannedRow]]
    already_there: int
    # The first and last id of each run of stored games that the file has too.
    held: list[tuple[int, int]]
    # Whether one of those came from another file.
    overlaps: bool
    # Of the league's players, by the key of every name that they go by.
    player_ids: dict[str, int]
    # Those in the new and corrected games, by key, in their first spelling.
    names: dict[str, str]
    new_names: dict[str, str]
    digest: str
    # The first import of the file that this one is a later copy of.
    continues: int | None
    notices: list[str]
    questions: list[Question]


def plan_import(
    mode: Mode,
    games: Sequence[GameResult],
    choices: Choices,
    progress: Progress = lambda _: None,
    *,
    flags: Collection[str] = (),
) -> Plan:
    """`flags` are those of "rated" and "is_forfeit" that the file has a column for."""
    league, ids = mode.league, known_names(mode.league, choices.new_people)
    timings = [timing_of(league, game.played_at) if game.played_at else None for game in games]
    file = []
    for game, timing in zip(games, timings, strict=True):
        file.append(trace_of(league, game, timing, ids))
        progress(0)
    digest = hashlib.sha256("".join(trace.spelling for trace in file).encode()).hexdigest()
    stored = read_stored(mode, file, progress)
    is_copy = choices.repeats == "skip" or mode.imports.filter(is_staged=False, digest=digest).exists()
    compared = [] if choices.repeats == "add" else stored.traces
    found = find_repeats(file, compared, is_copy=is_copy)
    stored.read_results(nearly_whole(compared, set(found.pairs.values())))
    alignment = align(file, compared, found)
    comparison = Comparison(mode, games, file, stored, ids, flags)
    corrections = comparison.corrections(alignment, choices, progress)
    pairs = _settled(alignment, corrections, stored.traces)

    made = [each for each in corrections if each.answer == "correct"]
    retimed = {each.row for each in made if "played_at" in each.fields}
    known = {row: stored.timings[index] for row, index in pairs.items() if row not in retimed}
    placed = list(_placed(league, timings, known, stored.timings))
    new = [PlannedRow(i, games[i], placed[i], file[i].spelling) for i in range(len(games)) if i not in pairs]
    corrected = [
        (each, PlannedRow(each.row, games[each.row], placed[each.row], file[each.row].spelling))
        for each in made
    ]
    names = _names(new, made, games, ids)
    sources = {stored.traces[index].source for index in pairs.values()} - {0}
    copied = (found.copied_sources | (sources & alignment.lined_up)) - {0}
    questions = [DOUBTFUL_ROWS] if any(each.answer is None for each in corrections) else []
    if not (is_copy or questions) and _rests_on_chance(games, pairs):
        questions = [REPEATS]
    return Plan(
        games=new,
        corrections=corrections,
        corrected=corrected,
        already_there=len(pairs) - len(made),
        held=list(_runs_of_ids(stored, set(pairs.values()))),
        overlaps=bool(sources),
        player_ids=ids,
        names=names,
        new_names={key: name for key, name in names.items() if key not in ids},
        digest=digest,
        continues=min(copied, default=None),
        notices=[] if choices.repeats else list(_notices(file, stored.traces, pairs)),
        questions=questions,
    )


def known_names(league: League, new_people: Collection[str] = ()) -> dict[str, int]:
    """Players' ids by the keys of their names and aliases, former names too, except those of `new_people`."""
    others = set(map(name_key, new_people))
    aliases = {
        key: player for key, player in league.aliases.values_list("key", "player") if key not in others
    }
    return aliases | dict(league.players.values_list("key", "pk"))


def _settled(
    alignment: Alignment, corrections: Sequence[Correction], stored: Sequence[Trace]
) -> dict[int, int]:
    """The rows that are stored games. A changed row is a new game if the old one was voided."""
    near = {row: index for row, (index, _) in alignment.near.items() if not stored[index].is_voided}
    added = {each.row for each in corrections if each.answer == "add"}
    # If what differs in a short list is other games, then so is the rest of it.
    others = alignment.lined_up - {stored[index].source for row, index in near.items() if row not in added}
    return {
        row: index
        for row, index in (alignment.pairs | near).items()
        if row not in added and (stored[index].day or stored[index].source not in others)
    }


def _rests_on_chance(games: Sequence[GameResult], rows: Collection[int]) -> bool:
    if not rows or any(games[row].played_at for row in rows):
        return False
    players = {name for game in games for name in game.players}
    return may_be_chance([games[row] for row in rows], len(players))


def _names(
    new: Sequence[PlannedRow], made: Sequence[Correction], games: Sequence[GameResult], ids: dict[str, int]
) -> dict[str, str]:
    spelt = [name for game in new for name in game.result.players]
    for each in made:
        seats = {seat for players, *_ in each.teams for seat in players}
        own = games[each.row].players
        spelt += [name for name in own if ids.get(name_key(name), name_key(name)) in seats]
    names: dict[str, str] = {}
    for name in dict.fromkeys(spelt):
        names.setdefault(name_key(name), name)
    return names


def _runs_of_ids(stored: Stored, indexes: set[int]) -> Iterator[tuple[int, int]]:
    held = {stored.ids[index] for index in indexes}
    for is_held, run in groupby(sorted(stored.ids), held.__contains__):
        if is_held:
            ids = list(run)
            yield ids[0], ids[-1]


def _placed(
    league: League, timings: Sequence[Timing | None], known: dict[int, Timing], stored: Sequence[Timing]
) -> Iterator[Timing]:
    """An undated game follows the row before it, stored or new. Those at the top precede the first other."""
    latest = {timing["day"]: timing["sort_time"] for timing in stored}
    anchors = (known.get(index) or timing for index, timing in enumerate(timings))
    previous = next(filter(None, anchors), None) or timing_of(league, timezone.now())
    if known:
        # Among equal times a newer id comes later.
        previous = {**previous, "sort_time": previous["sort_time"] - timedelta(microseconds=1)}
    for index, timing in enumerate(timings):
        if index in known:
            previous = known[index]
        elif timing is None:
            previous = undated_beside(previous)
        else:
            previous = after_others_that_day(timing, latest.get(timing["day"]))
            latest[timing["day"]] = max(previous["sort_time"], latest.get(timing["day"], timing["sort_time"]))
        yield previous


def _notices(file: Sequence[Trace], stored: Sequence[Trace], pairs: dict[int, int]) -> Iterator[str]:
    """Only undated games leave room for doubt."""
    paired = set(pairs.values())
    unpaired = {game.result for index, game in enumerate(stored) if index not in paired}
    undated = [index for index, game in enumerate(file) if game.day is None]
    if skipped := sum(index in pairs for index in undated):
        yield f"Undated games taken for ones the league has, as they come in the same order: {skipped:,}."
    if added := sum(index not in pairs and file[index].result in unpaired for index in undated):
        yield f"Undated games taken for rematches, though the league has the same result: {added:,}."
