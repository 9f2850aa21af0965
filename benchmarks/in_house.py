"""Role queues, off-roles, tiers, and Discord's three seconds: each beside the same without it."""

import json
import random
import sqlite3
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from threading import Timer

from benchmarks.queues import MIXED, TICKETS, random_queue
from matchmaking.algorithms.queues.matcher import QueueRules, Ticket, match_queue
from matchmaking.algorithms.queues.roles import willing_seats
from matchmaking.algorithms.request import FADE, TeamRequest
from matchmaking.algorithms.teams import propose
from matchmaking.algorithms.wishes import Roles
from matchmaking.analysis.world import World
from ratings.systems.registry import create_system
from ratings.tables.tiers import MARGIN, tier_for
from tests.evenside.discord.support import APPLICATION, MANAGE_SERVER, Discord, Member
from tests.hosting.calls import Api, ask
from tests.support.receivers import Receiver
from tests.support.servers import Installation, wait_until

LANES = dict.fromkeys(["Top", "Jungle", "Mid", "Bot", "Support"], 1)
# How often each is somebody's favourite.
LIKED = (20, 15, 35, 20, 10)
PLAYERS, GAMES, SEEDS = 30, 300, 5
FLOORS = (None, 1350, 1450, 1550, 1650)
# A change of tier that is undone within so many of the player's games.
FLAP_GAMES = 3
LOCK_SECONDS = 4


def two_lanes(rng: random.Random) -> list[str]:
    [first] = rng.choices(list(LANES), LIKED)
    return [first, rng.choice([lane for lane in LANES if lane != first])]


def speed() -> Iterator[str]:
    yield f"| One pass over {TICKETS:,} tickets, 5v5 | Without roles | With two lanes each |\n|---|---|---|"
    for policy in ("fill", "skill"):
        for label, sizes in (("no parties", (1,)), ("parties", MIXED)):
            rng, cells = random.Random(0), []
            tickets, system, played = random_queue(TICKETS, sizes, rng)
            with_lanes = [
                replace(each, willing=tuple(willing_seats(LANES, 5, two_lanes(rng)) for _ in each.players))
                for each in tickets
            ]
            for waiting, quotas in ((tickets, None), (with_lanes, LANES)):
                rules, began = QueueRules(team_size=5, policy=policy), time.process_time()
                found = match_queue(waiting, rules, system, games_played=played, now=0, quotas=quotas)
                cells.append(f"{time.process_time() - began:.2f} s, {len(found.games)} games")
            yield f"| {policy.capitalize()}, {label} | {' | '.join(cells)} |"


def season(
    seed: int, *, shares: bool, fills: bool
) -> tuple[dict[int, list[bool]], dict[int, list[str]], list[float]]:
    """Whether each player was off their favourite in each game, their lanes, and the favourites' odds."""
    rng, world, system = random.Random(seed), World(PLAYERS, seed=seed), create_system("joint")
    lanes = {player: two_lanes(rng)[: 1 if fills else 2] for player in range(PLAYERS)}
    roles = Roles(LANES, lanes, flexible=set(lanes) if fills else (), must=True)
    off, odds = defaultdict[int, list[bool]](list), []
    rules = QueueRules(team_size=5, policy="fill", ease_newcomers=False)
    for _ in range(GAMES):
        line = rng.sample(range(PLAYERS), PLAYERS)
        tickets = [
            Ticket(player, (player,), place, (willing_seats(LANES, 5, roles.plays(player)),))
            for place, player in enumerate(line)
        ]
        found = match_queue(tickets, rules, system, games_played={}, now=PLAYERS, quotas=LANES).games[0]
        ten = [player for team in found.teams for player in team]
        owed = {
            player: sum(was * FADE**age for age, was in enumerate(reversed(off[player]))) for player in ten
        }
        request = TeamRequest(
            ratings={player: system.skill(player).mean for player in ten},
            names=dict.fromkeys(ten, ""),
            sizes=(5, 5),
            team_terms=system.team_terms,
            win_chances=system.win_chances,
            count=1,
            tolerance=0.02,
            wishes=[replace(roles, owed=owed if shares else {})],
        )
        [best] = propose(request)
        for player in ten:
            off[player].append(best.explanation.roles[player] != lanes[player][0])
        odds.append(max(best.chances))
        system.update(world.play(best.teams))
    return off, lanes, odds


def off_roles() -> Iterator[str]:
    yield (
        "| Off-roles | Of all seats | Off again next game | Most, less least, among those who prefer Mid "
        "| Favourite, on paper |\n|---|---|---|---|---|"
    )
    for fills, shares in product((True, False), repeat=2):
        label = f"{'A lane and Fill' if fills else 'Two lanes'}, {'shared' if shares else 'not shared'}"
        seats, again, gaps, odds = [], [], [], []
        for seed in range(SEEDS):
            off, lanes, favourites = season(seed, shares=shares, fills=fills)
            seats += [was for games in off.values() for was in games]
            again += [second for games in off.values() for first, second in pairwise(games) if first]
            mids = [statistics.fmean(games) for player, games in off.items() if lanes[player][0] == "Mid"]
            gaps.append(max(mids) - min(mids))
            odds += favourites
        share, twice, gap, favourite = map(statistics.fmean, (seats, again, gaps, odds))
        yield f"| {label} | {share:.0%} | {twice:.0%} | {100 * gap:.0f} points | {favourite:.1%} |"


def tiers() -> Iterator[str]:
    yield f"| In 100 games of a player | Changes of tier | Undone within {FLAP_GAMES} |\n|---|---|---|"
    margins = {"With the margin": MARGIN * create_system("joint").scale[1], "Without": 0.0}
    changes, flaps, games = Counter[str](), Counter[str](), 0
    for seed in range(SEEDS):
        rng, world, system = random.Random(seed), World(PLAYERS, seed=seed), create_system("joint")
        held: dict[tuple[str, int], int | None] = {}
        # For each, the tier that they last left and how many games they had by then.
        left: dict[tuple[str, int], tuple[int | None, int]] = {}
        for _ in range(GAMES):
            ten = rng.sample(range(PLAYERS), 10)
            system.update(world.play([ten[:5], ten[5:]]))
            placed = [player for player in range(PLAYERS) if world.games_played[player] >= 10]
            games += len(set(ten) & set(placed))
            for label, margin in margins.items():
                for player in placed:
                    key, played = (label, player), world.games_played[player]
                    tier = tier_for(system.skill(player).rating, FLOORS, held.get(key), margin)
                    if key in held and tier != held[key]:
                        earlier, when = left.get(key, (None, 0))
                        changes[label] += 1
                        flaps[label] += tier == earlier and played - when <= FLAP_GAMES
                        left[key] = held[key], played
                    held[key] = tier
    for label in margins:
        yield f"| {label} | {100 * changes[label] / games:.1f} | {100 * flaps[label] / games:.1f} |"


def locked() -> Iterator[str]:
    yield "| `/join` on a served site | Discord hears back after | The answer is there after |\n|---|---|---|"
    discord = Discord()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Installation(Path(folder))) as site,
        Receiver().running() as stand_in,
    ):
        site.env |= {"DISCORD_PUBLIC_KEY": discord.public_key, "DISCORD_APPLICATION_ID": APPLICATION}
        site.env["DISCORD_API_URL"] = stand_in.url
        (games := Path(folder, "games.csv")).write_text("Winner,Loser\nAna,Bo\n")
        site.run("import_games", games, "--league", "crew")
        site.serve()
        api = Api(site, "crew")
        api.post("queues/", name="Fives", team_size=5)

        def say(member: Member, name: str, **options: str) -> int:
            body = json.dumps(member.command(name, **options)).encode()
            return ask(f"{site.url}/discord/interactions/", "POST", body, discord.signed(body)).json()["type"]

        say(
            discord.user("Al", permissions=MANAGE_SERVER),
            "bind",
            code=api.post("discord/server/")["secret"],
        )
        for label, seconds in (
            ("Idle", 0),
            (f"With the database locked for {LOCK_SECONDS} s", LOCK_SECONDS),
        ):
            with closing(sqlite3.connect(site.database, check_same_thread=False)) as database:
                database.execute("BEGIN IMMEDIATE")
                (release := Timer(seconds, database.rollback)).start()
                began = time.perf_counter()
                is_deferred = say(discord.user(label[:4]), "join") == 5
                heard = time.perf_counter() - began
                wait_until(lambda late=is_deferred: not late or stand_in.heard, "it", longest_pause=0.01)
                yield f"| {label} | {heard:.2f} s | {time.perf_counter() - began:.2f} s |"
                release.join()


if __name__ == "__main__":
    for table in (speed(), off_roles(), tiers(), locked()):
        print(*table, "", sep="\n", flush=True)
