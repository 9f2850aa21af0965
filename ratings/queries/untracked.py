"""A leaderboard by a system that the mode does not track, replayed in a job."""

from dataclasses import replace
from typing import Any

from django.db.models import Count, Sum

from league.errors import Refusal
from league.models import Mode
from league.work.jobs import Progress
from ratings.models import RatingSettings
from ratings.queries.leaderboard import replayed_leaderboard
from ratings.queries.reports import Report, request_report
from ratings.systems.registry import system_class

UNTRACKED_LEADERBOARD = "ratings.leaderboard"


def untracked_leaderboard(mode: Mode, system: str) -> Report:
    """The result is a list of `Row.as_data`, empty until the first replay has finished."""
    system_class(system)
    everyone = mode.league.players.aggregate(Count("id"), Sum("id"), Sum("first_guess"))
    thresholds = RatingSettings.objects.values_list("provisional_games", "inactive_days").get(mode=mode)
    report = request_report(mode, UNTRACKED_LEADERBOARD, also_rests_on=[everyone, thresholds], system=system)
    if report.job.error:
        raise Refusal(report.job.error, code="job_failed")
    names = dict(mode.league.players.values_list("pk", "name"))
    rows = [row | {"name": names[row["id"]]} for row in report.result or [] if row["id"] in names]
    return replace(report, result=rows)


def nameless_rows(mode: Mode, progress: Progress, system: str) -> list[dict[str, Any]]:
    """Names are added when the rows are read, so that they follow a rename."""
    return [row.as_data() | {"name": ""} for row in replayed_leaderboard(mode, system, progress).rows]
