from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def site_url(request: HttpRequest) -> str:
    """Ready for a path to be added."""
    return absolute(request, "/").rstrip("/")
