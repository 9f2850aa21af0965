from django.urls import path

from evenside.web.fairness import network, players, simulator, verdict

urlpatterns = [
    path("fairness/", verdict.page, name="fairness"),
    path("fairness/players/", players.everyone, name="players_fairness"),
    path("fairness/players/<id:pk>/", players.one, name="player_fairness"),
    path("fairness/network/", network.page, name="network"),
    path("fairness/simulator/", simulator.page, name="simulator"),
]
