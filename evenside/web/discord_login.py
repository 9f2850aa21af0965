"""Logging in to the pages with a Discord account."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from evenside.discord_links import oauth
from evenside.discord_links.logins import admit
from evenside.hosting.addresses import absolute
from league.errors import Refusal
from league.tokens import new_token

# It ties Discord's answer to the browser that asked, and says where that was going.
COOKIE, KEEP_SECONDS = "discord_login", 600


@never_cache
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    if not oauth.is_offered():
        raise Http404
    state, page = new_token(), request.GET.get("next", "")[:500]
    page = page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "/"
    response = redirect(oauth.login_url(absolute(request, reverse("discord_return")), state))
    response.set_signed_cookie(
        COOKIE,
        urlencode({state: page}),
        max_age=KEEP_SECONDS,
        path=reverse("discord_login"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
@require_GET
def finish(request: HttpRequest) -> HttpResponse:
    if not oauth.is_offered():
        raise Http404
    [(state, page)] = parse_qsl(request.get_signed_cookie(COOKIE, "", max_age=KEEP_SECONDS)) or [("", "/")]
    try:
        if not (
            state and constant_time_compare(state, request.GET.get("state", "")) and request.GET.get("code")
        ):
            raise Refusal("Discord did not log you in, or it took too long. Try again.")
        visitor = oauth.who_is(request.GET["code"], absolute(request, request.path))
        auth.login(request, admit(visitor.discord_id, visitor.names, visitor.servers, _league_in(page)))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        page = f"{reverse('account_login')}?{urlencode({'next': page})}"
    response = HttpResponseRedirect(page)
    response.delete_cookie(COOKIE, reverse("discord_login"))
    return response


def _league_in(page: str) -> str:
    with suppress(Resolver404):
        return resolve(urlsplit(page).path).kwargs.get("slug", "")
    return ""
