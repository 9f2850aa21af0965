from matchmaking.models import nights, queues, rounds
from matchmaking.models.lobbies import Lobby, Seat

__all__ = ["Lobby", "Seat", "nights", "queues", "rounds"]
