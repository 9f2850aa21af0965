"""The ties of a cup, from its format and the number of its entrants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from league.errors import Refusal, listed
from matchmaking.algorithms.cups.ties import GROUP, KNOCKOUT, THIRD_PLACE, Source, Tie

ROUND_ROBIN, GROUPS = "round_robin", "groups"
MAX_ENTRANTS = 128
# Its ties grow with the square of this.
MAX_IN_ROUND_ROBIN = 64
MAX_BEST_OF = 9
USUAL_GROUP = 4


@dataclass(frozen=True, kw_only=True)
class Format:
    kind: str = KNOCKOUT
    best_of: int = 1
    # Left out, as the other ties.
    final_best_of: int | None = None
    third_place: bool = False
    # Everyone in a group meets twice, once on each side.
    twice: bool = False
    # Left out, as many as have four entrants each.
    groups: int | None = None
    # From each group.
    advancing: int = 2

    def groups_for(self, entrants: int) -> int:
        if self.kind != GROUPS:
            return int(self.kind == ROUND_ROBIN)
        return self.groups or max(entrants // USUAL_GROUP, 2 if entrants >= 6 else 1)


def check_enough(entrants: int) -> None:
    if entrants < 2:
        raise Refusal("A cup needs at least two entrants.", code="too_few_entrants", field="entrants")


def check_format(form: Format, entrants: int) -> None:
    most = MAX_IN_ROUND_ROBIN if form.groups_for(entrants) == 1 else MAX_ENTRANTS
    check_enough(entrants)
    if entrants > most:
        message = f"Such a cup has at most {most} entrants, and this one would have {entrants:,}."
        raise Refusal(message, code="too_many_entrants", field="entrants")
    for field in ("best_of", "final_best_of"):
        if getattr(form, field) not in (None, *(odd := range(1, MAX_BEST_OF + 1, 2))):
            raise Refusal(f"A tie is the best of {listed(odd, 'or')}.", code="bad_format", field=field)
    if form.kind == ROUND_ROBIN and (form.third_place or form.final_best_of):
        field = "third_place" if form.third_place else "final_best_of"
        message = "A round robin has no final, and no tie for third place."
        raise Refusal(message, code="bad_format", field=field)
    if form.kind == KNOCKOUT and form.twice:
        raise Refusal("Only a round robin or groups are played twice.", code="bad_format", field="twice")
    if form.kind == GROUPS:
        _check_groups(form.groups_for(entrants), form.advancing, entrants)
    elif form.groups:
        raise Refusal("Only “groups, then a knockout” has groups.", code="bad_format", field="groups")


def _check_groups(groups: int, advancing: int, entrants: int) -> None:
    if groups < 1 or groups * advancing < 2:
        message = "At least two entrants must go through to the knockout."
        raise Refusal(message, code="bad_format", field="advancing")
    if entrants < (least := max(groups * max(advancing, 2), groups * advancing + 1)):
        message = (
            f"With {groups} group{'s' * (groups != 1)}, and {advancing} of each going through, "
            f"a cup needs {least} entrants. This one has {entrants}."
        )
        raise Refusal(message, code="too_few_entrants", field="groups")


def draw(form: Format, entrants: int) -> list[Tie]:
    """No side is filled in yet: see `progress`."""
    check_format(form, entrants)
    groups, numbers = seeds_by_group(entrants, form.groups_for(entrants)), count(1)
    fixtures = sorted(
        (round, group, pair)
        for group, seeds in enumerate(groups, 1)
        for round, pairs in enumerate(round_robin(seeds, twice=form.twice), 1)
        for pair in pairs
    )
    ties = [
        Tie(
            number=next(numbers),
            stage=GROUP,
            round=round,
            group=group,
            sources=(Source("seed", first), Source("seed", second)),
            best_of=form.best_of,
        )
        for round, group, (first, second) in fixtures
    ]
    if form.kind == KNOCKOUT:
        ties += _knockout([Source("seed", seed) for seed in range(1, entrants + 1)], form, numbers)
    elif form.kind == GROUPS:
        ties += _knockout(_qualifiers(len(groups), form.advancing), form, numbers)
    return ties


def seeds_by_group(entrants: int, groups: int) -> list[list[int]]:
    """Dealt back and forth, so that the groups are about as strong."""
    dealt: list[list[int]] = [[] for _ in range(groups)]
    for index in range(entrants if groups else 0):
        lap, place = divmod(index, groups)
        dealt[-1 - place if lap % 2 else place].append(index + 1)
    return dealt


def round_robin(seeds: Sequence[int], *, twice: bool = False) -> list[list[tuple[int, int]]]:
    """The circle method: sides alternate as far as they can, and the two best seeds meet last."""
    fixed, circle = (None, seeds) if len(seeds) % 2 else (seeds[0], seeds[1:])
    size, rounds = len(circle), []
    # Two places on the circle meet when their sum is twice the centre.
    last = size // 2 + 1 if fixed is None else 0
    for step in range(size):
        centre = (last + step + 1) % size
        pairs = [(fixed, circle[centre])[:: 1 if step % 2 else -1]] if fixed else []
        for reach in range(1, size // 2 + 1):
            pair = circle[(centre + reach) % size], circle[(centre - reach) % size]
            pairs.append(pair[:: 1 if reach % 2 else -1])
        rounds.append([(first, second) for first, second in pairs])
    return rounds + [[(second, first) for first, second in pairs] for pairs in rounds] * twice


def bracket_order(entrants: int) -> list[int]:
    """The seeds down a bracket in which the best meet last. Those past `entrants` are byes."""
    order = [1]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _knockout(seeded: Sequence[Source], form: Format, numbers: Iterator[int]) -> list[Tie]:
    slots = [seeded[seed - 1] if seed <= len(seeded) else None for seed in bracket_order(len(seeded))]
    ties: list[Tie] = []
    for round in range(1, len(slots).bit_length()):
        pairs, slots = list(zip(slots[::2], slots[1::2], strict=True)), []
        for position, (first, second) in enumerate(pairs):
            if not (first and second):
                slots.append(first or second)
                continue
            tie = Tie(number=next(numbers), stage=KNOCKOUT, round=round, sources=(first, second))
            best_of = (len(pairs) == 1 and form.final_best_of) or form.best_of
            ties.append(replace(tie, position=position, best_of=best_of))
            slots.append(Source("winner", tie.number))
    # Of three, the one who loses first is third.
    if form.third_place and len(seeded) > 3:
        first, second = (Source("loser", source.number) for source in ties[-1].sources)
        third = replace(ties[-1], number=next(numbers), stage=THIRD_PLACE, sources=(first, second))
        ties.append(replace(third, best_of=form.best_of))
    return ties


def _qualifiers(groups: int, advancing: int) -> list[Source]:
    """By seed: the winners, then the runners-up, and so on, with those of one group kept far apart."""
    from scipy.optimize import linear_sum_assignment

    slot_of = {seed: slot for slot, seed in enumerate(bracket_order(groups * advancing))}
    seeded = [Source("group", group, 1) for group in range(1, groups + 1)]

    def closeness(seed: int, group: int) -> float:
        mates = (slot_of[other] for other, source in enumerate(seeded, 1) if source.number == group)
        # One meeting in an earlier round outweighs all the later ones.
        return sum(float(MAX_ENTRANTS) ** -(slot ^ slot_of[seed]).bit_length() for slot in mates)

    for place in range(2, advancing + 1):
        seeds = range(len(seeded) + 1, len(seeded) + groups + 1)
        costs = [[closeness(seed, group) for group in range(1, groups + 1)] for seed in seeds]
        seeded += [Source("group", int(group) + 1, place) for group in linear_sum_assignment(costs)[1]]
    return seeded
