"""Comparing what is stored with a replay from scratch. Nothing is written."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from itertools import islice
from typing import Any

from league.models import League, Mode
from league.queries.games import read_history
from league.work.jobs import Progress, part_of
from ratings.models import Ladder, LadderState, Subtotal
from ratings.queries.ladders import new_replay
from ratings.queries.tallies import Scope, count, subtotal_of
from ratings.replay import Career, Replay, SeasonTally, Step

# One wrong game moves every rating after it, so the first few differences say it all.
MAX_DIFFERENCES = 10
# Room for sums taken in another order, and far below anything that a page shows.
TOLERANCE = 1e-9

Rows = Mapping[str, Mapping[str, Any]]


def differences(
    league: League, progress: Progress = lambda share: None, *, mode: Mode | None = None
) -> list[str]:
    """A sentence for each way in which the stored ratings, standings or forecasts are not the replay's.

    Work that is still pending shows as differences, and so may a game recorded meanwhile.
    """
    modes = [mode] if mode else league.modes.all()
    ladders = list(Ladder.objects.filter(mode__in=modes).select_related("mode__league"))
    return [*_subtotals(league, mode)] + [
        f"{ladder.mode.name}, {ladder.name}: {difference}"
        for index, ladder in enumerate(ladders)
        for difference in islice(_of_ladder(ladder, part_of(progress, index, len(ladders))), MAX_DIFFERENCES)
    ]


def _subtotals(league: League, mode: Mode | None) -> Iterator[str]:
    stored = Subtotal.objects.filter(league=league, tallies__isnull=False).defer("tallies")
    for row in stored.filter(mode=mode) if mode else stored:
        scope = Scope(league, row.mode, row.season)
        if count(scope, scope.games, subtotal_of(scope)) != count(scope, scope.games):
            yield f"{row.mode or 'Overall'}, {row.season or 'all time'}: the table is miscounted."


def _of_ladder(ladder: Ladder, progress: Progress) -> Iterator[str]:
    replay = new_replay(ladder.mode, ladder.system, ladder.settings)
    yield from _forecasts(ladder, replay, progress)
    replay.hear()
    yield from _ratings(ladder, replay)
    yield from _standings(ladder, replay)
    state = LadderState.objects.filter(ladder=ladder).defer("shared").first() or LadderState()
    if (state.games, state.position) != (replay.games, replay.position):
        yield f"the ratings do not stand at the last of the {replay.games:,} games."


def _forecasts(ladder: Ladder, replay: Replay, progress: Progress) -> Iterator[str]:
    """Plays the whole history into the replay."""
    games = ladder.mode.games.counted()
    total = games.count()
    for chunk in read_history(games):
        rows = ladder.rated_games.filter(game__in=[game.pk for game, _ in chunk])
        stored = {f"game {row.pop('game')}": row for row in rows.values("game", "sort_time", *Step._fields)}
        replayed = {
            f"game {game.pk}": replay.play(game, teams)._asdict() | {"sort_time": game.sort_time}
            for game, teams in chunk
        }
        yield from _compare(stored, replayed)
        progress(replay.games / max(total, replay.games))
    for game_id in ladder.rated_games.exclude(game__in=games).values_list("game", flat=True):
        yield f"game {game_id} is stored, but is not in the replay."


def _ratings(ladder: Ladder, replay: Replay) -> Iterator[str]:
    skill_fields = ("rating", "mean", "uncertainty")
    rows = ladder.ratings.values("player", *skill_fields, *(field.name for field in fields(Career)))
    replayed = {
        f"player {player}": asdict(career)
        | {name: getattr(replay.system.skill(player), name) for name in skill_fields}
        for player, career in replay.careers.items()
    }
    yield from _compare({f"player {row.pop('player')}": row for row in rows}, replayed)


def _standings(ladder: Ladder, replay: Replay) -> Iterator[str]:
    label = "player {1} in season {0}".format
    rows = ladder.standings.values("season", "player", *(field.name for field in fields(SeasonTally)))
    yield from _compare(
        {label(row.pop("season"), row.pop("player")): row for row in rows},
        {label(*key): asdict(tally) for key, tally in replay.standings.items()},
    )


def _compare(stored: Rows, replayed: Rows) -> Iterator[str]:
    for subject in sorted(stored.keys() - replayed.keys()):
        yield f"{subject} is stored, but is not in the replay."
    for subject, expected in replayed.items():
        if subject not in stored:
            yield f"{subject} is missing."
        elif name := next(
            (name for name in expected if not _same(stored[subject][name], expected[name])), ""
        ):
            yield f"{subject} has {name} {stored[subject][name]}, where the replay gives {expected[name]}."


def _same(stored: Any, expected: Any) -> bool:
    if isinstance(expected, float):
        return isinstance(stored, int | float) and math.isclose(
            stored, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE
        )
    if isinstance(expected, list | tuple):
        return isinstance(stored, list) and len(stored) == len(expected) and all(map(_same, stored, expected))
    if isinstance(expected, dict):
        return stored.keys() == expected.keys() and all(_same(stored[key], expected[key]) for key in expected)
    return bool(stored == expected)
