"""Whole states kept along the way: close together near the present, ever sparser further back."""

import gzip
import io
import json
from dataclasses import asdict
from datetime import date
from itertools import chain
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from league.queries.games import Position
from ratings.models import Checkpoint, Ladder, ReplayPoint
from ratings.replay import Career, Replay, SeasonTally

SPACING = 100


def spacing_for(headcount: int) -> int:
    """A checkpoint costs about as much as a game for every two players, so a large league takes fewer."""
    return SPACING << (headcount // (4 * SPACING)).bit_length()


def worth_keeping(games: int, total: int) -> bool:
    """A multiple of 100 * 2^k is kept while it is within two such steps of the end.

    An edit n games back then replays a few times n games, and 100,000 games need about a dozen.
    """
    if games == 0 or games % SPACING:
        return False
    steps = games // SPACING
    largest_power_of_two = steps & -steps
    return total - games < 2 * SPACING * largest_power_of_two


def point_of(replay: Replay) -> dict[str, Any]:
    """The fields of a ReplayPoint."""
    last_time, last_game_id = replay.position or (None, 0)
    return {
        "games": replay.games,
        "last_time": last_time,
        "last_game_id": last_game_id,
        "last_day": replay.last_day,
        "heard_until": replay.heard_until,
        "shared": replay.system.dump_shared(),
    }


def resume_at(replay: Replay, point: ReplayPoint) -> None:
    replay.games, replay.position, replay.last_day = point.games, point.position, point.last_day
    replay.heard_until = point.heard_until
    replay.system.load_shared(bytes(point.shared))


def take_checkpoint(ladder: Ladder, replay: Replay) -> Checkpoint:
    """Not yet saved. The replay must have every player loaded."""
    standings = [[*key, asdict(tally)] for key, tally in replay.standings.items()]
    careers = (
        [player, asdict(career), replay.system.dump_player(player)]
        for player, career in replay.careers.items()
    )
    # A line of JSON at a time, since a large league's whole text takes tens of megabytes.
    packed = io.BytesIO()
    with gzip.open(packed, "wt", compresslevel=1, encoding="utf-8") as lines:
        for line in chain([standings], careers):
            print(json.dumps(line, cls=DjangoJSONEncoder), file=lines)
    return Checkpoint(ladder=ladder, players=packed.getvalue(), **point_of(replay))


def rewind(ladder: Ladder, replay: Replay, since: Position | None) -> None:
    """Put a new replay at the last checkpoint before `since`, and drop those that the change outdates."""
    valid = ladder.checkpoints.none()
    if since:
        valid = ladder.checkpoints.filter(last_time__lte=since[0]).exclude(
            last_time=since[0], last_game_id__gte=since[1]
        )
    checkpoint = valid.order_by("games").last()
    ladder.checkpoints.filter(games__gt=checkpoint.games if checkpoint else 0).only("pk").delete()
    if checkpoint is None:
        return
    resume_at(replay, checkpoint)
    lines = map(json.loads, gzip.GzipFile(fileobj=io.BytesIO(checkpoint.players)))
    replay.standings = {(season, player): SeasonTally(**tally) for season, player, tally in next(lines)}
    for player, career, state in lines:
        replay.careers[player] = Career(**career | {"last_played": date.fromisoformat(career["last_played"])})
        if state is not None:
            replay.system.load_player(player, state)


def thin_out(ladder: Ladder, total: int) -> None:
    counts = ladder.checkpoints.values_list("games", flat=True)
    ladder.checkpoints.filter(
        games__in=[games for games in counts if not worth_keeping(games, total)]
    ).delete()
