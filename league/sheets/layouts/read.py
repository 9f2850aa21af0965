"""From a table with its roles to its games."""

from league.errors import Refusal
from league.sheets.layouts.by_game import read_by_game
from league.sheets.layouts.by_player import read_by_player
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.reading import Names, Reading
from league.sheets.layouts.roles import SEAT_ROLES
from league.sheets.problems import Problem


def read_as_planned(plan: Plan) -> Reading:
    reading = Reading(plan, Names(plan.choices.merges.items()))
    try:
        if plan.is_by_player:
            read_by_player(reading)
        elif plan.having(*SEAT_ROLES):
            read_by_game(reading)
        elif plan.table.lines:
            reading.problems.append(Problem("No columns of players were found.", "unknown_layout"))
    except Refusal as refusal:
        reading.problems.append(Problem(refusal.message, refusal.code))
    return reading
