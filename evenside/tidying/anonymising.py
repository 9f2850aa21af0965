"""Forgetting who a player is, while their games go on counting."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from django.db.models import Q

from evenside.models import Receipt
from evenside.models.discord import DiscordClaim
from evenside.models.references import rewrite
from evenside.tidying.aliases import check_present
from league.actors import Actor
from league.models import Event, Player
from league.names import name_key
from league.queries.players import players_named
from league.services.changes import log_event, writing
from league.services.imports import importing_alone
from matchmaking.models import Vote

# The keys under which a player's events say who they are.
_PERSONAL = ("name", "alias", "discord_id", "steam_id", "user")
# These hold our own words, which a name may happen to equal.
_NOT_NAMES = frozenset({"mode", "status", "played_at", "origin", "system", "kind"})


def anonymise_player(player: Player, actor: Actor) -> Player:
    """Replace every name and id that they have had, wherever it is stored. No rating changes."""
    league = player.league
    with importing_alone(league), writing(league):
        check_present(player)
        own_events = league.events.filter(action__startswith="player.", subject_id=player.pk)
        stand_in = next(
            name for number in count(1) if not players_named(league, [name := f"Former player {number}"])
        )
        scrub = _scrubber(player, _known_by(player, own_events), stand_in)

        theirs = Q(player=player) | (Q(user=player.user) if player.user else Q())
        league.events.filter(theirs).update(actor=stand_in, user=None)
        own_events.update(subject_name=stand_in, before={}, after={})
        rewrite(league.events.all(), ("actor", "subject_name", "before", "after"), scrub)
        rewrite(league.games.exclude(notes=""), ("notes",), scrub)
        rewrite(league.imports.all(), ("name",), scrub)
        rewrite(Vote.objects.filter(report__lobby__league=league), ("reason",), scrub)
        # A receipt must stay, or a bot's retry would record its game twice.
        rewrite(
            Receipt.objects.filter(league=league).exclude(body=""),
            ("body",),
            lambda body, _: _in_json(body, scrub),
        )
        # These can be made again, from a file, from the games, or from a server's next round.
        league.uploads.defer("data").delete()
        jobs = league.jobs.values_list("pk", "params", "result", "error")
        naming = [pk for pk, *facts in jobs.iterator(20) if scrub(facts, "") != facts]
        league.jobs.filter(pk__in=naming).delete()
        if player.steam_id:
            league.server_maps.filter(result_at=None, events__icontains=player.steam_id).delete()
        league.links.filter(player=player).delete()
        DiscordClaim.objects.filter(
            Q(player=player) | Q(discord_id=player.discord_id), league=league
        ).delete()
        player.aliases.all().delete()

        is_themselves = player == actor.player or (player.user and player.user == actor.user)
        league.players.filter(pk=player.pk).update(
            name=stand_in, key=name_key(stand_in), discord_id="", steam_id="", user=None
        )
        player.refresh_from_db()
        log_event(league, Actor(stand_in) if is_themselves else actor, "player.anonymised", player)
    return player


def _known_by(player: Player, own_events: Iterable[Event]) -> set[str]:
    known = {player.name, player.discord_id, player.steam_id, *player.aliases.values_list("name", flat=True)}
    known.add(player.user.get_username() if player.user else "")
    for event in own_events:
        known.add(event.subject_name)
        known.update(facts.get(key) or "" for facts in (event.before, event.after) for key in _PERSONAL)
    return known - {""}


def _scrubber(player: Player, known: set[str], stand_in: str) -> Callable[[Any, str], Any]:
    """Whole words only, and not within another player's name: forgetting Bo leaves Bo Smith and Bob."""
    others = dict(player.league.players.exclude(pk=player.pk).values_list("key", "name"))
    others |= dict(player.league.aliases.exclude(player=player).values_list("key", "name"))
    own = {name_key(text) for text in known} - others.keys()
    longer = [name for key, name in others.items() if any(text in key for text in own)]
    spellings = sorted([*known, *longer], key=len, reverse=True)
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, spellings))})(?![^\W_])", re.IGNORECASE)
    longest = {"actor": 250, "subject_name": 200, "name": 200, "reason": 300, "notes": 2000}

    def text(value: str) -> str:
        return pattern.sub(lambda found: stand_in if name_key(found[0]) in own else found[0], value)

    def scrub(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            # The API gives stats by the player's name.
            return {
                text(name) if key == "stats" else name: scrub(inner, name) for name, inner in value.items()
            }
        if isinstance(value, list):
            return [scrub(inner, key) for inner in value]
        if not isinstance(value, str) or key in _NOT_NAMES:
            return value
        if key.endswith("_id") and name_key(value) in own:
            return ""
        return text(value)[: longest.get(key)]

    return scrub


def _in_json(body: str, scrub: Callable[[Any, str], Any]) -> str:
    data = json.loads(body)
    scrubbed = scrub(data, "")
    return body if scrubbed == data else json.dumps(scrubbed, ensure_ascii=False)
