"""What every route shares, added to the OpenAPI schema once."""

from typing import Any, Final

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter

from evenside.api.errors import ErrorSerializer
from evenside.api.examples import BODIES


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = "evenside.api.access.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class LeagueSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        header: Final = OpenApiParameter.HEADER
        parameters = [
            OpenApiParameter("slug", str, OpenApiParameter.PATH, description="The league's short name."),
            OpenApiParameter("mode", str, description="A mode's short name. Left out, the league's default."),
            OpenApiParameter(
                "On-Behalf-Of",
                str,
                header,
                description="A player, whose permissions then apply: "
                "a percent-encoded name, `id:12` or `discord:123`.",
            ),
        ]
        if "{id}" in self.path:
            parameters.append(OpenApiParameter("id", int, OpenApiParameter.PATH))
        if self.method == "POST":
            description = "Repeating a key repeats the first answer and changes nothing."
            parameters.append(OpenApiParameter("Idempotency-Key", str, header, description=description))
        return parameters

    def get_filter_backends(self) -> list[Any]:
        """Only a view with filters needs a `queryset`, from which the schema learns their model."""
        has_filters = hasattr(self.view, "filterset_class") or hasattr(self.view, "filterset_fields")
        return super().get_filter_backends() if has_filters else []

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["4XX"] = {
                "description": "Refused, and nothing was stored.",
                "content": {"application/json": {"schema": error}},
            }
            if body := operation.get("requestBody"):
                self._add_example(operation["operationId"], body)
        return operation

    def _add_example(self, operation_id: str, body: dict[str, Any]) -> None:
        if operation_id in BODIES:
            body["content"]["application/json"]["example"] = BODIES[operation_id]
        if form := body["content"].get("multipart/form-data"):
            name = form["schema"]["$ref"].rpartition("/")[2]
            form["schema"] = _left_blank(self.registry[name, ResolvedComponent.SCHEMA].schema)


def _left_blank(form: dict[str, Any]) -> dict[str, Any]:
    """Swagger UI would put "string" in each of a form's texts. An empty one counts as left out."""
    blank = {
        name: field | {"minLength": 0, "example": ""}
        for name, field in form["properties"].items()
        if field.get("type") == "string" and not field.keys() & {"default", "format"}
    }
    return form | {"properties": form["properties"] | blank}
