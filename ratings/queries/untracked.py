"""A leaderboard by a system that the mode does not track, replayed in a job."""

from dataclasses import replace
from typing import Any

from league.errors import Refusal
from league.models import Mode
from league.work.jobs import Progress
from league.work.kept import KeptReport, kept_report
from ratings.queries.ladders import replay_version
from ratings.queries.leaderboard import replayed_leaderboard
from ratings.systems.registry import system_class

UNTRACKED_LEADERBOARD = "ratings.leaderboard"


def untracked_leaderboard(mode: Mode, system: str) -> KeptReport:
    """The result is a list of `Row.as_data`, empty until the first replay has finished."""
    system_class(system)
    version = replay_version(mode)
    names = dict(mode.league.players.values_list("pk", "name"))
    # It lists newcomers too, who concern no other report. Ids only rise, as the version does.
    version = version and f"{version}.{max(names, default=0)}"
    report = kept_report(mode.league, UNTRACKED_LEADERBOARD, {"mode": mode.pk, "system": system}, version)
    if report.error:
        raise Refusal(report.error, code="job_failed")
    rows = [row | {"name": names[row["id"]]} for row in report.result or [] if row["id"] in names]
    return replace(report, result=sorted(rows, key=lambda row: (-row["rating"], row["name"])))


def nameless_rows(mode: Mode, progress: Progress, system: str) -> list[dict[str, Any]]:
    """Names are added when the rows are read, so that they follow a rename."""
    return [row.as_data() | {"name": ""} for row in replayed_leaderboard(mode, system, progress).rows]
