"""The schema takes seconds to build and needs no key, so each process builds it once."""

import threading
from functools import cache
from typing import Any, cast

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

_building = threading.Lock()


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        with _building:
            body = _rendered(cast("Any", type(renderer)))
        headers = {"Content-Disposition": f'inline; filename="Evenside.{renderer.format}"'}
        return HttpResponse(body, renderer.media_type, headers=headers)


@cache
def _rendered(renderer: Any) -> bytes:
    return renderer().render(schema(), renderer_context={})


@cache
def schema() -> Any:
    return SchemaGenerator().get_schema(public=True)
