"""A lobby as a match for MatchZy to load, and the two secrets that go with it.

One opens the file. The other is in the file, and lets the server report that lobby's maps and nothing else.
Both are signatures, so nothing is stored.
"""

import re
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from league.actors import Actor
from league.errors import some_of
from matchmaking.lobbies.queries import seats_by_team, team_names
from matchmaking.models import Lobby

FILE, RESULTS = "file", "results"
_TOKEN = re.compile(r"([0-9]{1,18})-[0-9a-f]{40}")
_HOSTAGE_MAPS = ("office", "italy", "agency")


@dataclass(frozen=True)
class MatchOffer:
    # Either the address and the line for the server's console, or what the match still needs.
    url: str = ""
    lacks: str = ""

    @property
    def command(self) -> str:
        return self.url and f'matchzy_loadmatch_url "{self.url}"'


def match_offer(lobby: Lobby, actor: Actor, site_url: str) -> MatchOffer | None:
    """Only for organizers: the file has Steam ids, and a server's word settles the game."""
    is_cs = not lobby.mode.venue and any(seat.player.steam_id for seat in lobby.seats.all())
    if not (actor.is_organizer and is_cs and lobby.status == Lobby.Status.OPEN and len(lobby.chances) == 2):
        return None
    if lacks := _lacks(lobby):
        return MatchOffer(lacks=lacks)
    return MatchOffer(site_url + reverse("match_file", args=[_token(lobby, FILE)]))


def lobby_of(token: str, purpose: str) -> Lobby | None:
    found = _TOKEN.fullmatch(token)
    lobby = (
        Lobby.objects.filter(pk=found[1]).select_related("league", "mode", "contest").first()
        if found
        else None
    )
    return lobby if lobby and constant_time_compare(token, _token(lobby, purpose)) else None


def match_file(lobby: Lobby, site_url: str) -> dict[str, Any] | None:
    """With the teams as they are now, for as long as the game is to be played."""
    if lobby.status != Lobby.Status.OPEN or len(lobby.chances) != 2 or _lacks(lobby):
        return None
    teams, maps = seats_by_team(lobby), maps_in_file(lobby)
    return {
        "matchid": match_id(lobby),
        **{
            f"team{number}": {
                "name": re.sub(r"[^\w -]", "", name).strip() or f"Team {number}",
                # MatchZy writes these between quotes, in a file of its own.
                "players": {each.player.steam_id: re.sub(r'["\\]', "", each.player.name) for each in seats},
            }
            for number, (name, seats) in enumerate(zip(team_names(lobby), teams, strict=True), 1)
        },
        "players_per_team": min(map(len, teams)),
        "num_maps": len(maps),
        "maplist": list(map(server_name, maps)),
        # Loading a match makes the server forget where it reported to.
        "cvars": {
            "matchzy_remote_log_url": site_url + reverse("match_events"),
            "matchzy_remote_log_header_key": "Authorization",
            "matchzy_remote_log_header_value": f"Bearer {_token(lobby, RESULTS)}",
        },
    }


def match_id(lobby: Lobby) -> int:
    """MatchZy takes 32 bits."""
    return lobby.pk % 2**31


def maps_in_file(lobby: Lobby) -> list[str]:
    """A server cannot be told how a series stands, so only its first game loads all of it."""
    contest = lobby.contest
    is_first = contest and not lobby.follows_a_game and contest.maps[:1] == [lobby.map]
    return contest.maps if contest and is_first else [lobby.map]


def server_name(name: str) -> str:
    """Such as de_dust2 for "Dust II". A name such as de_mirage, or a workshop id, stays as it is."""
    plain = re.sub(r"[^a-z0-9_]", "", re.sub(r" ii$", "2", name.lower()))
    if "_" in plain or plain.isdecimal():
        return plain
    return f"{'cs' if plain in _HOSTAGE_MAPS else 'de'}_{plain}"


def _lacks(lobby: Lobby) -> str:
    if missing := [seat.player.name for seat in lobby.seats.all() if not seat.player.steam_id]:
        return f"The server would kick {some_of(missing, 10)}. Give them Steam ids first."
    return "" if lobby.map else "It needs a map first."


def _token(lobby: Lobby, purpose: str) -> str:
    # With its time of birth, since an id may be given out again after a restore.
    signed = salted_hmac(__name__, f"{purpose} {lobby.pk} {lobby.created_at.timestamp()}", algorithm="sha256")
    return f"{lobby.pk}-{signed.hexdigest()[:40]}"
