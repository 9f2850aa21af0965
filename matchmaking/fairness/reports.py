"""Asking for the fairness, network and simulator reports."""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from league.models import Job, League, Mode
from league.work.kept import KeptReport, history_version, kept_report
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness.scope import Scope
from ratings.queries.ladders import freshness
from ratings.systems.registry import system_class

FAIRNESS, NETWORK, SIMULATION = "fairness", "network", "simulation"
SIMULATIONS_COMPARED = 8

Row = dict[str, Any]


def history_report(kind: str, scope: Scope, *, is_member: bool) -> KeptReport:
    """The fairness or network report, started if the history has changed and its ratings have caught up."""
    version = history_version(scope.mode.league, lambda: freshness(scope.mode, official_only=True).up_to_date)
    refusal = "" if is_member or scope.is_standard else "Only the league's members can choose new dates."
    return kept_report(scope.mode.league, kind, scope.params, version, is_member=is_member, refusal=refusal)


def simulation_report(mode: Mode, system: str | None, scenario: Scenario, *, is_member: bool) -> KeptReport:
    """Under the mode's own settings for the system. Left out, the system is the official one."""
    ladders = {ladder.system: ladder for ladder in mode.ladders.all()}
    official = next(name for name, ladder in ladders.items() if ladder.is_official)
    system = system or official
    system_class(system)
    settings = ladders[system].settings if system in ladders else {}
    params = {"system": system, "settings": settings, "scenario": asdict(scenario)}
    is_standard = system == official and scenario == Scenario()
    refusal = "" if is_member or is_standard else "Only the league's members can simulate a new season."
    return kept_report(mode.league, SIMULATION, params, "", is_member=is_member, refusal=refusal)


def recent_simulations(league: League) -> list[Row]:
    done = league.jobs.filter(kind=SIMULATION, status=Job.Status.DONE).order_by("-pk")
    return [job.result or {} for job in done[:SIMULATIONS_COMPARED]]


def packed(rows: Sequence[Row]) -> str:
    """A long table as one short string, which costs next to nothing to a page that does not need it."""
    return base64.b64encode(zlib.compress(json.dumps(rows).encode(), 1)).decode()


def unpacked(text: str) -> list[Row]:
    return json.loads(zlib.decompress(base64.b64decode(text)))
