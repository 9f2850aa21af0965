from typing import Any

from rest_framework import pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

# Databases take an offset of 64 bits; no list comes near this.
MAX_OFFSET = 10**9


class Pages(pagination.LimitOffsetPagination):
    """Without a total, which would cost a pass over every row."""

    default_limit = 200
    max_limit = 1000
    # The schemas of what a page has beside its links and results.
    more: dict[str, Any] = {}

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
        properties = {"next": link, "previous": link, "results": schema, **self.more}
        return {"type": "object", "required": list(properties), "properties": properties}


class CursorSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(default=0, min_value=0, max_value=2**53)


class Feed(Pages):
    """Rows by id, from a cursor on, so that rows added meanwhile are never skipped or repeated."""

    offset_query_param = "after"
    offset_query_description = "The `cursor` of the last answer. Left out, from the beginning."
    more = {"cursor": {"type": "integer", "description": "Send it as `after` next time."}}

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        query = CursorSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        after, limit = query.validated_data["after"], self.get_limit(request) or 1
        rows = list(queryset.filter(pk__gt=after).order_by("pk")[: limit + 1])
        page = rows[:limit]
        self.cursor = page[-1].pk if page else after
        onward = replace_query_param(request.build_absolute_uri(), "after", self.cursor)
        self.next = onward if len(rows) > limit else None
        return page

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "previous": None, "results": data, "cursor": self.cursor})
