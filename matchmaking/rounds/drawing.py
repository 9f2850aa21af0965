"""The long work on a round: drawing its draft, and drawing the same pool by every method."""

from collections.abc import Sequence
from typing import Any

from league.actors import EVENSIDE
from league.errors import Refusal
from league.models import Job
from league.services.changes import log_event, writing
from league.work.jobs import Progress
from matchmaking.algorithms.rounds.order import RoundOrder
from matchmaking.models import Round, RoundEntry
from matchmaking.rounds.pools import LoadedPool, entries_of, load_pool, order_of
from matchmaking.rounds.skills import pool_skills
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder
from ratings.systems.base import Lineup

# The shares of the work that are done once the skills, and then the wishes and history, have been read.
SKILLS_READ, POOL_READ = 0.3, 0.5


def draw_draft(job: Job, progress: Progress) -> dict[str, int]:
    """The round is stored whole in one last step, so a refusal or a crash leaves none."""
    league, order = job.league, RoundOrder(**job.params["order"])
    mode = league.modes.filter(pk=job.params["mode"]).first()
    if mode is None:
        raise Refusal("This round's mode has been deleted.", code="unknown_mode")
    players = league.players.in_bulk(order.players)
    forecaster = load_forecaster(official_ladder(mode), order.players)
    skills = pool_skills(mode, forecaster.means(), by_rating=order.by_rating)
    entries = [entry for entry in skills.entries if entry.player_id in players]
    for entry in entries:
        entry.player = players[entry.player_id]
    progress(SKILLS_READ)
    figures = (
        load_pool(mode, order, entries, forecaster, lambda: progress(POOL_READ)).draw(order.method).figures
    )
    seat_entries(entries, [lobby.teams for lobby in figures.lobbies])
    with writing(league):
        if league.players.filter(pk__in=order.players).count() < len(players):
            raise Refusal("A player was merged or removed meanwhile. Try again.", code="unknown_player")
        fields = {"league": league, "mode": mode, "order": job.params["order"], "basis": skills.basis}
        round, is_new = Round.objects.get_or_create(job=job, defaults=fields)
        if is_new:
            for entry in entries:
                entry.round = round
            RoundEntry.objects.bulk_create(entries)
            log_event(league, EVENSIDE, "round.drafted", round, organizers_only=True)
    return {"round": round.pk}


def compare_methods(job: Job, progress: Progress) -> list[dict[str, Any]]:
    """For each method: its figures and lineups, or why it refused."""
    round = job.league.rounds.filter(pk=job.params["round"]).select_related("mode").first()
    if round is None:
        raise Refusal("This draft has been discarded.", code="round_gone")
    order, rows = order_of(round), list[dict[str, Any]]()

    def heartbeat() -> None:
        progress(len(rows) / len(order.methods))

    forecaster = load_forecaster(official_ladder(round.mode), order.players)
    pool = load_pool(round.mode, order, entries_of(round), forecaster, heartbeat)
    for method, title in order.methods.items():
        heartbeat()
        rows.append({"method": method, "title": title, **_outcome(pool, method, forecaster)})
    return rows


def seat_entries(entries: Sequence[RoundEntry], lineups: Sequence[Lineup]) -> None:
    """Saves nothing. Whoever is in no lineup goes to the bench."""
    places = {
        player: (number, side)
        for number, teams in enumerate(lineups, 1)
        for side, team in enumerate(teams, 1)
        for player in team
    }
    for entry in entries:
        entry.lobby, entry.team = places.get(entry.player_id, (None, None))


def _outcome(pool: LoadedPool, method: str, forecaster: Forecaster) -> dict[str, Any]:
    try:
        draw = pool.draw(method)
    except Refusal as refusal:
        return {"refusal": refusal.message, "figures": None}
    result = draw.figures
    lineups = [lobby.teams for lobby in result.lobbies]
    figures = {
        "sbgmf": result.sbgmf,
        "mean": result.mean,
        "variance": result.variance,
        "spread": result.spread,
        "worst_odds": max(max(forecaster.system.win_chances(teams)) for teams in lineups),
        "musts_broken": sum(wish.must for wish in result.broken),
        "preferences_broken": sum(not wish.must for wish in result.broken),
        "mean_degree": draw.mean_degree,
    }
    return {"refusal": None, "figures": figures, "teams": lineups}
