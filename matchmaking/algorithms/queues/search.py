"""The ways of forming games. Each gives games that share no ticket."""

import math
import random
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice

from matchmaking.algorithms.queues.packing import first_game
from matchmaking.algorithms.queues.pool import Pool
from matchmaking.algorithms.queues.quality import Candidate, assess, is_too_mixed
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.algorithms.queues.seekers import Kind, Seeker, longest_waiting_first

# Seats assessed in the hunt for better games, shared by all tickets: about a tenth of a second.
# A short queue is searched thoroughly, and a long one has near neighbours anyway.
EFFORT = 24_000
FEWEST_TRIES = 8
# A later sweep seldom finds anything, and the next pass is only seconds away.
SWEEPS = 4
# In a 1v1 the nearest in rating may be too uncertain, so look at least this far on each side.
LEAST_REACH = 8
# One more game outweighs any difference in quality and waiting.
GAME_WORTH = 1_000.0
# When not everyone fits, a round waited counts as it does in a team game's quality.
ROUND_WORTH = 0.01


def in_order(seekers: Sequence[Seeker], rules: QueueRules) -> Iterator[Candidate]:
    """Fill games with the earliest tickets that fit, whatever their ratings."""
    lines: dict[Kind, deque[Seeker]] = defaultdict(deque)
    place = {seeker: index for index, seeker in enumerate(seekers)}
    for seeker in seekers:
        lines[seeker.kind].append(seeker)
    while True:
        front = [seeker for (size, _), line in lines.items() for seeker in islice(line, rules.seats // size)]
        group = first_game(sorted(front, key=place.__getitem__), rules)
        if not group or not (game := assess(group, rules)):
            return
        for seeker in group:
            lines[seeker.kind].remove(seeker)
        yield game


def good_games(pool: Pool, rules: QueueRules) -> Iterator[Candidate]:
    """Games that reach the quality needed. Their members leave the pool.

    1. In rating order, take the best set of games among neighbours.
    2. Those left have new neighbours, so do that again.
    3. For each of the longest waiting still left, search more widely.
    """
    hopeful = Pool(seeker for seeker in pool.weakest_first() if not is_too_mixed(seeker, rules))
    for _ in range(SWEEPS):
        games = list(_among_neighbours(hopeful.weakest_first(), rules))
        for game in games:
            hopeful.remove(game.members)
            pool.remove(game.members)
        yield from games
        if not games:
            break
    anchors = sorted(hopeful.weakest_first(), key=longest_waiting_first)[
        : EFFORT // rules.seats // FEWEST_TRIES
    ]
    for game in around_each(anchors, hopeful, rules, least_margin=0):
        pool.remove(game.members)
        yield game


def _among_neighbours(seekers: Sequence[Seeker], rules: QueueRules) -> Iterator[Candidate]:
    """The best set of good games among tickets that are next to each other in `seekers`.

    This is weighted interval scheduling: `worth[i]` is the most that tickets from i onwards can give.
    """
    count, seats = len(seekers), rules.seats
    worth = [0.0] * (count + 1)
    chosen: dict[int, tuple[Candidate, int]] = {}
    end, players = count, 0
    for start in reversed(range(count)):
        players += seekers[start].size
        while players > seats:
            end -= 1
            players -= seekers[end].size
        worth[start] = worth[start + 1]
        if players < seats:
            continue
        group = seekers[start:end]
        waited = sum(seeker.waited * seeker.size for seeker in group) / seats / rules.round_seconds
        base = GAME_WORTH + ROUND_WORTH * waited + worth[end]
        # No quality is above 1, so most windows need no assessing.
        if (
            base + 1 > worth[start]
            and (game := assess(group, rules, 0))
            and base + game.quality > worth[start]
        ):
            worth[start], chosen[start] = base + game.quality, (game, end)
    start = 0
    while start < count:
        if start in chosen:
            game, start = chosen[start]
            yield game
        else:
            start += 1


def around_each(
    anchors: Sequence[Seeker], pool: Pool, rules: QueueRules, *, least_margin: float = -math.inf
) -> Iterator[Candidate]:
    """Give each anchor, longest waiting first, the best game found for it. Its members leave the pool."""
    tries = EFFORT // rules.seats // max(len(anchors), 1)
    # The pool only shrinks, so a kind of ticket that once fits no game never will.
    misfits = set()
    for anchor in sorted(anchors, key=longest_waiting_first):
        if anchor not in pool or anchor.kind in misfits:
            continue
        game = _best_around(anchor, pool.near(anchor, max(rules.seats, LEAST_REACH)), rules, tries)
        if game is None:
            misfits.add(anchor.kind)
        elif game.margin >= least_margin:
            pool.remove(game.members)
            yield game


def at_random(seekers: Sequence[Seeker], rules: QueueRules, rng: random.Random) -> Iterator[Candidate]:
    """Newcomers play each other. Those left over meet the nearest others who have waited a round."""
    allowed = [seeker for seeker in seekers if not (seeker.top and rules.protect_top)]
    newcomers = [seeker for seeker in allowed if seeker.newcomer]
    rng.shuffle(newcomers)
    left = dict.fromkeys(newcomers)
    for game in in_order(newcomers, rules):
        yield game
        for seeker in game.members:
            del left[seeker]
    pool = Pool([*left, *(seeker for seeker in allowed if seeker.rounds and not seeker.newcomer)])
    yield from around_each(list(left), pool, rules)


def _best_around(anchor: Seeker, near: Sequence[Seeker], rules: QueueRules, tries: int) -> Candidate | None:
    """Start from the nearest tickets that fit, then keep any exchange that improves the game."""
    group = first_game([anchor, *near], rules)
    if not group or group[0] is not anchor or not (best := assess(group, rules)):
        return None
    while tries > 0:
        for other in islice(_exchanges(group, near, rules), tries):
            tries -= 1
            if better := assess(other, rules, best.margin + 1e-9):
                group, best = other, better
                break
        else:
            break
    return best


def _exchanges(group: list[Seeker], near: Sequence[Seeker], rules: QueueRules) -> Iterator[list[Seeker]]:
    """Groups with one outsider in and the first member kept. Another size of party may displace several."""
    for outsider in near:
        if outsider in group:
            continue
        for index in range(len(group) - 1, 0, -1):
            if group[index].size == outsider.size:
                yield [*group[:index], *group[index + 1 :], outsider]
        others = [seeker for seeker in near if seeker is not outsider]
        rebuilt = first_game([group[0], outsider, *others], rules)
        if rebuilt and rebuilt[0] is group[0]:
            yield rebuilt
