"""In a sheet with a row per game whose sides are known: which columns give the result."""

from league.numbers import is_number
from league.sheets.layouts.cells import is_draw, outcomes, parse_place
from league.sheets.layouts.columns import Column
from league.sheets.layouts.guess_sides import SEAT_ROLES
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role

_SCORE_WORDS = ("score", "result", "team", "player", "players", "winner", "loser", "game", "rank")
_RESULTS = ("score", "scores", "rank", "outcome", "winner", "winners", "place", "own_score", "own_rank")


def guess_results(plan: Plan) -> None:
    if not plan.having(*SEAT_ROLES):
        return
    sides = sorted({plan.role(column).side for column in plan.having("players", "place")})
    for side in sides:
        marks = {c.heading.side for c in plan.having("players", "place") if plan.role(c).side == side}
        plan.side_marks[side] = marks.pop() if len(marks) == 1 else ""
    draws = [c for c in plan.free() if c.heading.says("draw") and c.heading.says_only("draw", "game")]
    if plan.having("winners"):
        draws += [column for column in plan.free("outcome") if any(map(is_draw, column.filled))]
    plan.give_first(draws, "draw")
    _team_names(plan)
    _pairs(plan)
    if plan.having("winners"):
        _winners_scores(plan)
    else:
        _side_numbers(plan, sides or [1, 2])
        _sets(plan)
        _who_won(plan)
        _winners_scores(plan)
    plan.first_side_won = any(column.kind == "beat" for column in plan.columns)
    if not plan.having(*_RESULTS) or not any(plan.table.header):
        _unnamed_scores(plan, sides or [1, 2])
    if plan.having("players") and not (plan.having(*_RESULTS) or plan.first_side_won or plan.choices.winner):
        text = "No column says who won. Which side did? If a column does say, give it its role."
        plan.ask("winner", text, first="the first side, with any others in order", last="the last side")


def _side_of(plan: Plan, column: Column) -> int:
    """The side whose mark the column's heading has, if only by its initial."""
    heading = column.heading
    # "Team 1 wins" is about side 1, whoever won.
    mark = heading.marks[0] if heading.marks and plan.having("players") else heading.side
    exact = [side for side, known in plan.side_marks.items() if known == mark]
    initial = [side for side, known in plan.side_marks.items() if mark.isalpha() and known[:1] == mark]
    return (exact or initial)[0] if mark and len(exact or initial) == 1 else 0


def _team_names(plan: Plan) -> None:
    for column in plan.free("text"):
        if column.heading.says_only("team", "name") and (side := _side_of(plan, column)):
            plan.give_first([column], "team", side)


def _pairs(plan: Plan) -> None:
    if plan.having("scores"):
        return
    pairs = [c for c in plan.free("pair") if not c.heading.says("time", "date", "rating")]
    plain = [c for c in pairs if c.heading.says_only(*_SCORE_WORDS) and not c.heading.marks]
    sets = [c for c in pairs if c.heading.says("round", "game") and c.heading.marks]
    # Cells that a spreadsheet turned into dates must be reported, not passed over.
    spoilt = [c for c in plan.free("date") if c.heading.says("score", "result")]
    has_columns = (
        sum(c.heading.says("score") and c.heading.says_only(*_SCORE_WORDS) for c in plan.free("number")) > 1
    )
    if not has_columns:
        for column in plain[:1] or sets or pairs[:1] or spoilt[:1]:
            plan.give(column, Role("scores"))


def _scores(plan: Plan) -> list[Column]:
    """The free columns whose headings say "score", or that have numbers under a side's own name."""
    found = []
    for column in plan.free():
        heading = column.heading
        named = heading.says("score") and column.kind != "pair" and column.share(is_number) > 0
        bare = column.kind == "number" and heading.side and not heading.says("rank", "game")
        is_verdict = heading.says("winner", "result") and column.values <= (
            {0, 0.5, 1} if heading.marks else {0, 0.5, 1, 2}
        )
        is_set = heading.says("game") and len(heading.marks) == 2
        if heading.says_only(*_SCORE_WORDS) and not is_set and (named or (bare and not is_verdict)):
            found.append(column)
    return [column for column in found if column.heading.says("score")] or found


def _side_numbers(plan: Plan, sides: list[int]) -> None:
    places = [
        c for c in plan.free() if c.heading.says("rank") and c.heading.says_only("rank", "player", "team")
        if c.share(parse_place) > 0.6 and all(value <= len(sides) for value in c.values)
    ]  # fmt: skip
    scores = [
        column
        for column in _scores(plan)
        if column.heading.side not in ("winner", "loser") or _side_of(plan, column)
    ]
    for kind, columns in (("score", scores), ("rank", places)):
        if plan.having("scores") and kind == "score":
            continue
        marked = [_side_of(plan, column) for column in columns]
        if plan.having(kind):
            missing = [side for side in sides if Role(kind, side) not in plan.roles.values()]
            marked = marked if all(marked) else missing if len(missing) == len(columns) else []
        elif len(columns) == len(sides) and sorted(marked) != sides:
            if all(column.heading.side for column in columns) and not any(marked):
                columns = _in_marked_order(columns)
            marked = _fill_gap(marked, sides)
        elif len(set(marked) - {0}) < max(sum(map(bool, marked)), 2):
            # Several columns for one side, or a lone one, are not those sides' scores.
            marked = []
        for column, side in zip(columns, marked, strict=False):
            if side:
                plan.give_first([column], kind, side)


def _sets(plan: Plan) -> None:
    """A column for each side in each set, as in "Set 1 Red"."""
    sets = [
        c
        for c in plan.free("number", "empty")
        if c.heading.says("round", "game") and len(c.heading.marks) == 2
    ]
    sides = [_side_of(plan, column) for column in sets]
    if sides.count(1) == sides.count(2) == len(sides) / 2 and not plan.having("score", "scores"):
        for column, side in zip(sets, sides, strict=True):
            plan.give(column, Role("score", side))


def _in_marked_order(columns: list[Column]) -> list[Column]:
    if all(len(column.heading.side) == 1 for column in columns):
        return sorted(columns, key=lambda column: column.heading.side)
    return columns


def _fill_gap(marked: list[int], sides: list[int]) -> list[int]:
    """Columns with no mark take the remaining sides from left to right."""
    remaining = iter(side for side in sides if side not in marked)
    return [side or next(remaining, 0) for side in marked]


def _who_won(plan: Plan) -> None:
    if plan.having("winner", "outcome", "place"):
        return
    has_scores = len(plan.having("score")) > 1 or bool(plan.having("scores", "rank"))
    free = [column for column in plan.free() if column.kind != "empty"]
    named = [
        c
        for c in free
        if c.heading.says("winner", "result")
        and c.heading.says_only("winner", "result", "team", "player", "players", "game", "name", "id")
    ]
    lone = _scores(plan) if not has_scores and len(_scores(plan)) == 1 else []
    margins = [c for c in plan.free("number") if c.heading.says("margin") and not c.heading.says("rating")]
    signed = [column for column in margins if min(column.values, default=0) < 0]
    for column in [*named, *plan.free("outcome"), *lone, *signed]:
        readable = column.share(outcomes(column.filled).get) > 0.9
        names_a_side = column.kind != "number" or column.values <= {*range(len(plan.side_marks) + 1), 2}
        if readable and (side := _side_of(plan, column)):
            plan.give(column, Role("outcome", side))
        elif readable and not has_scores:
            # Beside scores such a column is left alone: it could be either side's, and they are clear.
            _one_sided_outcome(plan, column)
        elif not readable and column in named and names_a_side:
            plan.give(column, Role("winner"))
        if plan.having("winner", "outcome"):
            return


def _one_sided_outcome(plan: Plan, column: Column) -> None:
    where = plan.named([column])
    is_numbered = column.heading.says("winner") and column.kind == "number" and column.values <= {0, 1}
    if is_numbered and plan.side_marks.get(1) == "0":
        plan.give(column, Role("winner"))
    else:
        plan.give(column, Role("outcome", 2 if plan.choices.winner == "last" else 1))
        if is_numbered and not plan.choices.winner:
            plan.ask("winner", f"Which side won where {where} has a 1?", first="the first", last="the second")
        elif not plan.choices.winner:
            plan.notices.append(f"The result in {where} was taken to be the first side’s.")


def _winners_scores(plan: Plan) -> None:
    if plan.having("score", "scores", "place") or not plan.having("winners", "winner", "outcome"):
        return
    scores = _scores(plan)
    for side in ("winner", "loser"):
        plan.give_first([column for column in scores if column.heading.side == side], f"{side}_score")
    if plan.having("winner_score", "loser_score"):
        return
    if len(scores) == 2 and plan.having("winners", "losers"):
        ordered = sorted(plan.having("winners")[:1] + plan.having("losers")[:1], key=lambda c: c.index)
        for column, seat in zip(scores, ordered, strict=False):
            plan.give(column, Role("winner_score" if plan.role(seat).kind == "winners" else "loser_score"))
    elif len(scores) == 1:
        _lone_score(plan, scores[0])


def _lone_score(plan: Plan, column: Column) -> None:
    where = plan.named([column])
    if side := _side_of(plan, column):
        plan.give(column, Role("score", side))
    elif plan.choices.winning_score is not None or (
        plan.choices.high_score_wins and min(column.values, default=1) == 0
    ):
        # Nobody wins with no points, or by none.
        plan.give(column, Role("loser_score"))
        plan.notices.append(f"The one score, in {where}, was taken to be the losers’.")
    else:
        plan.notices.append(f"The sheet does not say whose score is in {where}. Give it a role to keep it.")


def _unnamed_scores(plan: Plan, sides: list[int]) -> None:
    numbers = [
        c
        for c in plan.free("number")
        if not c.is_counter and not c.heading.says("rating", "id", "date", "time")
    ]
    if len(numbers) > len(sides):
        numbers = [column for column in numbers if not column.heading.says("game", "round")]
    if plan.having("score", "scores") or not plan.having("players", "lineup"):
        return
    if len(numbers) == len(sides):
        marked = [_side_of(plan, column) for column in numbers]
        rows = zip(*(column.first for column in numbers), strict=True)
        like_places = all("1" in row for row in rows) and all(
            c.values <= {*range(1, len(sides) + 1)} for c in numbers
        )
        if like_places and not plan.choices.numbers:
            plan.ask_numbers(plan.named(numbers))
        kind = "rank" if plan.choices.numbers == "places" else "score"
        for column, side in zip(numbers, marked if sorted(marked) == sides else sides, strict=True):
            plan.give(column, Role(kind, side))
        plan.notices.append(
            f"Going by their content, {plan.named(numbers)} were taken for the sides’ {kind}s."
        )
