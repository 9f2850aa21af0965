from importlib import import_module

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

app_name = "api"

# Each of these modules lists its `ROUTES` as (prefix, view set, name).
SUBJECTS = [
    "administration",
    "fairness",
    "games",
    "imports",
    "leaderboard",
    "lobbies",
    "nights",
    "players",
    "queues",
    "ratings",
    "rounds",
]

router = SimpleRouter()
for subject in SUBJECTS:
    for route in import_module(f"evenside.api.{subject}").ROUTES:
        router.register(*route)

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path("leagues/<slug:slug>/", include(router.urls)),
]
