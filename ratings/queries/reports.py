"""Results that cost a replay. Each is made by a job, and kept until what it rests on changes."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Sum

from league.models import Job, Mode, Participation
from league.work.jobs import latest_result, request_job
from ratings.models import RatingSettings
from ratings.queries.constants import settings_in
from ratings.queries.ladders import freshness, official_ladder


@dataclass(frozen=True)
class Report:
    job: Job
    # The job's own, or meanwhile that of the job that it replaces. None before the first has finished.
    result: Any
    up_to_date: bool

    @property
    def is_coming(self) -> bool:
        """Whether it is worth asking again."""
        return not (self.up_to_date or self.job.error)


def request_report(mode: Mode, kind: str, *, also_rests_on: object = None, **params: Any) -> Report:
    facts = json.dumps([_history(mode), also_rests_on], sort_keys=True, default=str)
    version = hashlib.sha256(facts.encode()).hexdigest()
    job = request_job(mode.league, kind, {"mode": mode.pk, **params}, version=version)
    done = latest_result(job)
    return Report(job, done.result if done else None, job.is_done and job.version == version)


def _history(mode: Mode) -> list[Any]:
    """Changes whenever a replay of the mode could. The league's revision also rises for a lobby or a name."""
    league = mode.league
    # Merging two players edits no game, but changes who has played.
    played = league.players.filter(Exists(Participation.objects.filter(player=OuterRef("pk"))))
    parent = RatingSettings.objects.select_related("parent").get(mode=mode).parent
    return [
        mode.games.counted().aggregate(Count("id"), Sum("id"), Sum("version")),
        played.aggregate(Count("id"), Sum("id")),
        list(played.filter(first_guess__isnull=False).order_by("pk").values_list("pk", "first_guess")),
        list(league.seasons.filter(widening__gt=0).values_list("starts_on", "widening")),
        mode.high_score_wins,
        settings_in(mode),
        parent and [_history(parent), official_ladder(parent).system, freshness(parent).up_to_date],
    ]
