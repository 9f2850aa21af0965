"""How a cup stands: who meets whom, who has won what, and where a correction has come too late."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from matchmaking.algorithms.cups.groups import GroupRow, Points, group_table
from matchmaking.algorithms.cups.ties import (
    GROUP,
    KNOCKOUT,
    NOBODY,
    THIRD_PLACE,
    Sides,
    Source,
    Tie,
    Verdict,
    verdict_of,
)

Pool = tuple[str, int]


@dataclass(frozen=True)
class Rulings:
    """What decides a cup, besides its ties."""

    points: Points = field(default_factory=Points)
    # The seeds that have withdrawn, the earliest first.
    withdrawn: Sequence[int] = ()
    # Those of them who went once the knockout was under way, and so keep their place in their group.
    keep_their_place: Collection[int] = ()
    # Who went through from a (group, place), where an organizer kept that against a correction.
    qualified: Mapping[tuple[int, int], int] = field(default_factory=dict)


class Progress:
    """Each tie gets the sides that the results give it, and starts afresh if those are new.

    One that has been played, or has led to one that was, keeps its sides and has a question instead,
    unless the cup is to `replay` from there.
    """

    def __init__(self, ties: Sequence[Tie], rulings: Rulings, *, replay: bool = False) -> None:
        self.rulings = rulings
        held = set() if replay else _held(ties)
        # Sides that come from one group or one tie move together, or an entrant could be in two places.
        frozen: set[Pool] = set()
        while not (kept := self._follow(ties, held, frozen)) <= frozen:
            frozen |= kept

    def _follow(self, ties: Sequence[Tie], held: set[int], frozen: set[Pool]) -> set[Pool]:
        """Returns where the sides come from that it had to keep."""
        self.ties: dict[int, Tie] = {}
        self.verdicts: dict[int, Verdict] = {}
        # By tie, the sides that it would have now.
        self.questions: dict[int, Sides] = {}
        order, kept = {seed: place for place, seed in enumerate(self.rulings.withdrawn)}, set()
        for tie in ties:
            due = self._side(tie.sources[0]), self._side(tie.sources[1])
            sides = list(due)
            for side, (old, source) in enumerate(zip(tie.sides, tie.sources, strict=True)):
                if old not in (None, due[side]) and (tie.number in held or _pool(source) in frozen):
                    sides[side], self.questions[tie.number] = old, due
                    kept.add(_pool(source))
            if tuple(sides) != tie.sides:
                tie = replace(tie, sides=(sides[0], sides[1]), games=(), awarded=None, is_reported=False)
            self.ties[tie.number] = tie
            if verdict := verdict_of(tie, order):
                self.verdicts[tie.number] = verdict
        return kept

    @cached_property
    def groups(self) -> dict[int, list[Tie]]:
        groups = defaultdict(list)
        for tie in self.ties.values():
            if tie.stage == GROUP:
                groups[tie.group].append(tie)
        return dict(sorted(groups.items()))

    @cached_property
    def tables(self) -> dict[int, list[GroupRow]]:
        return {
            group: group_table(
                sorted({source.number for tie in ties for source in tie.sources}),
                [(tie, self.verdicts[tie.number]) for tie in ties if tie.number in self.verdicts],
                self.rulings.points,
                self.out_of_groups,
            )
            for group, ties in self.groups.items()
        }

    @cached_property
    def out_of_groups(self) -> set[int]:
        return set(self.rulings.withdrawn).difference(self.rulings.keep_their_place)

    def is_complete(self, group: int) -> bool:
        return all(tie.number in self.verdicts for tie in self.groups[group])

    @property
    def final(self) -> Tie | None:
        return next((tie for tie in reversed(self.ties.values()) if tie.stage == KNOCKOUT), None)

    @property
    def is_over(self) -> bool:
        return len(self.verdicts) == len(self.ties)

    @property
    def places(self) -> dict[int, int]:
        """The seeds in the first three places, as far as those are settled."""
        if (final := self.final) is None:
            podium = [row.seed for row in self.tables[1][:3]] if self.is_over else []
        elif verdict := self.verdicts.get(final.number):
            third = (each for number, each in self.verdicts.items() if self.ties[number].stage == THIRD_PLACE)
            podium = [verdict.winner, verdict.loser, *(each.winner for each in third)]
        else:
            podium = []
        out = {NOBODY, *self.rulings.withdrawn}
        return {place: seed for place, seed in enumerate(podium, 1) if seed not in out}

    def _side(self, source: Source) -> int | None:
        if source.kind == "seed":
            return source.number
        if source.kind != "group":
            verdict = self.verdicts.get(source.number)
            return verdict and (verdict.winner if source.kind == "winner" else verdict.loser)
        if (kept := self.rulings.qualified.get((source.number, source.place))) is not None:
            return kept
        if not self.is_complete(source.number):
            return None
        seed = self.tables[source.number][source.place - 1].seed
        return NOBODY if seed in self.out_of_groups else seed


def _held(ties: Sequence[Tie]) -> set[int]:
    """Those whose sides cannot change without undoing a result."""
    held = {tie.number for tie in ties if tie.stage != GROUP and tie.is_started}
    for tie in reversed(ties):
        if tie.number in held:
            held.update(source.number for source in tie.sources if source.kind in ("winner", "loser"))
    return held


def _pool(source: Source) -> Pool:
    return "tie" if source.kind in ("winner", "loser") else source.kind, source.number
