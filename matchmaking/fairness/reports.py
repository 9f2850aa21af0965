"""Reports that a job works out, and that are kept until what they rest on changes."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from league.errors import NotAllowed
from league.models import Job, League, Mode
from league.work.jobs import request_job
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness.scope import Scope, history_version
from ratings.queries.ladders import official_ladder
from ratings.systems.registry import system_class

FAIRNESS, NETWORK, SIMULATION = "fairness", "network", "simulation"
# Jobs of one kind that may wait at once in a league. Both leave room for its imports and rounds.
MEMBERS_JOBS, VISITORS_JOBS = 3, 1
# Of each kind, in a league: more than its modes and seasons make, unless someone tries many dates.
MOST_KEPT = 100
SIMULATIONS_COMPARED = 8

Row = dict[str, Any]


@dataclass(frozen=True)
class Report:
    # The newest finished job, which may be of an earlier history.
    done: Job | None
    # The job for the present history. None while it waits for the ratings, or for its turn.
    job: Job | None

    @property
    def data(self) -> Any:
        return self.done.result if self.done else None

    @property
    def up_to_date(self) -> bool:
        return self.done is not None and self.done == self.job

    @property
    def error(self) -> str:
        return self.job.error if self.job else ""

    @property
    def is_busy(self) -> bool:
        return not (self.up_to_date or self.error)

    @property
    def progress(self) -> float:
        return self.job.progress if self.job else 0


def history_report(kind: str, scope: Scope, *, is_member: bool) -> Report:
    """The fairness or network report, started if the history has changed and its ratings have caught up."""
    ladder = official_ladder(scope.mode)
    version = None if ladder.pending.exists() else history_version(ladder)
    refusal = "" if is_member or scope.is_standard else "Only the league's members can choose new dates."
    return _report(scope.mode.league, kind, scope.params, version, is_member, refusal)


def simulation_report(mode: Mode, system: str | None, scenario: Scenario, *, is_member: bool) -> Report:
    """Under the mode's own settings for the system. Left out, the system is the official one."""
    ladders = {ladder.system: ladder for ladder in mode.ladders.all()}
    official = next(name for name, ladder in ladders.items() if ladder.is_official)
    system = system or official
    system_class(system)
    settings = ladders[system].settings if system in ladders else {}
    params = {"system": system, "settings": settings, "scenario": asdict(scenario)}
    is_standard = system == official and scenario == Scenario()
    refusal = "" if is_member or is_standard else "Only the league's members can simulate a new season."
    return _report(mode.league, SIMULATION, params, "", is_member, refusal)


def recent_simulations(league: League) -> list[Row]:
    done = league.jobs.filter(kind=SIMULATION, status=Job.Status.DONE).order_by("-pk")
    return [job.result or {} for job in done[:SIMULATIONS_COMPARED]]


def _report(
    league: League, kind: str, params: Mapping[str, Any], version: str | None, is_member: bool, refusal: str
) -> Report:
    """With a `refusal`, only a report that someone has asked for before is shown, and kept fresh."""
    jobs = league.jobs.filter(kind=kind).order_by("-pk")
    known = list(jobs.values_list("pk", "params", "status"))
    alike = list(jobs.filter(pk__in=[pk for pk, theirs, _ in known if theirs == params]))
    if refusal and not alike:
        raise NotAllowed(refusal)
    job = next((job for job in alike if job.version == version or job.is_waiting), None)
    waiting = sum(status == Job.Status.WAITING for _, _, status in known)
    if job is None and version is not None and waiting < (MEMBERS_JOBS if is_member else VISITORS_JOBS):
        job = request_job(league, kind, params, version=version)
        oldest = [pk for pk, _, status in known[MOST_KEPT - 1 :] if status != Job.Status.WAITING]
        jobs.filter(pk__in=oldest).delete()
    return Report(next((each for each in (job, *alike) if each and each.is_done), None), job)


def packed(rows: Sequence[Row]) -> str:
    """A long table as one short string, which costs next to nothing to a page that does not need it."""
    return base64.b64encode(zlib.compress(json.dumps(rows).encode(), 1)).decode()


def unpacked(text: str) -> list[Row]:
    return json.loads(zlib.decompress(base64.b64decode(text)))
