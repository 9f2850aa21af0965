"""In a sheet with a row per game whose columns of players are known: which of them play together."""

from itertools import groupby

from league.results import MAX_TEAMS
from league.sheets.layouts.columns import Column
from league.sheets.layouts.plan import NEARLY_ALL, Plan
from league.sheets.layouts.roles import Role
from league.sheets.words import SIDES

# Every pair of columns is compared, so few rows are.
_ROWS_TO_COMPARE = 30


def guess_teams(plan: Plan, seats: list[Column]) -> None:
    if len(seats) == 1 and not plan.having("players"):
        plan.give(seats[0], Role("everyone"))
        return
    sides = _by_marks(seats) or _by_position(plan, seats)
    if plan.having("players"):
        # The organizer moved some columns; the rest keep the sides that they would have had.
        everyone = sorted(
            seats + [c for c in plan.having("players") if c.heading.side], key=lambda c: c.index
        )
        sides = _by_marks(everyone) or sides
    for number, columns in enumerate(sides[:MAX_TEAMS], 1):
        for column in columns:
            plan.give(column, Role("players", number))


def _by_marks(seats: list[Column]) -> list[list[Column]]:
    """The sides, if the headings tell them apart. "Player 1" to "Player 4" only number the seats."""
    sides: dict[str, list[Column]] = {}
    is_opposed = any(column.heading.side == "opponent" for column in seats)
    for column in seats:
        side = column.heading.side
        sides.setdefault("us" if is_opposed and side != "opponent" else side, []).append(column)
    only_seats = len(sides) == len(seats) > 2 and not any(
        c.heading.says("team") or c.heading.side in SIDES for c in seats
    )
    if "" in sides or len(sides) < 2 or only_seats:
        return []
    if all(len(mark) == 1 or mark.isdecimal() for mark in sides) and (min(sides) in ("0", "1", "a")):
        return [sides[mark] for mark in sorted(sides, key=lambda mark: (len(mark), mark))]
    return list(sides.values())


def _by_position(plan: Plan, seats: list[Column]) -> list[list[Column]]:
    """Seats that the headings do not group: by the columns between them, or by how many scores there are."""
    if all(column.heading.side.isdecimal() for column in seats) and len(
        {c.heading.side for c in seats}
    ) == len(seats):
        in_order = sorted(seats, key=lambda column: int(column.heading.side))
    else:
        in_order = seats
    alone, half = [[column] for column in in_order], len(seats) // 2
    halves = [in_order[:half], in_order[half:]]
    if len(seats) <= 2 or plan.choices.sides == "alone":
        return alone
    runs = _runs(seats)
    if plan.choices.sides == "teams":
        return runs if 1 < len(runs) < len(seats) else halves
    numbers = [c for c in plan.lettered(plan.choices.result_in) or plan.free() if c.kind == "number"]
    numbers = [
        c for c in numbers if not (c in seats or c.is_counter or c.heading.says("rating", "id", "game"))
    ]
    named = [column for column in numbers if column.heading.says("score", "rank")]
    teams = {c.heading.side for c in plan.free() if c.heading.says("team") and c not in seats} - {""}
    results = 2 if plan.free("pair") or len(teams) == 2 else len(named or numbers)
    winners = _named_winners(plan, seats)
    one_winner = bool(winners) and all(len(names) == 1 for names in winners.values())
    is_a_half = [names in [_names_in(half, row) for half in halves] for row, names in winners.items()]
    results = 2 if is_a_half and sum(is_a_half) >= NEARLY_ALL * len(is_a_half) and not one_winner else results
    if 1 < len(runs) < len(seats) and (len(runs) == 2 or has_even_runs(seats)):
        return runs
    if results == len(seats) or (one_winner and results != 2):
        plan.notices.append(f"The players in {plan.named(seats)} were taken to play each alone.")
        return alone
    if results == 2 and len(seats) % 2 == 0:
        first, second = map(plan.named, halves)
        plan.notices.append(f"The sheet tells of two sides, so {first} were taken to play against {second}.")
        return halves
    text = f"How did the players in {plan.named(seats)} play?"
    plan.ask("sides", text, alone="each alone", teams="the first half against the second")
    return alone


def _names_in(columns: list[Column], row: int) -> set[str]:
    return set().union(*(column.names_by_row[row] for column in columns))


def _named_winners(plan: Plan, seats: list[Column]) -> dict[int, set[str]]:
    """By row, if any columns name them."""
    columns = [c for c in plan.free("text") if c.heading.side == "winner"] + plan.having("winner")
    columns = [column for column in columns if repeats_row(column, seats)]
    return {row: names for row in range(len(seats[0].first)) if (names := _names_in(columns, row))}


def _runs(seats: list[Column]) -> list[list[Column]]:
    """The seats in groups of neighbours."""
    numbered = groupby(enumerate(seats), key=lambda pair: pair[1].index - pair[0])
    return [[column for _, column in run] for _, run in numbered]


def has_even_runs(seats: list[Column]) -> bool:
    return len({len(run) for run in _runs(seats)}) == 1


def repeats_row(column: Column, others: list[Column]) -> bool:
    """Whether it names someone who is already in the row, as a winner or best player does."""
    rows = [(row, names) for row, names in enumerate(column.names_by_row) if names][:_ROWS_TO_COMPARE]
    repeated = sum(any(names & c.names_by_row[row] for c in others if c is not column) for row, names in rows)
    return repeated > 0.7 * len(rows)
