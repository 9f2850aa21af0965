from matchmaking.tasks import fairness, lobbies, queues, rounds

__all__ = ["fairness", "lobbies", "queues", "rounds"]
