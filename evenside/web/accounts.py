"""One-time links: they make the site's owner, let a member in, log in, or set a new password."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import auth, messages
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from evenside.discord_links.logins import disconnect_account
from evenside.web.browsers import browser_of, too_many_wrong_links
from evenside.web.joining.personal_links import follow_device_link
from evenside.web.visits import refusals_on
from league.errors import Conflict, Refusal
from league.models import AccessLink, User
from league.queries.devices import devices_of
from league.services import members


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Being logged in or out shows for itself."""
        if message_template and "password" in message_template:
            super().add_message(request, level, message_template, *args, **kwargs)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("home")


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""


@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponseBase:
    """Only a POST spends the link, since chat apps open links to preview them."""
    link = members.find_link(token)
    if link is None or link.purpose == AccessLink.Purpose.CALENDAR:
        return _spent(request)
    if link.purpose in (AccessLink.Purpose.OWN, AccessLink.Purpose.TABLET):
        return follow_device_link(request, link)
    data = request.POST if request.method == "POST" else None
    if link.purpose == AccessLink.Purpose.PASSWORD_RESET:
        return _reset_password(request, link, data)
    if link.purpose == AccessLink.Purpose.LOGIN:
        return _log_in(request, link)
    if link.league and isinstance(request.user, User):
        if data is not None:
            # The second half of a double click finds the link spent, and ends where the first did.
            with suppress(Conflict):
                members.accept_invitation(link, request.user)
            return redirect("front", link.league.slug)
        return render(request, "site/join.html", {"link": link})
    return _sign_up(request, link, data)


def _spent(request: HttpRequest) -> HttpResponse:
    if too_many := too_many_wrong_links(request):
        return too_many
    latest = devices_of(browser_of(request)).select_related("league").last()
    # The second tap of two finds the link spent by the first.
    if latest and request.method == "POST" and latest.created_at > timezone.now() - timedelta(minutes=1):
        return redirect("front", latest.league.slug)
    return render(request, "site/link_spent.html", status=404)


def _sign_up(request: HttpRequest, link: AccessLink, data: Any) -> HttpResponse:
    form = SignUpForm(data)
    if form.is_valid():
        with refusals_on(form):
            user = form.save(commit=False)
            (members.accept_invitation if link.league else members.create_site_owner)(link, user)
            auth.login(request, user)
            return redirect("front", link.league.slug) if link.league else redirect("home")
    return render(request, "site/join.html", {"link": link, "form": form})


def _log_in(request: HttpRequest, link: AccessLink) -> HttpResponse:
    assert link.user and link.league
    if request.method != "POST":
        return render(request, "discord/login.html", {"link": link})
    try:
        members.spend_link(link)
    except Refusal:
        return _spent(request)
    auth.login(request, link.user)
    return redirect("front", link.league.slug)


def _reset_password(request: HttpRequest, link: AccessLink, data: Any) -> HttpResponse:
    assert link.user
    form = SetPasswordForm(link.user, data)
    if form.is_valid():
        with refusals_on(form):
            user = members.reset_password(link, form.cleaned_data["new_password1"])
            # Whoever held the account may have connected their own Discord to it.
            disconnect_account(user)
            auth.login(request, user)
            messages.success(request, "Your password is changed.")
            return redirect("home")
    return render(request, "site/reset_password.html", {"link": link, "form": form})
