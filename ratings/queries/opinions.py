"""What someone may know of the opinions: their own, how many there are, and whom they are asked about."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, Min, OuterRef, Q
from django.utils import timezone

from league.actors import Actor
from league.models import Device, Mode, Participation, Player
from league.queries.devices import people
from ratings.consensus.counting import SEVERAL
from ratings.models import Opinion, Rating
from ratings.queries.results import confirmed_seats

# With fewer there is hardly a choice of teams.
FEWEST_PLAYERS = 4
# Someone is new for this many games or days. After them they are a regular, or have not stayed.
NEW_GAMES, NEW_FOR = 12, timedelta(days=30)
# A first night is over by then.
FIRST_NIGHT = timedelta(hours=6)
OF_PEOPLE = (Opinion.Kind.SECRET, Opinion.Kind.OPEN)


@dataclass(frozen=True)
class Progress:
    """Counts alone, which say nothing of what anyone thinks."""

    given: int
    waiting: int
    # How many more must be given before those that wait are counted.
    needed: int
    # The players on whom the ratings use a consensus.
    placed: int


def progress_of(mode: Mode) -> Progress:
    counts = mode.opinions.filter(kind__in=OF_PEOPLE).aggregate(
        given=Count("pk", ~Q(scores={})), waiting=Count("pk", Q(is_waiting=True))
    )
    latest = mode.consensus.filter(player=OuterRef("player"), at__gt=OuterRef("at"))
    placed = mode.consensus.exclude(score=0).filter(~Exists(latest)).count()
    return Progress(**counts, needed=max(SEVERAL - counts["waiting"], 1), placed=placed)


def counts_votes_alone(mode: Mode) -> bool:
    return set(mode.opinions.exclude(counted={}).values_list("kind", flat=True)) == {Opinion.Kind.VOTES}


def opinions_by(mode: Mode, actor: Actor) -> list[Opinion]:
    """One at most, unless they gave one as an organizer before they were linked to a player."""
    theirs = Q(author=actor.player) if actor.player else Q(pk=None)
    if account := account_of(actor):
        theirs |= Q(author=None, user=account, kind__in=OF_PEOPLE)
    elif not actor.player:
        theirs = Q(author=None, user=None, kind__in=OF_PEOPLE)
    return list(mode.opinions.filter(theirs))


def account_of(actor: Actor) -> int | None:
    """A key that acts for a player does not speak for the account that made it."""
    return None if actor.player and not actor.user else actor.answerable_id


def tiers_given(mode: Mode, actor: Actor, device: Device | None) -> list[list[int]]:
    """What this very account or browser ticked: in this mode, or else in another to start from."""
    if not (actor.user or device):
        return []
    theirs = Opinion.objects.filter(mode__league=mode.league, user=actor.user, device=device)
    theirs = theirs.filter(Q(author=actor.player) | Q(author=None)).exclude(tiers={})
    found = theirs.alias(is_here=Q(mode=mode)).order_by("is_here", "answered_at").last()
    return found.tiers["players"] if found else []


def newcomers_for(mode: Mode, player: Player, opinion: Opinion | None) -> list[Player]:
    """Those who have had their first night in this regular's company since the regular was last asked."""
    now = timezone.now()
    since = (
        max(now - NEW_FOR, opinion.answered_at - FIRST_NIGHT)
        if opinion and opinion.answered_at
        else now - NEW_FOR
    )
    rated = Rating.objects.filter(ladder__mode=mode, ladder__is_official=True)
    new = rated.filter(games__lte=NEW_GAMES, last_played__gte=since.date() - timedelta(days=1))
    unplaced = set(new.values_list("player", flat=True)) - set(opinion.placed if opinion else [])
    if not unplaced:
        return []
    seats = confirmed_seats(Q(game__mode=mode))
    own = dict(seats.filter(player=player).values_list("game", "game__sort_time"))
    earliest = max(since, min(own.values(), default=now) + FIRST_NIGHT)
    # Their company first: those who are new to this mode may have long histories in others.
    lately = [game for game, time in own.items() if time > earliest]
    met = set(Participation.objects.filter(game__in=lately).values_list("player", flat=True))
    firsts = seats.filter(player__in=met & unplaced).values_list("player").annotate(Min("game__sort_time"))
    began = [each for each, first in firsts if earliest < first < now - FIRST_NIGHT]
    return list(people(mode.league).filter(pk__in=began))


def acquaintances(mode: Mode, player: Player | None, count: int) -> list[int]:
    """Whom to offer: their latest company, then the latest to play, then those who have yet to."""
    games = mode.games.confirmed()
    seats = Participation.objects.order_by("-game_id").values_list("player", flat=True)
    company = seats.filter(game__in=games.filter(participations__player=player)[:count]) if player else []
    rated = Rating.objects.filter(ladder__mode=mode, ladder__is_official=True).order_by("-last_played")
    others = mode.league.players.filter(is_guest=False).order_by("-pk").values_list("pk", flat=True)
    likely = [*company, *rated.values_list("player", flat=True)[: count + 1], *others[: count + 1]]
    return [each for each in dict.fromkeys(likely) if not player or each != player.pk][:count]
