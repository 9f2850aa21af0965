"""Forgetting who a player is, while their games go on counting."""

import json
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from evenside.models import Receipt
from evenside.models.discord import DiscordClaim
from evenside.models.references import rewrite
from evenside.tidying.aliases import check_present
from evenside.tidying.clean_rows import CleanRows, rows_without
from evenside.tidying.free_text import FreeText
from evenside.tidying.mentions import Identity, Mention, Setting, Text
from league.actors import Actor
from league.errors import Conflict
from league.models import Event, Player
from league.names import name_key
from league.queries.devices import FORMER_PLAYER, GUEST_OF, NAMELESS_GUEST
from league.queries.players import players_named
from league.services.changes import log_event, writing
from league.services.imports import importing_alone
from league.services.members import release_player
from matchmaking.sign_ups.lists import withdraw_everywhere
from ratings.services.opinions import forget_player

_ANONYMISED = "player.anonymised"
# In the API's answers, these hold our own words, which a name may happen to equal.
_NOT_NAMES = frozenset({"mode", "status", "played_at", "origin", "system", "kind"})
# And these hold what somebody typed.
_TYPED = frozenset({"map", "notes", "reason", "place", "note"})


def mentions_of(player: Player) -> list[Mention]:
    """What may name them in text that people typed, the doubtful first. It changes nothing."""
    identity, found = _identity_of(player), dict[str, Mention]()

    def note(text: Text) -> str:
        for mention in identity.mentions(text):
            # Their own account leaves the log whatever is chosen.
            if text.words not in identity.accounts or text.setting is not Setting.ACCOUNT:
                found.setdefault(mention.id, mention)
        return text.words

    if not _is_anonymous(player):
        FreeText(player, note).rewrite()
    return sorted(found.values(), key=lambda mention: mention.is_sure)


def anonymise_player(
    player: Player, actor: Actor, *, replace: Collection[str] = (), keep: Collection[str] = ()
) -> Player:
    """Erase every name and id that they have had. Their games count as before.

    Of `mentions_of`, the sure ones go unless their id is in `keep`, and the others if it is in `replace`.
    """
    with importing_alone(player.league) as lease:
        clean = rows_without(player.league, _identity_of(player), lease)
        _anonymise(player, actor, set(replace), set(keep), clean)
    return player


def _anonymise(player: Player, actor: Actor, replace: set[str], keep: set[str], clean: CleanRows) -> None:
    league = player.league
    with writing(league):
        check_present(player)
        release_player(player, actor)
        if _is_anonymous(player):
            return
        withdraw_everywhere(player)
        forget_player(player)
        stand_in = next(
            name for number in count(1) if not players_named(league, [name := f"{FORMER_PLAYER} {number}"])
        )
        identity = _identity_of(player)
        clean = clean.still(identity)
        retyped = _replace_mentions(player, identity, stand_in, replace, keep, clean)
        _clear_log(player, identity, stand_in)
        retyped |= _rename_guests(player, identity, stand_in)
        # A receipt must stay, or a bot's retry would record its game twice.
        rewrite(
            Receipt.objects.filter(league=league).exclude(body=""),
            ("body",),
            lambda body, _: _cleared_answer(body, identity, stand_in, retyped),
            clean.receipts,
        )
        _drop_leftovers(player, identity)

        is_themselves = player == actor.player or (player.user and player.user == actor.user)
        league.players.filter(pk=player.pk).update(
            name=stand_in, key=name_key(stand_in), discord_id="", steam_id="", user=None, suspension_reason=""
        )
        player.refresh_from_db()
        # The key that asks may itself be named after them.
        asker = Actor(stand_in) if is_themselves else _renamed(actor, retyped)
        log_event(league, asker, _ANONYMISED, player)


def _own_events(player: Player) -> QuerySet[Event]:
    return player.league.events.filter(action__startswith="player.", subject_id=player.pk)


def _is_anonymous(player: Player) -> bool:
    """Already, as at the second tap of two."""
    latest = _own_events(player).order_by("id").last()
    is_linked = player.user_id or player.discord_id or player.steam_id
    return latest is not None and latest.action == _ANONYMISED and not is_linked


def _identity_of(player: Player) -> Identity:
    league, events = player.league, list(_own_events(player))

    def ever(*keys: str) -> set[str]:
        facts = (each for event in events for each in (event.before, event.after))
        return {each[key] for each in facts for key in keys if each.get(key)}

    names = {
        player.name,
        *player.aliases.values_list("name", flat=True),
        *ever("name", "alias", "former_name"),
    }
    names |= {event.subject_name for event in events} - {""}
    # An account or id that has moved on to another player was a mistake here.
    others = league.players.exclude(pk=player.pk)
    accounts = ever("user") | ({player.user.get_username()} if player.user else set())
    accounts -= set(others.filter(user__username__in=accounts).values_list("user__username", flat=True))
    ids = {player.discord_id, player.steam_id, *ever("discord_id", "steam_id")} - {""}
    ids -= {number for pair in others.values_list("discord_id", "steam_id") for number in pair}
    aliases = league.aliases.exclude(player=player).values_list("name", flat=True)
    return Identity(names, accounts, ids, [*others.values_list("name", flat=True), *aliases])


def _replace_mentions(
    player: Player, identity: Identity, stand_in: str, replace: set[str], keep: set[str], clean: CleanRows
) -> dict[str, str]:
    """Returns each text that changed, and what it became."""
    retyped: dict[str, str] = {}
    unseen = replace | keep

    def is_chosen(mention: Mention) -> bool:
        unseen.discard(mention.id)
        return mention.id not in keep and (mention.is_sure or mention.id in replace)

    def change(text: Text) -> str:
        if (words := identity.replaced(text, stand_in, is_chosen)) != text.words:
            retyped[text.words] = words
        return words

    FreeText(player, change, clean.events).rewrite()
    if unseen:
        message = "Some of that text has changed meanwhile, so nothing was erased. Look through it again."
        raise Conflict(message, code="edited_meanwhile")
    return retyped


def _rename_guests(player: Player, identity: Identity, stand_in: str) -> dict[str, str]:
    """Those who were brought without a name are called after them. Returns the new names by the old."""
    league, own_keys, renamed = player.league, set(map(name_key, identity.names)), {}
    for guest in league.players.filter(key__regex=NAMELESS_GUEST):
        host, _, number = guest.key.rpartition(GUEST_OF)
        name = stand_in + GUEST_OF + number
        if host in own_keys and not players_named(league, [name]):
            league.players.filter(pk=guest.pk).update(name=name, key=name_key(name))
            _own_events(guest).update(subject_name=name)
            renamed[guest.name] = name
    return renamed


def _clear_log(player: Player, identity: Identity, stand_in: str) -> None:
    events = player.league.events
    theirs = Q(player=player) | Q(user__username__in=identity.accounts) | Q(actor__in=identity.accounts)
    events.filter(theirs).update(actor=stand_in, user=None)
    _own_events(player).update(subject_name=stand_in, before={}, after={})

    def on_their_behalf(actor: str, _: str) -> str:
        name, through, key = actor.partition(" through ")
        return (stand_in + through + key)[:250] if name in identity.names else actor

    # Background work knows only what its actor was called.
    rewrite(events.filter(player=None, actor__contains=" through "), ("actor",), on_their_behalf)
    rewrite(player.league.server_maps.filter(actor__contains=" through "), ("actor",), on_their_behalf)
    rewrite(
        events.filter(after__has_key="why"),
        ("after",),
        lambda facts, _: facts | {"why": identity.replaced_in_ours(facts["why"], stand_in)},
    )


def _cleared_answer(body: str, identity: Identity, stand_in: str, retyped: Mapping[str, str]) -> str:
    def cleared(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            # The API gives stats by the player's name.
            return {
                stand_in if key == "stats" and name in identity.names else name: cleared(inner, name)
                for name, inner in value.items()
            }
        if isinstance(value, list):
            return [cleared(inner, key) for inner in value]
        if not isinstance(value, str) or key in _NOT_NAMES:
            return value
        if key.endswith("_id") and value in identity.ids:
            return ""
        if key in _TYPED or value in retyped:
            return retyped.get(value, value)
        return identity.replaced_in_ours(value, stand_in)

    data = json.loads(body)
    changed = cleared(data, "")
    return body if changed == data else json.dumps(changed, ensure_ascii=False)


def _drop_leftovers(player: Player, identity: Identity) -> None:
    league = player.league
    # These can be made again, from a file, from the games, or from a server's next round.
    league.uploads.all().delete()
    league.files.update(keep_until=timezone.now())
    jobs = league.jobs.values_list("pk", "params", "result", "error")
    league.jobs.filter(pk__in=[pk for pk, *facts in jobs.iterator(20) if identity.is_in(facts)]).delete()
    if player.steam_id:
        league.server_maps.filter(result_at=None, events__icontains=player.steam_id).delete()
    DiscordClaim.objects.filter(Q(player=player) | Q(discord_id__in=identity.ids), league=league).delete()
    player.aliases.all().delete()


def _renamed(actor: Actor, retyped: Mapping[str, str]) -> Actor:
    name = actor.name
    for old, new in retyped.items():
        name = name.replace(f"{old} (API)", f"{new} (API)")
    return Actor(name[:250], actor.role, actor.player, actor.user)
