"""How nights, queues and whatever else makes lobbies hear of them. All are sent under the league's lock."""

from django.dispatch import Signal

# A lobby opened or its teams changed. Arguments: lobby, actor, players (the ids that are new to it).
# A round's or a cup's lobbies that open together send it once, with the first of them and all their players.
players_seated = Signal()

# A lobby was played or cancelled, or its game has since been edited, voided or restored. Argument: lobby.
lobby_ended = Signal()

# A player reported a lobby's result, or an organizer took its result back. Argument: lobby.
result_awaited = Signal()
