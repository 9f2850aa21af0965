"""Giving a night courts, and changing how they are used."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Mode, Player
from league.names import clean_name, name_key
from league.services.changes import log_event, validate, writing
from matchmaking.algorithms.rotation.request import MAX_COURTS, MAX_PLAYERS, MAX_ROUNDS, MAX_TEAM_SIZE
from matchmaking.courts.changes import drop_schedule, note_change
from matchmaking.courts.clearing import clear_courts
from matchmaking.courts.floor import Floor
from matchmaking.courts.queries import plan_of
from matchmaking.courts.staying import FEWEST_TEAMS, draw_teams
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.models import Attendance, CourtPlan, Lobby, Night
from matchmaking.models.lobbies import MAX_COURT_NAME_LENGTH
from matchmaking.nights.attendance import begin, check_live
from matchmaking.nights.queries import lobbies_of, players_here, single_lobbies

Way = CourtPlan.Way
USUAL_TEAM_SIZE = 2
# The rounds to come were planned on these.
_PLANNED_ON = {"way", "courts", "team_size", "rounds"}


def court_names(mode: Mode, courts: int | Sequence[str]) -> list[str]:
    """From how many there are, or their names. "5" and "B" become "Court 5" and "Court B"."""
    if not 1 <= (courts if isinstance(courts, int) else len(courts)) <= MAX_COURTS:
        raise Refusal(f"A night has from 1 to {MAX_COURTS} courts.", code="bad_courts", field="courts")
    typed = map(str, range(1, courts + 1)) if isinstance(courts, int) else map(clean_name, courts)
    word = mode.court_word.capitalize()
    names = [f"{word} {name}" if name.isdecimal() or len(name) == 1 else name for name in typed]
    if max(map(len, names)) > MAX_COURT_NAME_LENGTH:
        message = f"A court's name has at most {MAX_COURT_NAME_LENGTH} characters."
        raise Refusal(message, code="bad_courts", field="courts")
    if len(set(map(name_key, names))) < len(names):
        raise Refusal("Give each court a name of its own.", code="bad_courts", field="courts")
    return names


def set_courts(
    night: Night,
    actor: Actor,
    *,
    new_teams: bool = False,
    seen: int | None = None,
    **changes: Any,
) -> Night:
    """`changes` are fields of its `CourtPlan`, and games on court go on as they are. A planned night begins.

    Teams that stay are drawn if there are none, or `new_teams`.
    """
    check_live(night, seen)
    old = CourtPlan.objects.filter(night=night).first()
    plan, here = copy(old) if old else CourtPlan(), players_here(night)
    _apply(plan, night.mode, changes, len(here))
    is_new_way = old is None or old.way != plan.way
    if is_new_way or changes.keys() & {"team_size", "teams"}:
        _check_headcount(plan, len(here))
    has_teams = old and old.has_teams and old.teams == plan.teams and not new_teams
    teams = draw_teams(night, here, plan.teams or 0) if plan.has_teams and not has_teams else []
    searched = night.version
    with writing(night.league):
        check_live(night, searched if teams or seen is not None else None)
        plan.night = night = begin(night, actor)
        if old is None:
            cancel_unplayed(single_lobbies(night), actor, Lobby.Cancelled.REPLACED)
        if teams:
            _store_teams(night, actor, teams)
        _store(plan, actor, changes)
    return night


def drop_courts(night: Night, actor: Actor) -> None:
    """Back to one game at a time."""
    with writing(night.league):
        check_live(night)
        if CourtPlan.objects.filter(night=night).delete()[0]:
            clear_courts(night, actor)
            night.attendances.update(is_resting=False, team=None)
            log_event(night.league, actor, "night.courts_dropped", night)


def set_resting(night: Night, actor: Actor, player: Player, is_resting: bool) -> None:
    """A game that they are in goes on. Back from a break, they join the end of the line."""
    with writing(night.league):
        row = _attendance(night, actor.acting_for(player))
        if row.is_resting != is_resting:
            row.is_resting, row.arrived_at = is_resting, timezone.now()
            row.save()
            action = "night.rested" if is_resting else "night.rested_enough"
            log_event(night.league, actor, action, night, after={"players": [player.pk]})
            drop_schedule(night=night)


def move_to_team(night: Night, actor: Actor, player: Player, team: int) -> None:
    """From their next game on."""
    with writing(night.league):
        row, plan = _attendance(night, player), plan_of(night)
        if not (plan.has_teams and 1 <= team <= (plan.teams or 0)):
            raise Refusal(f"This night has no team {team}.", code="unknown_team", field="team")
        if row.team != team:
            night.attendances.filter(pk=row.pk).update(team=team)
            log_event(night.league, actor, "night.team_changed", night, after={"players": [player.pk]})
            note_change(night=night)


def check_stored_courts(plan: CourtPlan) -> None:
    """Of a plan from an archive. Whatever is wrong with it raises an error of some kind."""
    if not isinstance(plan.courts, list) or len(Floor(plan.night_id).upcoming) > MAX_ROUNDS:
        raise ValueError(plan)
    court_names(plan.night.mode, plan.courts)


def _attendance(night: Night, player: Player) -> Attendance:
    check_live(night)
    plan_of(night)
    if row := night.attendances.filter(player=player, left_at=None).first():
        return row
    raise Conflict(f"{player.name} is not here tonight.", code="not_here", field="player")


def _apply(plan: CourtPlan, mode: Mode, changes: dict[str, Any], headcount: int) -> None:
    """With whatever its way needs and was not given."""
    if plan.pk is None:
        plan.team_size = mode.team_size
    for name, value in changes.items():
        setattr(plan, name, court_names(mode, value) if name == "courts" else value)
    if not plan.courts:
        raise Refusal("Say how many courts there are, or name them.", code="required", field="courts")
    if plan.has_teams:
        plan.teams = plan.teams or max(round(headcount / (plan.team_size or headcount or 1)), FEWEST_TEAMS)
    elif plan.way != Way.CUP:
        plan.team_size = plan.team_size or USUAL_TEAM_SIZE
    if plan.way == Way.CUP and not (plan.cup and plan.cup.mode_id == mode.pk):
        raise Refusal(f"Choose a cup of {mode.name}.", code="unknown_cup", field="cup")
    for name, most, what in (
        ("team_size", MAX_TEAM_SIZE, "players in a team"),
        ("rounds", MAX_ROUNDS, "rounds"),
    ):
        if plan.way != Way.CUP and (value := getattr(plan, name)) is not None and not 1 <= value <= most:
            raise Refusal(f"Choose from 1 to {most} {what}.", code="bad_courts", field=name)
    validate(plan, constraints=False)


def _check_headcount(plan: CourtPlan, headcount: int) -> None:
    least = (plan.teams or 0) if plan.has_teams else 2 * (plan.team_size or 1)
    if headcount < least and plan.way != Way.CUP:
        here = "1 is" if headcount == 1 else f"{headcount or 'none'} are"
        message = f"This needs at least {least} players, and {here} here."
        raise Refusal(message, code="too_few_players", field="players")
    if headcount > MAX_PLAYERS:
        message = f"Courts take at most {MAX_PLAYERS} players. Make a round instead."
        raise Refusal(message, code="too_many_players", field="players")


def _store_teams(night: Night, actor: Actor, teams: Sequence[Sequence[int]]) -> None:
    of_old_teams = lobbies_of(night).exclude(staying_teams=[]).filter(is_set_aside=False)
    cancel_unplayed(of_old_teams, actor, Lobby.Cancelled.REPLACED)
    night.attendances.update(team=None)
    for number, team in enumerate(teams, 1):
        night.attendances.filter(player__in=team).update(team=number)
    Night.objects.filter(pk=night.pk).touch()
    drawn = [{"players": list(team)} for team in teams]
    log_event(night.league, actor, "night.teams_drawn", night, after={"teams": drawn})


def _store(plan: CourtPlan, actor: Actor, changes: dict[str, Any]) -> None:
    """Only what was asked for, so that two organizers can each change something."""
    night, old = plan.night, CourtPlan.objects.filter(night=plan.night).first()
    fields = {name: getattr(plan, name) for name in (*changes, "team_size", "teams")}
    before = {name: getattr(old, name) for name in fields if old and getattr(old, name) != fields[name]}
    if old:
        fields = {name: fields[name] for name in before}
        CourtPlan.objects.filter(pk=old.pk).update(**fields)
        _follow_names(night, old.courts, fields.get("courts", old.courts))
    else:
        CourtPlan.objects.create(night=night, **fields)
    if fields:
        before, after = (
            {k: str(v) if k == "cup" and v else v for k, v in each.items()} for each in (before, fields)
        )
        log_event(night.league, actor, "night.courts_set", night, before=before, after=after)
        Night.objects.filter(pk=night.pk).touch()
    if fields.keys() & _PLANNED_ON:
        drop_schedule(night=night)
    else:
        note_change(night=night)


def _follow_names(night: Night, old: Sequence[str], new: Sequence[str]) -> None:
    """A court that was renamed keeps its game, and so is not given a second one."""
    gone, added = [name for name in old if name not in new], [name for name in new if name not in old]
    for was, now in zip(gone, added, strict=False):
        lobbies_of(night).unfinished().filter(court=was).update(court=now)
