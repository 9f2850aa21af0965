"""Which events are announced, and in what words. An announcer gives None for what has been overtaken."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from evenside.presenters.discord import cards
from evenside.presenters.discord.contests import map_card
from evenside.presenters.discord.messages import Message, bold, mention, name_lines, plain
from evenside.presenters.discord.queues import ready_check_card
from evenside.presenters.discord.sign_ups import night_card, title
from evenside.presenters.honours import season_lines
from evenside.presenters.lobbies import view_lobby
from evenside.presenters.recaps import recap_text
from league.actors import Actor
from league.models import Event
from league.queries.players import player_names
from matchmaking.cups.following import WON
from matchmaking.honours.crowning import CROWNED, RECROWNED
from matchmaking.honours.queries import honours_of, rolls
from matchmaking.lobbies.queries import for_organizers, reported
from matchmaking.models import Lobby, ReadyCheck, SignUp, Ticket
from matchmaking.nights.recaps import recap
from matchmaking.queues.queries import open_tickets, pending_checks
from ratings.models import PendingChange

# A result waits this long for its rating changes, and then goes without.
RATINGS_PATIENCE = timedelta(seconds=10)
# A game entered later than this is history being typed up, which would flood the channel.
RECENT = timedelta(days=1)
NAMES_IN_A_TIER = 30
TEAMS = (
    "lobby.created",
    "lobby.changed",
    "lobby.called",
    "lobby.reopened",
    "draft.started",
    "draft.picked",
    "draft.left",
    "draft.undone",
)
REPORTS = ("report.made", "report.corrected", "report.disputed", "report.referred")
MAPS = ("map.banned", "map.chosen")
TESTED = "webhook.tested"
PLANS = ("night.planned", "night.opened", "night.replanned", "night.called_off")


def message_for(event: Event) -> Message | None:
    """An announcement may have waited through an upgrade, after which its action is no longer one."""
    announcer = _greeting if event.action == TESTED else ANNOUNCERS.get(event.action)
    return announcer(event) if announcer else None


def has_its_ratings(event: Event) -> bool:
    if (
        event.action not in ("game.recorded", "game.edited", "night.ended")
        or timezone.now() - event.at > RATINGS_PATIENCE
    ):
        return True
    return not PendingChange.objects.filter(ladder__mode__league=event.league_id).exists()


def _greeting(event: Event) -> Message:
    return Message([f"{bold(event.league.name)} will announce its games here."])


def _ready_check(event: Event) -> Message | None:
    check = pending_checks(event.league).filter(pk=event.subject_id or 0).first()
    return ready_check_card(check) if check else None


def _ready_check_failed(event: Event) -> Message | None:
    check = ReadyCheck.objects.filter(queue__league=event.league, pk=event.subject_id or 0).first()
    if check is None:
        return None
    names = player_names(event.league, event.after["players"]).values()
    why = dict(Ticket.Outcome.choices).get(event.after.get("reason"), "Dropped")
    return Message(
        [
            f"The game in {bold(check.queue.name)} is off. The others keep their places.",
            *(name_lines(f"{why}:", map(plain, names)) if names else []),
        ]
    )


def _teams(event: Event) -> Message | None:
    lobby = event.league.lobbies.unplayed().filter(pk=event.subject_id or 0).first()
    return cards.lobby_card(lobby) if lobby and not _is_overtaken(event, *TEAMS) else None


def _party_broke(event: Event) -> Message | None:
    asked = open_tickets(event.league).filter(queue=event.subject_id or 0, is_asked=True)
    players = [
        each.player for each in asked.filter(player__in=event.after["players"]).select_related("player")
    ]
    if not players:
        return None
    lead = f"Someone has left your party in {bold(event.subject_name)}. Do you still want a game?"
    return Message(
        name_lines(lead, map(mention, players)),
        pings=players,
        commands=["`/join` keeps your place. Or `/leave`."],
    )


def _cancelled(event: Event) -> Message | None:
    """New teams say for themselves that they replace the old, and a player's own game was never called."""
    cancelled = event.league.lobbies.filter(status=Lobby.Status.CANCELLED, pk=event.subject_id or 0)
    lobby = cancelled.exclude(cancelled_as=Lobby.Cancelled.REPLACED, contest=None).first()
    return cards.lobby_card(lobby) if lobby and not lobby.is_set_aside else None


def _best_of(event: Event) -> Message | None:
    lobby = event.league.lobbies.filter(pk=event.subject_id or 0, contest__ended_at__isnull=False).first()
    contest = view_lobby(lobby, Actor("")).contest if lobby else None
    return Message([f"{plain(str(lobby))}: {plain(contest.standing)}"]) if contest else None


def _map(event: Event) -> Message | None:
    lobby = event.league.lobbies.unplayed().filter(pk=event.subject_id or 0).first()
    return map_card(view_lobby(lobby, Actor(""))) if lobby and not _is_overtaken(event, *MAPS) else None


def _tier(event: Event) -> Message | None:
    """Not when the tiers or the ratings were set up anew, which moves everyone."""
    move, tier = event.after["move"], event.after["tier"]
    players = event.league.players.filter(pk__in=event.after["players"][:NAMES_IN_A_TIER])
    if not (event.after["by_games"] and tier and players):
        return None
    where = f" in {plain(event.subject_name)}" if event.league.modes.count() > 1 else ""
    lead = {"up": "Promoted to", "down": "Down to", "in": "Placed in"}[move]
    more = len(event.after["players"]) - NAMES_IN_A_TIER
    names = [*(plain(player.name) for player in players), *[f"{more:,} more"] * (more > 0)]
    return Message(name_lines(f"{lead} {bold(tier)}{where}:", names))


def _report(event: Event) -> Message | None:
    unsettled = reported(event.league) | for_organizers(event.league)
    lobby = unsettled.filter(pk=event.subject_id or 0).first()
    return cards.lobby_card(lobby) if lobby and not _is_overtaken(event, *REPORTS) else None


def _result(event: Event) -> Message | None:
    recent = event.league.games.visible().filter(day__gte=event.league.today() - RECENT)
    game = recent.filter(pk=event.subject_id or 0).first()
    overtaken = _is_overtaken(event, "game.voided", "game.restored")
    return cards.game_card(game) if game and not overtaken else None


def _correction(event: Event) -> Message | None:
    """Of a lobby's game, if who played or how it ended has changed."""
    before, after = (
        [team | {"stats": ()} for team in each.get("teams", ())] for each in (event.before, event.after)
    )
    is_news = before != after and event.league.lobbies.filter(game=event.subject_id or 0).exists()
    return _result(event) if is_news else None


def _recap(event: Event) -> Message | None:
    night = event.league.nights.filter(pk=event.subject_id or 0).first()
    played = recap(night) if night else None
    if not (played and played.games):
        return None
    # A channel may be open to more people than the league is, so it never gets the group link.
    page = reverse("night_recap", args=[event.league.slug, played.night.pk])
    return Message(recap_text(played, settings.SITE_URL and settings.SITE_URL + page).splitlines())


def _honours(event: Event) -> Message | None:
    found = rolls(honours_of(event.league).filter(season=event.subject_id or 0))
    if not found or _is_overtaken(event, CROWNED, RECROWNED):
        return None
    season = bold(found[0].season.name)
    news = f"{season} is over." if event.action == CROWNED else f"A correction has changed who won {season}."
    return Message([news, *season_lines(found, plain)])


def _cup(event: Event) -> Message | None:
    cup = event.league.cups.filter(pk=event.subject_id or 0).first()
    if cup is None or (event.action == WON and _is_overtaken(event, WON)):
        return None
    if event.action != WON:
        entrants = [plain(str(each)) for each in cup.entrants.prefetch_related("players")]
        return Message([f"{bold(cup.name)} has begun.", *name_lines("By seed:", entrants)])
    if (champion := cup.champion) is None:
        return None
    players = name_lines("Its players:", map(plain, champion.names)) if champion.name else []
    return Message([f"{bold(cup.name)} is won by {bold(str(champion))}.", *players])


def _plan(event: Event) -> Message | None:
    """A later week is news only once its list opens, or if it alone is called off."""
    is_news = Q(opens_at=None) | Q(ended_at__isnull=False, series__isnull=False)
    night = event.league.nights.filter(is_news, pk=event.subject_id or 0).first()
    if night is None or _is_overtaken(event, *PLANS) or not (night.takes_answers or night.is_called_off):
        return None
    return night_card(night, ["The plan has changed."] if event.action == "night.replanned" else [])


def _places(event: Event) -> Message | None:
    night = event.league.nights.ahead().filter(pk=event.subject_id or 0).first()
    is_up = event.action == "night.moved_up"
    status = SignUp.Status.IN if is_up else SignUp.Status.WAITING
    rows = SignUp.objects.filter(night=night, player__in=event.after["players"], status=status)
    if not (night and (moved := [row.player for row in rows.select_related("player")])):
        return None
    lead = "A place came free. Now in:" if is_up else "There are fewer places. Now on the wait list:"
    return Message([title(night), *name_lines(lead, map(mention, moved))], pings=moved)


def _is_overtaken(event: Event, *actions: str) -> bool:
    """A later announcement will show the same thing as it is now."""
    return event.league.events.filter(
        pk__gt=event.pk, subject_id=event.subject_id, action__in=actions
    ).exists()


ANNOUNCERS: dict[str, Callable[[Event], Message | None]] = {
    "queue.party_broke": _party_broke,
    "ready_check.started": _ready_check,
    "ready_check.extended": _ready_check,
    "ready_check.failed": _ready_check_failed,
    **dict.fromkeys(TEAMS, _teams),
    "lobby.cancelled": _cancelled,
    "lobby.best_of_ended": _best_of,
    **dict.fromkeys(MAPS, _map),
    **dict.fromkeys(REPORTS, _report),
    **dict.fromkeys(["game.recorded", "game.voided", "game.restored"], _result),
    "game.edited": _correction,
    "tier.changed": _tier,
    "night.ended": _recap,
    **dict.fromkeys(["cup.started", WON], _cup),
    **dict.fromkeys([CROWNED, RECROWNED], _honours),
    **dict.fromkeys(PLANS, _plan),
    **dict.fromkeys(["night.moved_up", "night.moved_down"], _places),
}
