"""Who takes part in a new cup, and their seeds."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from league.errors import Refusal
from league.models import Mode, Player
from league.names import clean_name, name_key
from league.results import MAX_PLAYERS
from matchmaking.algorithms.cups.draws import check_enough
from matchmaking.algorithms.request import check_distinct
from matchmaking.lobbies.making import plan_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.shapes import Shape
from ratings.queries.ladders import load_forecaster, official_ladder

SEEDINGS = {"rating": "By rating", "listed": "As listed", "lot": "By lot"}


@dataclass(frozen=True)
class Entry:
    players: Sequence[Player]
    name: str = ""


def drawn_entries(
    mode: Mode, players: Sequence[Player], *, teams: int | None = None, team_size: int | None = None
) -> list[Entry]:
    """Teams that are balanced against each other, and keep the standing wishes. Nobody is left out."""
    check_enough(len(players))
    size = team_size or (None if teams else mode.team_size)
    if size and (len(players) % size or teams not in (None, len(players) // size)):
        wanted = f"{teams} teams" if teams else "teams"
        message = (
            f"{len(players)} players do not make {wanted} of {size}. Add or drop some, "
            "or give only a number of teams, and some will be larger."
        )
        raise Refusal(message, code="bad_teams", field="team_size")
    if not (size or teams):
        raise Refusal("Say how many teams to draw, or of how many players.", code="required", field="teams")
    count = teams or len(players) // (size or 1)
    check_enough(count)
    by_id = {player.pk: player for player in players}
    drawn = plan_teams(mode, TeamOrder(players, Shape(count), variety=True)).teams
    # Larger teams need something shorter to go by than their players' names.
    return [
        Entry([by_id[pk] for pk in team], mode.team_name(number, count) if max(map(len, drawn)) > 2 else "")
        for number, team in enumerate(drawn, 1)
    ]


def checked_entries(entries: Sequence[Entry]) -> list[Entry]:
    for number, entry in enumerate(entries, 1):
        if not 1 <= len(entry.players) <= MAX_PLAYERS // 2:
            problem = f"more than {MAX_PLAYERS // 2}" if entry.players else "no"
            raise Refusal(f"Team {number} has {problem} players.", code="bad_teams", field="entrants")
    everyone = [player for entry in entries for player in entry.players]
    check_distinct([player.pk for player in everyone], {player.pk: player.name for player in everyone})
    entries = [Entry(entry.players, entry.name.strip() and clean_name(entry.name)) for entry in entries]
    taken = set()
    for name in filter(None, (entry.name for entry in entries)):
        if name_key(name) in taken:
            raise Refusal(f"Two teams are called {name}.", code="duplicate_team", field="entrants")
        taken.add(name_key(name))
    return entries


def seeded(mode: Mode, entries: Sequence[Entry], seeding: str) -> list[Entry]:
    """The first seed first. Those who are rated alike stay in the order given."""
    if seeding != "rating":
        return random.sample(entries, len(entries)) if seeding == "lot" else list(entries)
    system = load_forecaster(
        official_ladder(mode), [each.pk for entry in entries for each in entry.players]
    ).system

    def strength(entry: Entry) -> float:
        weight, offset = system.team_terms(len(entry.players))
        return weight * sum(system.skill(player.pk).mean for player in entry.players) + offset

    return sorted(entries, key=lambda entry: -strength(entry))
