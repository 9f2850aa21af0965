from evenside.api.fairness.routes import FairnessViewSet, NetworkViewSet, SimulationViewSet

ROUTES = [
    ("fairness", FairnessViewSet, "fairness"),
    ("network", NetworkViewSet, "network"),
    ("simulation", SimulationViewSet, "simulation"),
]
