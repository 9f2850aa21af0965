"""A night's beginning and end, and who is here. Call these while `writing`."""

from collections.abc import Collection

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.results import MAX_PLAYERS
from league.services.changes import log_event
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Attendance, Lobby, Night
from matchmaking.nights.queries import ids_here, lobbies_of, single_lobbies

# Room for several of the largest rounds.
MOST_HERE = 5000
MOVED_ON = "Meanwhile someone came or went, or teams were made or played."


def begin(night: Night, actor: Actor) -> Night:
    """Takes a `coming_night`, and stores it if it has not begun."""
    if night.pk is None:
        for earlier in night.mode.nights.filter(ended_at=None):
            if earlier.is_live:
                raise moved_on("Someone has begun the night meanwhile.")
            close(earlier, EVENSIDE)
        night.save()
        log_event(night.league, actor, "night.started", night)
    return night


def check_live(night: Night, seen: int | None = None) -> None:
    """Reads it afresh. `seen` is the version that the person was shown, or that a search began from."""
    if night.pk:
        night.refresh_from_db(fields=["active_at", "ended_at", "version", "teams", "sizes", "equal"])
    if not night.is_live:
        raise Conflict("This night has ended. Making teams starts a new one.", code="night_ended")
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
    for action, players, left_at in (("night.joined", came, None), ("night.left", went, timezone.now())):
        if players:
            Attendance.objects.bulk_create(
                [Attendance(night=night, player_id=player, left_at=left_at) for player in sorted(players)],
                update_conflicts=True,
                unique_fields=["night", "player"],
                update_fields=["left_at"],
            )
            log_event(night.league, actor, action, night, after={"players": sorted(players)})
    if came or went:
        Night.objects.filter(pk=night.pk).touch()


def set_shape(night: Night, actor: Actor, shape: Shape) -> None:
    shape.sizes_for(MAX_PLAYERS)
    teams = len(shape.sizes) if len(shape.sizes) > 1 else shape.teams
    wanted = {"teams": teams, "sizes": list(shape.sizes), "equal": shape.equal}
    if after := {name: value for name, value in wanted.items() if getattr(night, name) != value}:
        before = {name: getattr(night, name) for name in after}
        Night.objects.filter(pk=night.pk).update(**after)
        Night.objects.filter(pk=night.pk).touch()
        log_event(night.league, actor, "night.changed", night, before=before, after=after)


def close(night: Night, actor: Actor) -> None:
    """One that everyone has forgotten keeps its last teams open: the result may come tomorrow."""
    if night.is_live:
        cancel_unplayed(single_lobbies(night), actor)
    else:
        cancel_unplayed(lobbies_of(night).filter(status=Lobby.Status.DRAFTING), actor)
    night.ended_at = min(night.ends_at, timezone.now())
    night.save(update_fields=["ended_at"])
    log_event(night.league, actor, "night.ended", night)
