"""Where Celery and the sweep look for each feature's background work."""

import matchmaking.contests.tasks
import matchmaking.courts.tasks
import matchmaking.cups.tasks
import matchmaking.fairness.tasks
import matchmaking.honours.tasks
import matchmaking.lobbies.tasks
import matchmaking.nights.tasks
import matchmaking.queues.tasks
import matchmaking.rounds.tasks
import matchmaking.sign_ups.tasks  # noqa: F401
