"""In a sheet with a row per game: which columns hold players, and on which side."""

import re
from collections import Counter
from dataclasses import replace

from league.results import MAX_TEAMS
from league.sheets.layouts.cells import split_lineup
from league.sheets.layouts.columns import Column
from league.sheets.layouts.guess_own_columns import guess_own_columns, guess_owned_columns
from league.sheets.layouts.guess_teams import guess_teams, has_even_runs, repeats_row
from league.sheets.layouts.headings import Heading
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import SEAT_ROLES, Role
from league.sheets.layouts.scores import listed_scores
from league.sheets.words import fold

_INITIALS = 3
_DIARIST = "Me"
_PEOPLE = ("player", "players", "position", "partner")
_SEAT_WORDS = (*_PEOPLE, "name", "team", "winner", "loser", "rank", "id")


def guess_sides(plan: Plan) -> None:
    _spread_merged_headings(plan)
    _read_initials(plan)
    _read_last_place(plan)
    chosen = plan.having(*SEAT_ROLES)
    pointed = [column for column in plan.lettered(plan.choices.players_in) if column in plan.free()]
    if not (chosen or pointed) and guess_owned_columns(plan):
        return
    seats = pointed or _seats_by_heading(plan)
    if _diary(plan, seats + plan.having("players")) or (chosen and not seats):
        return
    if pointed:
        if guess_own_columns(plan, pointed) or (len(seats) == 1 and _one_cell_for_all(plan, seats)):
            return
    elif len(seats) + len(chosen) < 2 or {c.heading.side for c in seats} == {"winner"}:
        if _one_cell_for_all(plan, seats) or guess_own_columns(plan):
            return
        seats = _seats_by_content(plan)
    elif not chosen:
        seats = _with_unnamed_seats(plan, seats)
    ranked = [c for c in seats if c.heading.side in ("winner", "loser") or c.heading.place]
    others = [column for column in seats if column not in ranked]
    if _winner_stands_apart(plan, ranked, others) or (not ranked and _scores_beside_names(plan, others)):
        return
    if len(others) + len(plan.having("players")) >= 2 or (others and others[0].heading.says("players")):
        guess_teams(plan, others)
    elif ranked:
        _ranked(plan, ranked, others)


def _diary(plan: Plan, seats: list[Column]) -> bool:
    """Partners and opponents, but nobody whose they are."""
    opponents = [column for column in seats if column.heading.side == "opponent"]
    partners = [column for column in seats if column.heading.says("partner") and column not in opponents]
    unnamed = [c for c in plan.free("text") if c not in seats and _shares_names(c, seats)]
    lacks_one = len(partners) < len(opponents) or len(partners) == len(opponents) == 1
    if (
        not lacks_one
        or len(opponents + partners) < len(seats)
        or not all(repeats_row(c, seats) for c in unnamed)
    ):
        return False
    for column in seats:
        plan.give(column, Role("players", 2 if column in opponents else 1))
    plan.diarist = plan.choices.kept_by or _DIARIST
    if not plan.choices.kept_by:
        text = "The sheet names only partners and opponents. Whose games are these?"
        plan.ask("kept_by", text, **{_DIARIST: "or whatever their name is"})
    return True


def _spread_merged_headings(plan: Plan) -> None:
    """A heading merged over two columns is saved above the first only."""
    for before, column in zip(plan.columns, plan.columns[1:], strict=False):
        is_alike = column.kind == before.kind in ("text", "number")
        if not column.title and is_alike and (before.heading.concepts or before.heading.side):
            column.heading = before.heading


def _read_last_place(plan: Plan) -> None:
    for column in plan.free("text"):
        if column.heading.says("last") and column.heading.says_only("last", "rank"):
            column.heading = Heading(frozenset({"loser"}))


def _read_initials(plan: Plan) -> None:
    """WO, WD, LO and LD are winners and losers; RO, RD, BO and BD are two sides."""
    short = [c for c in plan.free("text") if 1 <= len(c.title) <= _INITIALS and c.title[0].isalpha()]
    short = [column for column in short if not column.heading.says("winner", "loser")]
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
                is_unknown = column.heading.has_unknown_words and len(column.title) > _INITIALS
                column.heading = replace(column.heading, concepts=concepts, has_unknown_words=is_unknown)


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


def _with_unnamed_seats(plan: Plan, seats: list[Column]) -> list[Column]:
    """Adds seats such as "Red sweeper", whose heading has a word that we do not know."""
    sides = {column.heading.side for column in seats} - {""}
    more = [
        column
        for column in plan.free("text")
        if column not in seats and column.heading.side in sides and column.heading.has_unknown_words
        if _shares_names(column, seats) and not repeats_row(column, seats)
    ]
    return sorted(seats + more, key=lambda column: column.index)


def _seats_by_content(plan: Plan) -> list[Column]:
    """Columns of players share names with one another; a column of maps or remarks does not."""
    texts = [c for c in plan.free("text") if not c.heading.says("game", "notes", "map", "result")]
    people = [column for column in texts if not column.heading.says("other")]
    # Where no people play, decks or clubs do.
    texts = (people or [column for column in texts if column.heading.marks])[: 2 * MAX_TEAMS]
    for column in reversed(texts):
        others = [other for other in texts if other is not column]
        if len(others) >= 2 and repeats_row(column, others):
            texts.remove(column)
            if column.heading.side == "winner" or not column.title:
                plan.give_first([column], "winner")
    sharing = [column for column in texts if _shares_names(column, texts)]
    few_rows = len(plan.table.lines) < 12
    if len(texts) % 2 == 0 and (
        len(sharing) < 2 or len(sharing) % 2 or (few_rows and len(texts) <= 4 and has_even_runs(texts))
    ):
        sharing = texts
    if len(sharing) > 1:
        plan.notices.append(f"Going by their content, {plan.named(sharing)} were taken for players.")
    return sharing


def _one_cell_for_all(plan: Plan, seats: list[Column]) -> bool:
    dashed = [c for c in plan.free("text") if c.share(lambda cell: len(split_lineup(cell)[0]) == 2) > 0.8]
    # Two such columns are two teams.
    plan.give_first(plan.free("lineup") or (dashed if len(dashed) == 1 else []), "lineup")
    plan.give_first([column for column in seats or plan.free("text") if _has_scores(column)], "named_scores")
    if not plan.having("lineup", "named_scores"):
        plan.give_first(
            [column for column in seats if column.heading.says("players") and not column.heading.side],
            "everyone",
        )
    return bool(plan.having("lineup", "everyone", "named_scores"))


def _has_scores(column: Column) -> bool:
    """As "Ana 41, Bo 37". Unlike "Player 1, Player 2", the names differ and their numbers vary."""

    def is_list(cell: str) -> bool:
        scores = listed_scores(cell, glued=False)
        return len({name for name, _ in scores} - {""}) == len(scores) > 1

    return column.share(is_list) > 0.8


def _scores_beside_names(plan: Plan, seats: list[Column]) -> bool:
    """As "Ana (11)" against "Bo (7)", in a sheet that has no other result."""
    cells = [cell for column in seats for cell in column.filled]
    is_scored = all(re.fullmatch(r"[^()&+,]+\(\d{1,3}\)", cell) for cell in cells)
    if (
        len(seats) < 2
        or not is_scored
        or any(c.filled and c not in seats for c in plan.free() if not c.is_counter)
    ):
        return False
    for column in seats:
        plan.give(column, Role("named_scores"))
    return True


def _winner_stands_apart(plan: Plan, ranked: list[Column], others: list[Column]) -> bool:
    """As in "Winner, Player 2, Player 3" or "Winner, Other players", where the rest lost, each alone."""
    if len(ranked) != 1 or ranked[0].heading.side != "winner" or not _shares_names(ranked[0], others):
        return False
    rows = zip(ranked[0].names_by_row, *(column.names_by_row for column in others), strict=True)
    is_list = len(others) == 1 and others[0].heading.says("players")
    if any(winner & set().union(*rest) for winner, *rest in rows) or (len(others) == 1 and not is_list):
        return False
    _all_lose_to(plan, ranked[0], others)
    return True


def _all_lose_to(plan: Plan, winner: Column, others: list[Column]) -> None:
    plan.give(winner, Role("winners"))
    for number, column in enumerate(others[: MAX_TEAMS - 1], 2):
        plan.give(column, Role("everyone") if len(others) == 1 else Role("players", number))
    plan.notices.append(f"The players in {plan.named(others)} were taken to have lost, each alone.")


def _ranked(plan: Plan, seats: list[Column], others: list[Column]) -> None:
    has_places = any(column.heading.place for column in seats)
    winners = [column for column in seats if column.heading.side == "winner"]
    losers = [column for column in seats if column.heading.side == "loser"]
    if len(winners) == 1 and len(losers) > 1 and not has_places and not plan.having("winners"):
        # A side takes one cell, so each of the losers' cells is a side too.
        _all_lose_to(plan, winners[0], losers)
    for column in seats:
        place = column.heading.place
        if column.heading.side == "winner":
            plan.give(column, Role("place", 1) if has_places else Role("winners"))
        else:
            plan.give(column, Role("place", min(place, MAX_TEAMS)) if place else Role("losers"))
    for column in others:
        if not plan.having("losers") and not has_places and not repeats_row(seats[0], [column]):
            plan.give(column, Role("losers"))
