"""A player's record on each map."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from league.names import name_key
from ratings.queries.results import Result

# As many as a pool has, and a few that have left it.
MAPS_SHOWN = 30


@dataclass(frozen=True)
class MapRecord:
    map: str
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def win_rate(self) -> float:
        return self.won / self.played


def record_by_map(results: Iterable[Result]) -> list[MapRecord]:
    """The most played, each under its latest spelling."""
    found: dict[str, tuple[str, Counter[str]]] = {}
    for result in results:
        if result.map:
            found.setdefault(name_key(result.map), (result.map, Counter()))[1][result.outcome] += 1
    records = [MapRecord(name, count["won"], count["drew"], count["lost"]) for name, count in found.values()]
    return sorted(records, key=lambda record: (-record.played, record.map))[:MAPS_SHOWN]
