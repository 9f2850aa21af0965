"""A lobby's name, password and server, which only its players and the organizers learn."""

import secrets

from league.actors import Actor
from league.errors import Conflict, NotAllowed
from league.names import tidy
from league.services.changes import log_event, save_changes, writing
from matchmaking.lobbies.queries import reload
from matchmaking.models import Lobby, LobbyDetails, Queue

# It is read off one screen and typed into another, so none of these looks like another.
PASSWORD_LETTERS, PASSWORD_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6


def may_know(lobby: Lobby, actor: Actor) -> bool:
    return actor.is_organizer or lobby.has_player(actor.player)


def details_for(lobby: Lobby, actor: Actor) -> LobbyDetails | None:
    """None for whoever may not know them, and once the game is over. They may all be empty."""
    if not (lobby.is_unplayed and may_know(lobby, actor)):
        return None
    return getattr(lobby, "details", None) or LobbyDetails(lobby_id=lobby.pk)


def set_details(lobby: Lobby, actor: Actor, **changes: str) -> LobbyDetails:
    """Any of its players may, since one of them often hosts the game."""
    with writing(lobby.league):
        reload(lobby)
        if not may_know(lobby, actor):
            raise NotAllowed("Only this lobby's players and the organizers can do this.")
        if not lobby.is_unplayed:
            raise Conflict("This game is over.", code="lobby_ended")
        details = lobby.details = LobbyDetails.objects.get_or_create(lobby=lobby)[0]
        if save_changes(details, {name: tidy(value) for name, value in changes.items()})[1]:
            log_event(lobby.league, actor, "lobby.details_changed", lobby)
    return details


def give_details(lobby: Lobby, queue: Queue) -> None:
    details = LobbyDetails(lobby=lobby, server=queue.server)
    if queue.locks_lobbies:
        details.name = f"{lobby.league.name[:60]} {lobby.shown_number}"
        details.password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
    if details.server or details.password:
        details.save()


def pass_details_on(earlier: Lobby, later: Lobby) -> None:
    if not LobbyDetails.objects.filter(lobby=earlier).update(lobby=later) and later.queue:
        give_details(later, later.queue)
