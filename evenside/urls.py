from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("evenside.api.urls")),
    path("admin/", admin.site.urls),
    path("discord/", include("evenside.discord.urls")),
    path("", include("evenside.web.health")),
    path("", include("evenside.web.urls")),
]

handler404 = "evenside.web.site.not_found"
handler500 = "evenside.web.site.server_error"
