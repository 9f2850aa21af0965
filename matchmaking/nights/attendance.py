"""A night's beginning and end, and who is here. Call these while `writing`."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.results import MAX_PLAYERS
from league.services.changes import log_event
from league.signals import standings_changed
from league.timing import before_day
from matchmaking.courts.changes import note_change
from matchmaking.courts.clearing import clear_courts
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Attendance, Lobby, Night, Seat
from matchmaking.models.nights import MOST_HERE
from matchmaking.nights.queries import ids_here, is_another_crowd, lobbies_of, single_lobbies, unplanned_night

MOVED_ON = "Meanwhile someone came or went, or teams were made or played."


def begin(night: Night, actor: Actor) -> Night:
    """Takes a `coming_night`, and stores it if it has not begun. Those who signed up are then here."""
    if night.has_begun:
        return night
    for earlier in night.mode.nights.unended():
        if earlier.is_live and night.pk and earlier != night:
            raise Conflict("Another night is still going on. End that one first.", code="night_under_way")
        if earlier.is_live:
            raise moved_on("Someone has begun the night meanwhile.")
        close(earlier, EVENSIDE)
    if night.pk:
        _begin_as_planned(night, timezone.now())
    else:
        night.save()
    log_event(night.league, actor, "night.started", night)
    return night


def begin_without_teams(night: Night, actor: Actor) -> None:
    """As of its planned time, so that it has a table and a vote while its group is still there."""
    _begin_as_planned(night, night.time)
    log_event(night.league, actor, "night.started", night)


def check_live(night: Night, seen: int | None = None) -> None:
    """Or about to begin. Reads it afresh.

    `seen` is the version that the person was shown, or that a search began from.
    """
    if night.pk:
        night.refresh_from_db(
            fields=["starts_at", "started_at", "active_at", "ended_at", "version", "teams", "sizes", "equal"]
        )
    if night.is_over:
        what = "was called off" if night.is_called_off else "has ended"
        raise Conflict(f"This night {what}. Making teams starts a new one.", code="night_ended")
    if seen not in (None, night.version):
        raise moved_on(MOVED_ON)


def attend(night: Night, actor: Actor, came: Collection[int], went: Collection[int] | None = ()) -> None:
    """With None for `went`, everyone else has left. Whoever leaves stays on the night's list."""
    here = ids_here(night)
    if set(came).intersection(went or ()):
        raise Refusal("Nobody can arrive and leave at once.", code="duplicate_player", field="left")
    went = here.difference(came) if went is None else here.intersection(went)
    came = set(came) - here
    if len(here) + len(came) - len(went) > MOST_HERE:
        raise Refusal(
            f"A night holds at most {MOST_HERE:,} players.", code="too_many_players", field="arrived"
        )
    now = timezone.now()
    for action, players, left_at in (("night.joined", came, None), ("night.left", went, now)):
        if players:
            Attendance.objects.bulk_create(
                [
                    Attendance(night=night, player_id=pk, arrived_at=now, left_at=left_at)
                    for pk in sorted(players)
                ],
                update_conflicts=True,
                unique_fields=["night", "player"],
                update_fields=["left_at"] if left_at else ["left_at", "arrived_at", "is_resting"],
            )
            log_event(night.league, actor, action, night, after={"players": sorted(players)})
    if came or went:
        Night.objects.filter(pk=night.pk).touch()
        note_change(night=night)


def set_shape(night: Night, actor: Actor, shape: Shape) -> None:
    shape.sizes_for(MAX_PLAYERS)
    teams = len(shape.sizes) if len(shape.sizes) > 1 else shape.teams
    wanted = {"teams": teams, "sizes": list(shape.sizes), "equal": shape.equal}
    if after := {name: value for name, value in wanted.items() if getattr(night, name) != value}:
        before = {name: getattr(night, name) for name in after}
        if night.has_begun:
            # Planned nights go on as this one does, unless they have a shape of their own.
            as_before = {name: getattr(night, name) for name in wanted}
            night.mode.nights.planned().filter(**as_before).update(**after)
        Night.objects.filter(pk=night.pk).update(**after)
        Night.objects.filter(pk=night.pk).touch()
        log_event(night.league, actor, "night.changed", night, before=before, after=after)


def close(night: Night, actor: Actor) -> None:
    """One that everyone has forgotten keeps its last teams open: the result may come tomorrow."""
    clear_courts(night, actor)
    if night.is_live:
        cancel_unplayed(single_lobbies(night), actor)
    else:
        cancel_unplayed(lobbies_of(night).filter(status=Lobby.Status.DRAFTING), actor)
    if night.takes_answers:
        # Its sign-ups must not go with teams that were only tried out, or with other people's games.
        kept = lobbies_of(night).exclude(status=Lobby.Status.CANCELLED)
        seated = set(Seat.objects.filter(lobby__in=kept).values_list("player", flat=True))
        if seated and is_another_crowd(night, seated):
            _give_games_their_own_night(night, actor)
        if not kept.exists():
            postpone(night, actor)
            return
    night.ended_at = min(night.ends_at, timezone.now())
    if night.started_at is None:
        # A group may use the list alone, and record its games by hand.
        _begin_as_planned(night, night.time)
    night.save(update_fields=["ended_at"])
    log_event(night.league, actor, "night.ended", night)
    note_votes_changed(night)


def note_votes_changed(night: Night) -> None:
    """They count towards an honour of its season, once it is over."""
    standings_changed.send(Night, league=night.league, since=(before_day(night.time.date(), -1), 0))


def postpone(night: Night, actor: Actor) -> None:
    """It is merely planned again."""
    night.attendances.all().delete()
    night.started_at, night.version = None, F("version") + 1
    night.save(update_fields=["started_at", "version"])
    night.refresh_from_db()
    log_event(night.league, actor, "night.postponed", night)


def _give_games_their_own_night(night: Night, actor: Actor) -> None:
    other = unplanned_night(night.mode)
    other.started_at, other.ended_at = night.started_at, timezone.now()
    other.save()
    night.turns.update(night=other)
    night.attendances.update(night=other)
    log_event(night.league, actor, "night.ended", other)


def _begin_as_planned(night: Night, moment: datetime) -> None:
    Attendance.objects.bulk_create(
        Attendance(night=night, player_id=player) for player in sorted(ids_here(night))
    )
    night.started_at, night.active_at, night.opens_at = moment, max(night.active_at, moment), None
    night.save(update_fields=["started_at", "active_at", "opens_at", "ended_at"])
