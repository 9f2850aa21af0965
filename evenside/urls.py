from django.contrib import admin
from django.urls import include, path

from evenside.discord.views import interactions

urlpatterns = [
    path("api/v1/", include("evenside.api.urls")),
    path("admin/", admin.site.urls),
    path("discord/interactions/", interactions, name="discord_interactions"),
    path("", include("evenside.web.health")),
    path("", include("evenside.web.urls")),
]

handler404 = "evenside.web.site.not_found"
handler500 = "evenside.web.site.server_error"
