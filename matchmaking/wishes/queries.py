from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import Q, QuerySet

from league.models import Mode
from matchmaking.algorithms import wishes as algorithm
from matchmaking.algorithms.request import FADE, REMEMBERED_GAMES
from matchmaking.models import Lobby, MatchingRules, Night, Seat, Wish
from matchmaking.wishes.stored import GROUP_KINDS
from ratings.models import Rating
from ratings.systems.transfer import NEWCOMER_GAMES


def rules_of(mode: Mode) -> MatchingRules:
    return MatchingRules.objects.filter(mode=mode).first() or MatchingRules(mode_id=mode.pk)


def wishes_in_force(mode: Mode, night: Night | None, *, organizer: bool) -> QuerySet[Wish]:
    """The standing wishes and this night's. Only organizers may learn of keep-apart ones."""
    wishes = mode.wishes.filter(Q(night=None) | Q(night=night)).prefetch_related("players")
    return wishes if organizer else wishes.exclude(kind=Wish.Kind.APART)


def wishes_for(mode: Mode, players: Collection[int], night: Night | None = None) -> list[algorithm.Wish]:
    """The wishes in force that concern these players, as the algorithms take them. `id` is the row's."""
    present = set(players)
    rows = list(wishes_in_force(mode, night, organizer=True))
    roles = roles_wish(rows)
    made = (_for_algorithm(mode, row, present) for row in rows if row.kind != Wish.Kind.ROLES or row == roles)
    return [wish for wish in made if wish]


def roles_wish(wishes: Iterable[Wish]) -> Wish | None:
    """Nobody plays two roles, so only one such wish counts: tonight's before the standing one."""
    roles = [wish for wish in wishes if wish.kind == Wish.Kind.ROLES]
    return min(roles, key=lambda wish: wish.night_id is None, default=None)


def _for_algorithm(mode: Mode, wish: Wish, present: set[int]) -> algorithm.Wish | None:
    if wish.kind == Wish.Kind.ROLES:
        return replace(roles_for(mode, wish, present), owed=_owed(mode, present))
    if wish.kind == Wish.Kind.NEWCOMERS:
        known = Rating.objects.filter(ladder__mode=mode, ladder__is_official=True, games__gte=NEWCOMER_GAMES)
        kind, players = "spread", sorted(present - set(known.values_list("player", flat=True)))
    else:
        kind, players = wish.kind, [player.pk for player in wish.players.all() if player.pk in present]
    if wish.team:
        name = mode.team_name(wish.team, wish.team)
        return algorithm.Pin(players[0], wish.team - 1, name, id=wish.pk, must=wish.must) if players else None
    return GROUP_KINDS[kind](tuple(players), id=wish.pk, must=wish.must) if len(players) > 1 else None


def roles_for(mode: Mode, wish: Wish, present: set[int]) -> algorithm.Roles:
    quotas, choices, flexible = dict(wish.quotas), {}, set()
    spelling = {role.casefold(): role for role in quotas}
    for player, roles, is_flexible in mode.role_choices.values_list("player", "roles", "flexible"):
        if player in present:
            choices[player] = [spelling[role.casefold()] for role in roles if role.casefold() in spelling]
            if is_flexible:
                flexible.add(player)
    if wish.anyone_fills:
        flexible |= {player for player in present if not choices.get(player)}
    return algorithm.Roles(quotas, choices, flexible, id=wish.pk, must=wish.must)


def _owed(mode: Mode, players: Collection[int]) -> dict[int, float]:
    """Each one's games off their favourite role, of which the latest count most."""
    seats = Seat.objects.filter(player__in=players, lobby__mode=mode).exclude(role="")
    seats = seats.filter(lobby__status__in=[Lobby.Status.PLAYED, Lobby.Status.REPORTED]).order_by("-lobby_id")
    owed, ages = defaultdict[int, float](float), Counter[int]()
    for player, is_off in seats.values_list("player", "is_off_role")[: 2 * REMEMBERED_GAMES * len(players)]:
        owed[player] += is_off * FADE ** ages[player]
        ages[player] += 1
    return owed
