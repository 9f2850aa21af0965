"""What lets a phone put the site, or one league, on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse

from evenside.web.visits import Visit, league_page

ICON_SIZES = (192, 512)


def site_manifest(request: HttpRequest) -> JsonResponse:
    return _manifest("Evenside", reverse("home"))


@league_page(for_tablets=True)
def league_manifest(request: HttpRequest, visit: Visit) -> JsonResponse:
    return _manifest(visit.league.name, visit.url("front"))


def _manifest(name: str, start: str) -> JsonResponse:
    icons = [
        {
            "src": static(f"evenside/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ]
    about = {
        "id": start,
        "name": name,
        "start_url": start,
        "scope": reverse("home"),
        # A standalone app on an iPhone may keep cookies of its own, and would then not know its player.
        "display": "minimal-ui",
        "background_color": "#f5f5f1",
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")
