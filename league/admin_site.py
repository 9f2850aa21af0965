from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


class OrganizerSite(admin.AdminSite):
    """Open to whoever organizes a league; each model's admin narrows it to their own leagues."""

    site_header = site_title = "Evenside admin"
    index_title = "Data entry"

    def has_permission(self, request: HttpRequest) -> bool:
        # The site is made before the models are loaded.
        from league.queries.leagues import is_organizer

        return is_organizer(request.user)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site has one login form, which limits attempts."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", "/admin/"))
        if not self.has_permission(request):
            raise PermissionDenied("The admin is for organizers.")
        return redirect("admin:index")
