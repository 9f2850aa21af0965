"""What the joint rating costs: a whole replay, one more game from stored state, and memory."""

import argparse
import json
import resource
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.forecasts import TrueSkillPackage, print_table, read_history
from ratings.systems.base import Match
from ratings.systems.pairs import everyone_in
from ratings.systems.registry import create_system

# The last games of a history are rated one at a time from stored state, as a live league's are.
LIVE_GAMES = 200


def replay_seconds(matches: Sequence[Match]) -> float:
    """With all that a league keeps of a game: the odds, what was expected, and skills before and after."""
    system, started = create_system("joint"), time.process_time()
    for match in matches:
        system.win_chances(match.lineup)
        system.expectation(match.lineup)
        for player in everyone_in(match):
            system.skill(player)
        system.update(match)
        for player in everyone_in(match):
            system.skill(player)
    return time.process_time() - started


def package_seconds(matches: Sequence[Match]) -> float:
    package, started = TrueSkillPackage(matches), time.process_time()
    for match in matches:
        package.win_chances(match.lineup)
        package.update(match)
    return time.process_time() - started


def live_costs(matches: Sequence[Match]) -> list[str]:
    system, known = create_system("joint"), set()
    for match in matches[:-LIVE_GAMES]:
        known.update(system.update(match))
    shared, stored = (
        system.dump_shared(),
        {player: json.dumps(system.dump_player(player)) for player in known},
    )
    times, largest = [], 0
    for match in matches[-LIVE_GAMES:]:
        started = time.process_time()
        system = create_system("joint")
        system.load_shared(shared)
        for player in stored.keys() & everyone_in(match):
            system.load_player(player, json.loads(stored[player]))
        for player in system.update(match):
            system.skill(player)
            stored[player] = json.dumps(system.dump_player(player))
        shared = system.dump_shared()
        times.append(1000 * (time.process_time() - started))
        largest = max(largest, len(shared))
    return [f"{median(times):.1f} ms", f"{max(times):.1f} ms", f"{largest / 1000:.0f} kB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="Folder with histories/NAME.csv.")
    folder = parser.parse_args().data
    rows = []
    for name in ("foosball_lab", "cod_league", "lichess"):
        matches = read_history(folder, name)
        replays = [f"{seconds(matches):.1f} s" for seconds in (replay_seconds, package_seconds)]
        rows.append([name, f"{len(matches):,}", *replays, *live_costs(matches)])
    header = [
        "History",
        "Games",
        "Replay",
        "trueskill package",
        "New game, median",
        "Slowest",
        "Shared state",
    ]
    print_table(header, rows)
    # macOS counts in bytes and Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of the whole run: {peak:.0f} MB")


if __name__ == "__main__":
    main()
