from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path


def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


urlpatterns = [path("healthz", health, name="health")]
