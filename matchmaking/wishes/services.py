"""Wishes, the roles that players will play, and a mode's matching rules."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Mode, Player
from league.names import clean_name
from league.results import MAX_PLAYERS
from league.services.changes import log_event, save_changes, writing
from matchmaking.algorithms import wishes as algorithm
from matchmaking.algorithms.request import MAX_TEAMS, MAX_WISHES
from matchmaking.courts.changes import drop_schedule
from matchmaking.models import MatchingRules, Night, RoleChoice, Wish
from matchmaking.nights.attendance import begin
from matchmaking.nights.queries import coming_night
from matchmaking.wishes.queries import wishes_in_force
from matchmaking.wishes.stored import GROUP_KINDS, load_wishes

# As `Seat.role` holds.
MAX_ROLE_LENGTH = 40


def add_wish(
    mode: Mode,
    actor: Actor,
    kind: str,
    players: Sequence[Player] = (),
    *,
    must: bool = False,
    tonight: bool = False,
    team: int | None = None,
    quotas: Mapping[str, int] | None = None,
    anyone_fills: bool = False,
) -> Wish:
    """It replaces a wish of the same kind, players and span. One for tonight begins the night."""
    wish = Wish(league=mode.league, mode=mode, kind=kind, must=must)
    ids = _checked_players(kind, players, team)
    if kind == Wish.Kind.PIN:
        wish.team = team
    if kind == Wish.Kind.ROLES:
        wish.quotas, wish.anyone_fills = _checked_quotas(quotas or {}), anyone_fills
    with writing(mode.league):
        wish.night = begin(coming_night(mode), actor) if tonight else None
        for earlier in mode.wishes.filter(kind=kind, night=wish.night).prefetch_related("players"):
            if {player.pk for player in earlier.players.all()} == set(ids):
                earlier.delete()
        if wishes_in_force(mode, wish.night, organizer=True).count() >= MAX_WISHES:
            raise Refusal(f"A mode has at most {MAX_WISHES} wishes. Drop some.", code="too_many_wishes")
        wish.save()
        wish.players.set(ids)
        Night.objects.filter(pk=wish.night_id or 0).touch()
        _log(wish, actor, "wish.added")
    return wish


def read_quotas(text: str) -> dict[str, int]:
    """From such as "Goalkeeper, 2 Defender"."""
    quotas: dict[str, int] = {}
    for part in filter(str.strip, text.split(",")):
        counted = re.fullmatch(r"(\d{1,3})\s*[x×]?\s+(.+)", part.strip())
        role, count = (counted[2], int(counted[1])) if counted else (part.strip(), 1)
        quotas[role] = quotas.get(role, 0) + count
    return quotas


def lobby_wish(
    mode: Mode, kind: str, players: Sequence[Player], *, must: bool = False, team: int | None = None
) -> algorithm.Wish:
    """A wish about named players, for a `TeamOrder`."""
    return load_wishes(
        mode, [{"kind": kind, "players": _checked_players(kind, players, team), "must": must, "team": team}]
    )[0]


def set_must(wish: Wish, actor: Actor, must: bool) -> Wish:
    with writing(wish.league):
        _check_exists(wish)
        if save_changes(wish, {"must": must})[1]:
            _log(wish, actor, "wish.changed")
    return wish


def drop_wish(wish: Wish, actor: Actor) -> None:
    with writing(wish.league):
        _check_exists(wish)
        _log(wish, actor, "wish.dropped")
        wish.delete()


def choose_roles(
    mode: Mode, actor: Actor, player: Player, roles: Sequence[str], *, flexible: bool = False
) -> RoleChoice:
    """Favourite first. A `flexible` player will play any other role too."""
    fields = {"roles": _checked_roles(roles), "flexible": flexible}
    with writing(mode.league):
        choice = RoleChoice.objects.get_or_create(mode=mode, player=player)[0]
        before, after = save_changes(choice, fields)
        if after:
            log_event(mode.league, actor, "player.changed", player, before=before, after=after)
            drop_schedule(night__mode=mode, night__ended_at=None, night__attendances__player=player)
    return choice


def set_rules(mode: Mode, actor: Actor, **changes: Any) -> MatchingRules:
    with writing(mode.league):
        rules = MatchingRules.objects.get_or_create(mode=mode)[0]
        before, after = save_changes(rules, changes)
        if after:
            log_event(mode.league, actor, "matching_rules.changed", mode, before=before, after=after)
    return rules


def _checked_players(kind: str, players: Sequence[Player], team: int | None) -> list[int]:
    ids = list(dict.fromkeys(player.pk for player in players))
    if kind not in Wish.Kind.values:
        raise Refusal("There is no such kind of wish.", code="bad_wish", field="kind")
    if kind in GROUP_KINDS:
        if not 2 <= len(ids) <= MAX_PLAYERS:
            message = f"Choose at least two players, and at most {MAX_PLAYERS}."
            raise Refusal(message, code="bad_wish", field="players")
    elif kind == Wish.Kind.PIN:
        if len(ids) != 1:
            raise Refusal("Choose one player to pin.", code="bad_wish", field="players")
        if team is None or not 1 <= team <= MAX_TEAMS:
            raise Refusal(f"Choose a team from 1 to {MAX_TEAMS}.", code="bad_wish", field="team")
    elif ids:
        raise Refusal("This kind of wish names no players.", code="bad_wish", field="players")
    return ids


def _checked_quotas(quotas: Mapping[str, int]) -> list[list[Any]]:
    roles = _checked_roles(list(quotas), "quotas")
    if not roles or not all(1 <= quota <= MAX_PLAYERS // 2 for quota in quotas.values()):
        message = f"Name at least one role, and give each a number from 1 to {MAX_PLAYERS // 2}."
        raise Refusal(message, code="bad_roles", field="quotas")
    return [[role, quota] for role, quota in zip(roles, quotas.values(), strict=True)]


def _checked_roles(roles: Sequence[str], field: str = "roles") -> list[str]:
    if len(roles) > algorithm.MAX_ROLES:
        raise Refusal(f"Name at most {algorithm.MAX_ROLES} roles.", code="bad_roles", field=field)
    if not all(1 <= len(role.strip()) <= MAX_ROLE_LENGTH for role in roles):
        raise Refusal(f"A role's name has 1 to {MAX_ROLE_LENGTH} characters.", code="bad_roles", field=field)
    names = [clean_name(role)[:MAX_ROLE_LENGTH] for role in roles]
    if len({name.casefold() for name in names}) < len(names):
        raise Refusal("Name each role once.", code="bad_roles", field=field)
    return names


def _check_exists(wish: Wish) -> None:
    if not Wish.objects.filter(pk=wish.pk).exists():
        raise Conflict("That wish has already been dropped.", code="wish_dropped")


def _log(wish: Wish, actor: Actor, action: str) -> None:
    facts = {
        "kind": wish.kind,
        "players": [player.pk for player in wish.players.all()],
        "team": wish.team,
        "roles": [f"{quota} × {role}" for role, quota in wish.quotas],
        "must": wish.must,
        "standing": wish.night_id is None,
    }
    log_event(wish.league, actor, action, wish, after=facts, organizers_only=wish.is_private)
    drop_schedule(night__mode=wish.mode_id, night__ended_at=None)
