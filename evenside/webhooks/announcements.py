"""Which events are announced, and in what words. An announcer gives None for what has been overtaken."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from evenside.presenters.discord import cards
from evenside.presenters.discord.messages import Message, bold, name_lines, plain
from evenside.presenters.recaps import recap_text
from league.models import Event
from league.queries.players import player_names
from matchmaking.lobbies.report_queries import open_reports
from matchmaking.models import Lobby, ReadyCheck
from matchmaking.nights.recaps import recap
from matchmaking.queues.queries import pending_checks
from ratings.models import PendingChange

# A result waits this long for its rating changes, and then goes without.
RATINGS_PATIENCE = timedelta(seconds=10)
# A game entered later than this is history being typed up, which would flood the channel.
RECENT = timedelta(days=1)


def is_ready(event: Event) -> bool:
    if event.action not in ("game.recorded", "night.ended") or timezone.now() - event.at > RATINGS_PATIENCE:
        return True
    return not PendingChange.objects.filter(ladder__mode__league=event.league_id).exists()


def _greeting(event: Event) -> Message:
    return Message([f"{bold(event.league.name)} will announce its ready checks, teams and results here."])


def _ready_check(event: Event) -> Message | None:
    check = pending_checks(event.league).filter(pk=event.subject_id or 0).first()
    return cards.ready_check_card(check) if check else None


def _ready_check_failed(event: Event) -> Message | None:
    check = ReadyCheck.objects.filter(queue__league=event.league, pk=event.subject_id or 0).first()
    if check is None:
        return None
    names = player_names(event.league, event.after["players"]).values()
    return Message(
        [
            f"The game in {bold(check.queue.name)} is off. The others keep their places.",
            *(name_lines("Dropped:", map(plain, names)) if names else []),
        ]
    )


def _teams(event: Event) -> Message | None:
    unplayed = event.league.lobbies.filter(status__in=[Lobby.Status.OPEN, Lobby.Status.DRAFTING])
    lobby = unplayed.filter(pk=event.subject_id or 0).first()
    overtaken = _is_overtaken(event, "lobby.created", "lobby.changed", "draft.picked")
    return cards.lobby_card(lobby) if lobby and not overtaken else None


def _report(event: Event) -> Message | None:
    report = open_reports(event.league).filter(pk=event.subject_id or 0).first()
    overtaken = _is_overtaken(event, "report.corrected", "report.disputed", "report.referred")
    return cards.report_card(report) if report and not overtaken else None


def _result(event: Event) -> Message | None:
    recent = event.league.games.visible().filter(day__gte=event.league.today() - RECENT)
    game = recent.filter(pk=event.subject_id or 0).first()
    overtaken = _is_overtaken(event, "game.voided", "game.restored")
    return cards.game_card(game) if game and not overtaken else None


def _recap(event: Event) -> Message | None:
    night = event.league.nights.filter(pk=event.subject_id or 0).first()
    played = recap(night) if night else None
    return Message(recap_text(played).splitlines()) if played and played.games else None


def _is_overtaken(event: Event, *actions: str) -> bool:
    """A later announcement will show the same thing as it is now."""
    return event.league.events.filter(
        pk__gt=event.pk, subject_id=event.subject_id, action__in=actions
    ).exists()


ANNOUNCERS: dict[str, Callable[[Event], Message | None]] = {
    "discord_channel.set": _greeting,
    "ready_check.started": _ready_check,
    "ready_check.failed": _ready_check_failed,
    **dict.fromkeys(["lobby.created", "lobby.changed", "draft.started", "draft.picked"], _teams),
    **dict.fromkeys(["report.made", "report.corrected", "report.disputed", "report.referred"], _report),
    **dict.fromkeys(["game.recorded", "game.voided", "game.restored"], _result),
    "night.ended": _recap,
}
