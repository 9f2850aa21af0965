"""For process managers, load balancers and monitors. Neither route names a league."""

from dataclasses import asdict

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache

from evenside.hosting.storage import cannot_write
from ratings.queries.backlog import backlog


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def readiness(request: HttpRequest) -> HttpResponse:
    """Lag is no reason to send requests elsewhere: results are still accepted."""
    try:
        behind = backlog()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "no_database"}, status=503)
    if cannot_write():
        return JsonResponse({"status": "cannot_write", **asdict(behind)}, status=503)
    return JsonResponse({"status": "lagging" if behind.is_lagging else "ok", **asdict(behind)})


urlpatterns = [path("healthz", health, name="health"), path("readyz", readiness, name="readiness")]
