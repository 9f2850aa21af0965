"""Django's gzip, for everything but secrets and downloads.

The size of a compressed page can give away a secret in it (BREACH). Django masks the CSRF token and pads
each answer by a random length, and no cookie of ours is sent with a request that another site makes in the
background. Pages that are there to show a key or a link are not compressed at all.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        may_hold_secret = "no-store" in response.get("Cache-Control", "")
        # A download keeps its length, by which a browser shows progress and knows that it was cut short.
        if may_hold_secret or (response.streaming and not _is_whole_static_file(request, response)):
            return response
        return super().process_response(request, response)


def _is_whole_static_file(request: HttpRequest, response: HttpResponseBase) -> bool:
    return (
        request.path.startswith(settings.STATIC_URL)
        and request.method == "GET"
        and response.status_code == 200
    )
