from evenside.api.rounds.views import RoundJobViewSet, RoundViewSet

ROUTES = [("rounds/jobs", RoundJobViewSet, "round-job"), ("rounds", RoundViewSet, "round")]
