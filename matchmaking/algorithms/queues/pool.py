"""Waiting tickets, kept so that those nearest a rating are found without looking at the rest."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from matchmaking.algorithms.queues.seekers import Kind, Seeker


def by_level(seeker: Seeker) -> tuple[float, float, int]:
    return seeker.level, seeker.ticket.joined_at, seeker.ticket.id


class Pool:
    def __init__(self, seekers: Iterable[Seeker]) -> None:
        self._members = dict.fromkeys(sorted(seekers, key=by_level))
        self._shelves: dict[Kind, list[Seeker]] = defaultdict(list)
        for seeker in self._members:
            self._shelves[seeker.kind].append(seeker)

    def __contains__(self, seeker: Seeker) -> bool:
        return seeker in self._members

    def weakest_first(self) -> list[Seeker]:
        return list(self._members)

    def remove(self, seekers: Iterable[Seeker]) -> None:
        for seeker in seekers:
            del self._members[seeker]
            shelf = self._shelves[seeker.kind]
            del shelf[bisect_left(shelf, by_level(seeker), key=by_level)]

    def near(self, anchor: Seeker, seats: int) -> list[Seeker]:
        """Others, nearest first: on each side, enough tickets of every kind to fill `seats`."""
        found = []
        for (size, _), shelf in self._shelves.items():
            place, reach = bisect_left(shelf, by_level(anchor), key=by_level), seats // size
            found += shelf[max(place - reach, 0) : place + reach + 1]
        others = [seeker for seeker in found if seeker is not anchor]
        return sorted(others, key=lambda seeker: (abs(seeker.level - anchor.level), -seeker.waited))
