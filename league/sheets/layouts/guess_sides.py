"""In a sheet with a row per game: which columns hold players, and on which side."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from league.results import MAX_TEAMS
from league.sheets.layouts.columns import Column
from league.sheets.layouts.headings import Heading
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.stats import is_known_stat
from league.sheets.words import SIDES, fold

# Every pair of columns is compared, so few rows are.
_ROWS_TO_COMPARE = 30
_PEOPLE = ("player", "players", "position", "partner")
_SEAT_WORDS = (*_PEOPLE, "name", "team", "winner", "loser", "rank", "id")
SEAT_ROLES = (
    "players",
    "winners",
    "losers",
    "place",
    "lineup",
    "everyone",
    "own_score",
    "own_rank",
    "own_team",
)


def guess_sides(plan: Plan) -> None:
    _spread_merged_headings(plan)
    _read_initials(plan)
    chosen = plan.having(*SEAT_ROLES)
    seats = _seats_by_heading(plan)
    if chosen and not seats:
        return
    if len(seats) + len(chosen) < 2 or {c.heading.side for c in seats} == {"winner"}:
        if _one_cell_for_all(plan, seats) or _column_per_player(plan):
            return
        seats = _seats_by_content(plan)
    elif not chosen:
        seats = _with_unnamed_seats(plan, seats)
    ranked = [c for c in seats if c.heading.side in ("winner", "loser") or c.heading.place]
    others = [column for column in seats if column not in ranked]
    if _winner_stands_apart(plan, ranked, others):
        return
    if len(others) + len(plan.having("players")) >= 2 or (others and others[0].heading.says("players")):
        _unranked(plan, others)
    elif ranked:
        _ranked(plan, ranked, others)


def _spread_merged_headings(plan: Plan) -> None:
    """A heading merged over two columns is saved above the first only."""
    for before, column in zip(plan.columns, plan.columns[1:], strict=False):
        is_alike = column.kind == before.kind in ("text", "number")
        if not column.title and is_alike and (before.heading.concepts or before.heading.side):
            column.heading = before.heading


def _read_initials(plan: Plan) -> None:
    """WO, WD, LO and LD are winners and losers; RO, RD, BO and BD are two sides."""
    short = [c for c in plan.free("text") if 1 <= len(c.title) <= 3 and c.title[0].isalpha()]
    initials = Counter(fold(column.title[0]) for column in short)
    if len(initials) == 2 and len(set(initials.values())) == 1 and (len(short) > 2 or "w" in initials):
        for column in short:
            column.heading = Heading(frozenset({"player"}), (fold(column.title[0]), "seat"))
    if {"w", "l"} <= {column.heading.side for column in plan.free("text")}:
        for column in plan.free():
            side = column.heading.side or (
                fold(column.title[0]) if column.title.lower() in ("ws", "ls") else ""
            )
            if side in ("w", "l"):
                concepts = column.heading.concepts | {"winner" if side == "w" else "loser"}
                column.heading = replace(column.heading, concepts=concepts, has_unknown_words=False)


def _seats_by_heading(plan: Plan) -> list[Column]:
    def is_seat(column: Column) -> bool:
        heading = column.heading
        telling = heading.side or heading.says(*_PEOPLE, "name", "team")
        return (
            bool(telling)
            and heading.says_only(*_SEAT_WORDS)
            and not (heading.says("rank") and not heading.place)
        )

    seats = [column for column in plan.free() if is_seat(column)]
    # One short row can make a name look like anything, so a heading that says "player" is believed.
    texts = [
        c
        for c in seats
        if c.kind == "text"
        or (
            c.kind in ("outcome", "flag", "lineup")
            and c.heading.says("player")
            and not c.heading.says("winner", "loser")
        )
    ]
    if not texts:
        return [c for c in seats if c.kind == "number" and c.heading.says("player", "id") and c.heading.side]
    if any(column.heading.side for column in texts):
        texts = [c for c in texts if c.heading.side or c.heading.says(*_PEOPLE) or _shares_names(c, texts)]
    people = [c for c in texts if c.heading.says(*_PEOPLE) or len(c.heading.marks) > 1]
    named = [c for c in texts if not c.heading.says("id")]

    def is_label(column: Column) -> bool:
        """Beside "Player 1", "Team 1" names a club and "Player 1 id" repeats the player."""
        if column.heading.says("id"):
            return any(other.heading.side == column.heading.side for other in named)
        is_winner = column.heading.side in ("winner", "loser")
        return (
            len(people) > 1 and column not in people and not is_winner and not _shares_names(column, people)
        )

    return [column for column in texts if not is_label(column)]


def _shares_names(column: Column, others: list[Column]) -> bool:
    return any(other is not column and column.names & other.names for other in others)


def _repeats_row(column: Column, others: list[Column]) -> bool:
    """Whether it names someone who is already in the row, as a winner or best player does."""
    rows = [(row, names) for row, names in enumerate(column.names_by_row) if names][:_ROWS_TO_COMPARE]
    repeated = sum(any(names & c.names_by_row[row] for c in others if c is not column) for row, names in rows)
    return repeated > 0.7 * len(rows)


def _with_unnamed_seats(plan: Plan, seats: list[Column]) -> list[Column]:
    """Adds seats such as "Red sweeper", whose heading has a word that we do not know."""
    sides = {column.heading.side for column in seats} - {""}
    more = [
        column
        for column in plan.free("text")
        if column not in seats and column.heading.side in sides and column.heading.has_unknown_words
        if _shares_names(column, seats) and not _repeats_row(column, seats)
    ]
    return sorted(seats + more, key=lambda column: column.index)


def _seats_by_content(plan: Plan) -> list[Column]:
    """Columns of players share names with one another; a column of maps or remarks does not."""
    texts = [c for c in plan.free("text") if not c.heading.says("game", "notes", "map", "result")][
        : 2 * MAX_TEAMS
    ]
    for column in reversed(texts):
        others = [other for other in texts if other is not column]
        if len(others) >= 2 and _repeats_row(column, others):
            texts.remove(column)
            if column.heading.side == "winner" or not column.title:
                plan.give_first([column], "winner")
    sharing = [column for column in texts if _shares_names(column, texts)]
    few_rows = len(plan.table.lines) < 12
    if len(texts) % 2 == 0 and (
        len(sharing) < 2 or len(sharing) % 2 or (few_rows and len(texts) <= 4 and _even_runs(texts))
    ):
        sharing = texts
    if len(sharing) > 1:
        plan.notices.append(f"Going by their content, {plan.named(sharing)} were taken for players.")
    return sharing


def _runs(seats: list[Column]) -> list[list[Column]]:
    """The seats in groups of neighbours."""
    numbered = groupby(enumerate(seats), key=lambda pair: pair[1].index - pair[0])
    return [[column for _, column in run] for _, run in numbered]


def _even_runs(seats: list[Column]) -> bool:
    return len({len(run) for run in _runs(seats)}) == 1


def _one_cell_for_all(plan: Plan, seats: list[Column]) -> bool:
    plan.give_first(plan.free("lineup"), "lineup")
    if not plan.having("lineup"):
        plan.give_first(
            [column for column in seats if column.heading.says("players") and not column.heading.side],
            "everyone",
        )
    return bool(plan.having("lineup", "everyone"))


def _column_per_player(plan: Plan) -> bool:
    """Players' names are the headings, over their scores, places, teams, or wins and losses."""
    named = [
        c
        for c in plan.free()
        if c.title and c.kind != "empty" and (c.heading.has_unknown_words or not c.heading.concepts)
    ]
    named = [column for column in named if not is_known_stat(column.title) or len(column.title) == 1]
    numbers = [column for column in named if column.kind == "number"]
    marks = [
        c
        for c in named
        if all(len(cell) == 1 or fold(cell) in SIDES for cell in c.filled) or c.kind == "outcome"
    ]
    has_winner = any(column.heading.says("winner", "result", "score") for column in plan.free())
    if (
        len(marks) > 2
        and (has_winner or not numbers)
        and len({fold(x) for c in marks for x in c.filled}) <= 3
    ):
        kind, columns = "own_team", marks
    elif len(numbers) > 1 and not any(
        _shares_names(c, named) or len(c.names) == len(c.first) > 3 for c in named if c.kind == "text"
    ):
        if len(plan.free("text")) > 2 or any(c.heading.says("player", "name") for c in plan.free()):
            return False
        kind, columns = "own_rank" if plan.choices.numbers == "places" else "own_score", numbers
        if not plan.choices.numbers:
            plan.ask_numbers(plan.named(columns))
    else:
        return False
    for column in columns:
        plan.give(column, Role(kind))
    plan.notices.append(f"The headings of {plan.named(columns)} were taken for players’ names.")
    return True


def _winner_stands_apart(plan: Plan, ranked: list[Column], others: list[Column]) -> bool:
    """As in "Winner, Player 2, Player 3" or "Winner, Other players", where the rest lost, each alone."""
    if len(ranked) != 1 or ranked[0].heading.side != "winner" or not _shares_names(ranked[0], others):
        return False
    rows = zip(ranked[0].names_by_row, *(column.names_by_row for column in others), strict=True)
    is_list = len(others) == 1 and others[0].heading.says("players")
    if any(winner & set().union(*rest) for winner, *rest in rows) or (len(others) == 1 and not is_list):
        return False
    plan.give(ranked[0], Role("winners"))
    for number, column in enumerate(others[: MAX_TEAMS - 1], 2):
        plan.give(column, Role("everyone") if is_list else Role("players", number))
    plan.notices.append(f"The players in {plan.named(others)} were taken to have lost, each alone.")
    return True


def _ranked(plan: Plan, seats: list[Column], others: list[Column]) -> None:
    has_places = any(column.heading.place for column in seats)
    for column in seats:
        place = column.heading.place
        if column.heading.side == "winner":
            plan.give(column, Role("place", 1) if has_places else Role("winners"))
        else:
            plan.give(column, Role("place", min(place, MAX_TEAMS)) if place else Role("losers"))
    for column in others:
        if not plan.having("losers") and not has_places and not _repeats_row(seats[0], [column]):
            plan.give(column, Role("losers"))


def _unranked(plan: Plan, seats: list[Column]) -> None:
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
    numbers = [
        c for c in plan.free("number") if not c.is_counter and not c.heading.says("rating", "id", "game")
    ]
    named = [column for column in numbers if column.heading.says("score", "rank")]
    results = 2 if plan.free("pair") else len(named or numbers)
    winners = [
        column
        for column in plan.free() + plan.having("winner")
        if column.heading.side == "winner" or column in plan.having("winner")
    ]
    one_winner = any(
        c.kind == "text" and _repeats_row(c, seats) and max(map(len, c.names_by_row)) == 1 for c in winners
    )
    if 1 < len(runs) < len(seats) and (len(runs) == 2 or _even_runs(seats)):
        return runs
    if results == len(seats) or (one_winner and results != 2):
        plan.notices.append(f"The players in {plan.named(seats)} were taken to play each alone.")
        return alone
    if results == 2 and len(seats) % 2 == 0:
        first, second = map(plan.named, halves)
        plan.notices.append(f"There are two scores, so {first} were taken to play against {second}.")
        return halves
    text = f"How did the players in {plan.named(seats)} play?"
    plan.ask("sides", text, alone="each alone", teams="the first half against the second")
    return alone
