"""What the commands that show a table share."""

from argparse import ArgumentParser
from typing import Any

from league.errors import Refusal
from league.models import Mode
from league.queries.leagues import find_season
from ratings.queries.tallies import Scope
from ratings.services.catch_up import finish_ratings


def add_table_options(parser: ArgumentParser) -> None:
    parser.add_argument("--season", metavar="NAME", help="Left out, all time.")
    parser.add_argument("--overall", action="store_true", help="All modes together.")
    parser.add_argument(
        "--rank-by",
        default="",
        metavar="WHAT",
        help="points, points_per_game, scored, rating or a stat. Left out, as the season or mode says.",
    )


def chosen_scope(mode: Mode, options: dict[str, Any]) -> Scope:
    """Once its ratings have caught up."""
    if options["overall"] and options["mode"]:
        raise Refusal("Give --mode or --overall, but not both.")
    season = find_season(mode.league, options["season"]) if options["season"] else None
    finish_ratings(mode.league)
    return Scope(mode.league, None if options["overall"] else mode, season)
