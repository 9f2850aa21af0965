"""In a sheet with a row per game: the columns whose cells hold more than one side's score."""

import re
from collections import Counter

from league.sheets.layouts.columns import Column, passes
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.layouts.scores import listed_scores, score_pairs

# Of the columns that may be the final score. Each is compared with every other.
_CANDIDATES = 8
SCORE_WORDS = ("score", "result", "team", "player", "players", "winner", "loser", "game", "rank", "conceded")


def guess_score_list(plan: Plan) -> None:
    """A number for each player, by name or in the order of the names."""
    seats = plan.having("everyone", "players", "place")
    if not seats or plan.having("scores"):
        return
    line_ups = [set().union(*row) for row in zip(*(seat.names_by_row for seat in seats), strict=True)]

    def is_list(column: Column) -> bool:
        # Bare numbers may as well be a date or a season.
        may_be_bare = column.heading.says("score", "result")
        rows = [(row, cell) for row, cell in enumerate(column.first) if cell]
        fitting = 0
        for row, cell in rows:
            scores = listed_scores(cell) if passes(listed_scores, cell) else []
            names, players = {name.casefold() for name, _ in scores}, line_ups[row]
            fitting += len(scores) > 1 and (
                names <= players or (may_be_bare and names == {""} and len(scores) == len(players))
            )
        return fitting > 0.6 * len(rows)

    # "41,37" is two scores only beside a list of players.
    lists = plan.free("text", "number") if plan.having("everyone") else plan.free("text")
    plan.give_first(filter(is_list, lists), "score_list")


def guess_pairs(plan: Plan) -> None:
    """Columns with both sides' scores: one final score, or else sets or halves."""
    named = [c for c in plan.free("number") if c.heading.says("score") and c.heading.says_only(*SCORE_WORDS)]
    if plan.having("scores", "part", "score_list") or len(named) > 1:
        return
    # Walkovers, and cells that a spreadsheet turned into dates, must be reported and not passed over.
    spoilt = [
        c
        for c in plan.free("date", "text")
        if c.heading.says("score", "result") and (c.kind == "date" or c.share(score_pairs) > 0.2)
    ]
    pairs = [c for c in plan.free("pair") if not c.heading.says("time", "date", "rating", "other", "decider")]
    plain = [c for c in pairs if c.heading.says_only(*SCORE_WORDS) and not c.heading.marks]
    periods = [
        column for column in plan.free("pair") if column.heading.says("period") and column.heading.marks
    ]
    # Headings that differ only in their number, in any language.
    stems = Counter(re.sub(r"\d+", "", column.title, count=1) for column in pairs)
    series = [
        c for c in pairs if stems[re.sub(r"\d+", "", c.title, count=1)] > 1 and len(c.heading.marks) < 2
    ]
    sets = [c for c in pairs if c.heading.says("round", "game") and c.heading.marks]
    unnamed = [c for c in plan.free("number") if not (c.title or c.is_counter)]
    if len(unnamed) == 2 and len(pairs) == 1 and not pairs[0].title:
        return
    kind = "scores"
    # A set has a winner, and a half need not.
    if not (plain or sets) and (len(periods) > 1 or any(c.share(_is_level) > 0.05 for c in series)):
        kind, series = "part", periods if len(periods) > 1 else series
    finals = [
        c for c in pairs[:_CANDIDATES] if all(is_earlier_score(other, c) for other in pairs[:_CANDIDATES])
    ]
    for column in plain[:1] or sets or series or finals[:1] or pairs[:1] or spoilt[:1]:
        plan.give(column, Role(kind))


def _is_level(cell: str) -> bool:
    return any(0 != first == second for first, second in score_pairs(cell))


def is_earlier_score(column: Column, final: Column) -> bool:
    """Whether neither side ever has more in it than in the other, as at half-time."""
    pairs = [(a[0], b[0]) for a, b in zip(column.pairs, final.pairs, strict=True) if a and b]
    return all(early[0] <= late[0] and early[1] <= late[1] for early, late in pairs)
