from typing import Any

from rest_framework import pagination
from rest_framework.request import Request
from rest_framework.response import Response

# Databases take an offset of 64 bits; no list comes near this.
MAX_OFFSET = 10**9


class Pages(pagination.LimitOffsetPagination):
    """Without a total, which would cost a pass over every row."""

    default_limit = 200
    max_limit = 1000

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request = request
        self.limit = limit = self.get_limit(request) or 1
        self.offset = offset = min(self.get_offset(request), MAX_OFFSET)
        rows = list(queryset[offset : offset + limit + 1])
        self.count = offset + len(rows)
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "previous": self.get_previous_link(), "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}
