"""In a sheet with a row per game whose sides are known: which columns give the result."""

from dataclasses import replace

from league.numbers import is_number
from league.sheets.layouts.cells import is_draw, outcomes, parse_place
from league.sheets.layouts.columns import Column
from league.sheets.layouts.guess_score_cells import SCORE_WORDS, guess_pairs, guess_score_list
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import IGNORE, SEAT_ROLES, TELLING_SEATS, Role
from league.sheets.layouts.verdicts import SheetSide, has_initials, sides_called

_LARGEST_LOW_SCORE = 500
_RESULTS = ("score", "scores", "part", "score_list", "rank", "outcome", "winner", "loser", *TELLING_SEATS)


def guess_results(plan: Plan) -> None:
    if not plan.having(*SEAT_ROLES):
        return
    sides = sorted({plan.role(column).side for column in plan.having("players", "place")})
    sides = [1, 2] if plan.diarist else sides
    for side in sides:
        marks = {c.heading.side for c in plan.having("players", "place") if plan.role(c).side == side}
        plan.side_marks[side] = marks.pop() if len(marks) == 1 else ""
    _keep_to_pointed(plan)
    draws = [c for c in plan.free() if c.heading.says("draw") and c.heading.says_only("draw", "game")]
    if plan.having("winners"):
        draws += [column for column in plan.free("outcome") if any(map(is_draw, column.filled))]
    plan.give_first(draws, "draw")
    _team_names(plan)
    guess_score_list(plan)
    guess_pairs(plan)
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


def _team_names(plan: Plan) -> None:
    for column in plan.free("text"):
        if column.heading.says_only("team", "name") and (side := plan.side_of(column)):
            plan.give_first([column], "team", side)


def _keep_to_pointed(plan: Plan) -> None:
    """The columns that the organizer pointed at are results, whatever their headings, and no others are."""
    pointed = plan.lettered(plan.choices.result_in)
    for column in plan.free() if pointed else ():
        heading = column.heading
        if column not in pointed:
            plan.give(column, IGNORE)
        elif not heading.says("rank", "draw", "decider", "margin"):
            is_score = column.kind == "pair" or (
                column.kind == "number" and (pointed[1:] or not column.is_code)
            )
            concepts = heading.concepts & {"winner", "loser", "round"} | {"score" if is_score else "result"}
            column.heading = replace(heading, concepts=concepts, has_unknown_words=False)


def _scores(plan: Plan) -> list[Column]:
    """The free columns whose headings say "score", or that have numbers under a side's own name."""
    found = []
    for column in plan.free():
        heading = column.heading
        named = heading.says("score") and column.kind != "pair" and column.share(is_number) > 0
        bare = column.kind == "number" and heading.side and not heading.says("rank", "game")
        is_verdict = heading.says("winner", "loser", "result") and column.values <= (
            {0, 0.5, 1} if heading.marks else {0, 0.5, 1, 2}
        )
        is_set = heading.says("game") and len(heading.marks) == 2
        if heading.says_only(*SCORE_WORDS) and not is_set and (named or (bare and not is_verdict)):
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
        if column.heading.side not in ("winner", "loser") or plan.side_of(column)
    ]
    for kind, columns in (("score", scores), ("rank", places)):
        if plan.having("scores") and kind == "score":
            continue
        marked = [plan.side_of(column) for column in columns]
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
    sides = [plan.side_of(column) for column in sets]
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
    if plan.having("winner", "loser", "outcome", "place"):
        return
    has_scores = len(plan.having("score")) > 1 or bool(plan.having("scores", "part", "score_list", "rank"))
    free = [column for column in plan.free() if column.kind not in ("empty", "pair")]
    named = [
        c
        for c in free
        if c.heading.says("winner", "loser", "result")
        and c.heading.says_only(
            "winner", "loser", "result", "team", "player", "players", "game", "name", "id"
        )
    ]
    named.sort(key=lambda column: column.heading.side == "loser")
    lone = _scores(plan) if not has_scores and len(_scores(plan)) == 1 else []
    margins = [c for c in plan.free("number") if c.heading.says("margin") and not c.heading.says("rating")]
    signed = [column for column in margins if min(column.values, default=0) < 0]
    for column in [*named, *plan.free("outcome"), *lone, *signed]:
        readable = column.share(outcomes(column.filled).get) > 0.9
        names_a_side = column.kind != "number" or column.values <= {*range(len(plan.side_marks) + 1), 2}
        if readable and (side := plan.side_of(column)):
            plan.give(column, Role("outcome", side))
            # The other side's own column tells a draw, or a game with no result, from its win.
            twins = [c for c in named if c.heading.concepts == column.heading.concepts]
            plan.give_first([c for c in twins if plan.side_of(c) == 3 - side], "outcome", 3 - side)
        elif readable and not has_scores:
            # Beside scores such a column could be either side's, which they will tell.
            give_one_sided_outcome(plan, column)
        elif not readable and column in named and names_a_side:
            verdict = Role("loser" if column.heading.side == "loser" else "winner")
            plan.give(column, Role("outcome", 1) if has_own_words(plan, column) else verdict)
            # As "Winner 1" and "Winner 2".
            for twin in [
                c
                for c in named
                if c.kind == "text" and c.heading.marks and c.heading.side == column.heading.side
            ]:
                plan.give(twin, plan.role(column))
        if plan.having("winner", "loser", "outcome"):
            return


def has_own_words(plan: Plan, column: Column) -> bool:
    """Whether its few values name neither players nor sides, and so are words for winning and losing."""
    seats = plan.having(*SEAT_ROLES, "team")
    known = set().union(*(seat.names | {seat.title.casefold()} for seat in seats))
    if not column.is_code or len(plan.side_marks) != 2 or column.names & known or has_initials(plan, column):
        return False
    sides = [SheetSide(number, 0, mark=mark) for number, mark in plan.side_marks.items()]
    called = [word for word in column.words if is_draw(word) or any(sides_called(word, sides))]
    return len(called) <= len(column.words) / 2 and not any(
        word.endswith(("wins", "won")) for word in column.words
    )


def give_one_sided_outcome(plan: Plan, column: Column) -> None:
    where = plan.named([column])
    is_numbered = (
        (column.heading.says("winner") or not column.title)
        and column.kind == "number"
        and column.values <= {0, 1}
    )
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
    elif len(scores) == 1 and (scores[0].heading.says("score", "result") or plan.side_of(scores[0])):
        _lone_score(plan, scores[0])


def _lone_score(plan: Plan, column: Column) -> None:
    where = plan.named([column])
    if side := plan.side_of(column):
        plan.give(column, Role("score", side))
    elif whose := plan.choices.lone_score:
        plan.give(column, IGNORE if whose == "ignore" else Role(f"{whose.removesuffix('s')}_score"))
    elif plan.choices.winning_score is not None or (
        plan.choices.high_score_wins and min(column.values, default=1) == 0
    ):
        # Nobody wins with no points, or by none.
        plan.give(column, Role("loser_score"))
        plan.notices.append(f"The one score, in {where}, was taken to be the losers’.")
    elif len(column.values) == 1 < len(column.filled):
        plan.give(column, Role("winner_score"))
    else:
        text = f"Whose score is in {where}?"
        plan.ask(
            "lone_score", text, winners="the winners’", losers="the losers’", ignore="neither: leave it out"
        )


def _unnamed_scores(plan: Plan, sides: list[int]) -> None:
    numbers = [
        c
        for c in plan.free("number")
        if not c.is_counter and not c.heading.says("rating", "id", "date", "time", "other", "decider")
    ]
    if len(numbers) > len(sides):
        numbers = [column for column in numbers if not column.heading.says("game", "round")]
    if len(numbers) > len(sides):
        # Months, weeks and ratings count up from far above any score.
        numbers = [column for column in numbers if min(column.values) < _LARGEST_LOW_SCORE]
    if plan.having("score", "scores", "part", "score_list") or not plan.having("players", "lineup"):
        return
    if len(numbers) == len(sides):
        marked = [plan.side_of(column) for column in numbers]
        rows = zip(*(column.first for column in numbers), strict=True)
        like_places = all("1" in row for row in rows) and all(
            c.values <= {*range(1, len(sides) + 1)} for c in numbers
        )
        if like_places and not plan.choices.numbers:
            plan.ask_numbers(plan.named(numbers))
        kind = "rank" if plan.choices.numbers == "places" else "score"
        order = _fill_gap(marked, sides) if len(set(marked) - {0}) == sum(map(bool, marked)) else sides
        roles = {column: Role(kind, side) for column, side in zip(numbers, order, strict=True)}
        if min(min(column.values) for column in numbers) >= _LARGEST_LOW_SCORE:
            # Ratings are that high too.
            plan.settle_unused(roles)
            return
        for column, role in roles.items():
            plan.give(column, role)
        plan.notices.append(
            f"Going by their content, {plan.named(numbers)} were taken for the sides’ {kind}s."
        )
