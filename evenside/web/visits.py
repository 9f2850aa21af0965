"""What every page of a league shares: who is visiting, whether they may, and how refusals are shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from evenside.presenters.links import link_to_share
from evenside.web.browsers import DEVICE_WRITES, browser_of, keep_browser
from evenside.web.crowds import paced
from evenside.web.own_parts import CSRF_GAP, OwnPart
from evenside.web.refreshing import SEEN, is_refresh, refresh
from league.actors import TABLET, Actor
from league.errors import Refusal
from league.models import Device, Game, GroupLink, League, Mode, Player, Role, User
from league.models.games import GameQuerySet
from league.queries import row_with
from league.queries.devices import device_in, group_link_of
from league.queries.leagues import find_mode, role_in
from ratings.models import Ladder, PendingChange
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import official_ladder


@dataclass
class Visit:
    request: HttpRequest
    league: League
    role: Role
    # What their browser is in this league, unless they are logged in as one of its members.
    device: Device | None = None
    # Set while a page is rendered for all who watch it. Each `{% own %}` adds itself.
    own_parts: list[OwnPart] | None = None

    @cached_property
    def mode(self) -> Mode:
        """A page of one lobby, night or round sets this to its own."""
        try:
            return find_mode(self.league, self.request.GET.get("mode"))
        except Refusal as refusal:
            raise Http404 from refusal

    @property
    def account(self) -> User | None:
        """Theirs, if that is how they belong to the league."""
        user = self.request.user
        return user if isinstance(user, User) and self.is_member and not self.device else None

    @cached_property
    def actor(self) -> Actor:
        if self.account:
            return Actor.of(self.account, self.role, self.player)
        if self.player:
            return Actor(self.player.name, self.role, self.player)
        return TABLET if self.is_tablet else Actor("A visitor")

    @cached_property
    def player(self) -> Player | None:
        """The visitor's own."""
        if self.account:
            return self.league.players.filter(user=self.account).first()
        return self.device.player if self.device and self.is_member else None

    @cached_property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    @property
    def is_tablet(self) -> bool:
        return self.device is not None and self.device.is_tablet

    @property
    def may_record(self) -> bool:
        return self.is_organizer or self.is_tablet or bool(self.player and self.league.players_record)

    @cached_property
    def group_link(self) -> GroupLink | None:
        """Only members may pass it on."""
        return group_link_of(self.league) if self.is_member else None

    @property
    def is_member(self) -> bool:
        return self.role >= Role.PLAYER

    @property
    def is_organizer(self) -> bool:
        return self.actor.is_organizer

    @property
    def is_owner(self) -> bool:
        return self.role >= Role.OWNER

    @cached_property
    def modes(self) -> list[Mode]:
        return list(self.league.modes.all())

    @property
    def is_overall(self) -> bool:
        """Whether the table and the list of games are of all modes together."""
        query = self.request.GET
        is_wanted = "overall" in query or (self.league.has_titles and "mode" not in query)
        return is_wanted and len(self.modes) > 1

    @property
    def games(self) -> GameQuerySet:
        # Only the index of modes has them in played order.
        return Game.objects.filter(mode__in=self.modes) if self.is_overall else self.mode.games.all()

    @cached_property
    def has_queues(self) -> bool:
        return self.league.queues.exists()

    @cached_property
    def has_grades(self) -> bool:
        return self.mode.ladders.filter(system=SBIPR).exists()

    @cached_property
    def ladder(self) -> Ladder:
        return official_ladder(self.mode)

    @cached_property
    def decimals(self) -> int:
        return self.ladder.decimals

    @cached_property
    def updating(self) -> bool:
        return PendingChange.objects.filter(ladder__mode__league=self.league).exists()

    @property
    def progress(self) -> float | None:
        """Of a long replay."""
        replaying = Ladder.objects.filter(mode__league=self.league, progress__isnull=False)
        return replaying.values_list("progress", flat=True).first()

    def url(self, name: str, *args: object, **query: object) -> str:
        """A page of this league, in this mode."""
        # In a league of titles, an address without a mode stands for all of them.
        is_named = not self.mode.is_default or (self.league.has_titles and "mode" in self.request.GET)
        query = {"mode": self.mode.slug if is_named else None} | query
        encoded = urlencode({key: value for key, value in query.items() if value not in (None, "")})
        return reverse(name, args=[self.league.slug, *args]) + (f"?{encoded}" if encoded else "")

    @property
    def names_url(self) -> str:
        """Where someone who came by the group link and only looks can still take a name."""
        link = (
            group_link_of(self.league) if self.device and self.device.kind == Device.Kind.ONLOOKER else None
        )
        return reverse("join", args=[self.league.slug, link.token]) if link else ""

    def link_to_share(self, url: str) -> str:
        """One of this league's pages, for the group's chat."""
        return link_to_share(self.request, self.league, url, self.group_link)

    def redirect(self, name: str, *args: object, message: str = "", **query: object) -> HttpResponse:
        if message:
            messages.success(self.request, message)
        return HttpResponseRedirect(self.url(name, *args, **query))

    def back(self, name: str = "front", *args: object) -> HttpResponse:
        """To the page that the visitor came from, or else to this one."""
        back = self.request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(back, {self.request.get_host()})
        return HttpResponseRedirect(back if is_ours else self.url(name, *args))

    def show_refusal(self, refusal: Refusal, more: str = "") -> None:
        messages.error(self.request, f"{self.actor.told(refusal)} {more}".strip())

    def numbers(self, field: str) -> list[int]:
        """The ids or versions that a form sent under this name."""
        return [int(text) for text in self.request.POST.getlist(field) if text.isdecimal() and len(text) < 19]

    @property
    def seen(self) -> int | None:
        """The version of its lobby, night or round that the form was shown with."""
        return next(iter(self.numbers("seen")), None)

    def render(self, template: str, **context: Any) -> HttpResponse:
        context = {"visit": self, "league": self.league, **context}
        if self.is_refresh:
            context["csrf_token"] = CSRF_GAP
        return render(self.request, template, context)

    @property
    def is_refresh(self) -> bool:
        return is_refresh(self.request)

    def posted(self) -> Any:
        """The data for a form: None unless it was submitted."""
        return self.request.POST if self.request.method == "POST" else None


def find_visit(request: HttpRequest, league: League) -> tuple[Role | None, Device | None]:
    """An account's role in the league comes before whatever the browser is there."""
    role = role_in(league, request.user)
    device = device_in(league, browser_of(request)) if (role or Role.VISITOR) < Role.PLAYER else None
    return (role if device is None or device.role is None else device.role), device


def league_page(
    role: Role = Role.VISITOR, *, is_action: bool = False, for_tablets: bool = False, is_shared: bool = False
) -> Callable[[Callable[..., HttpResponseBase]], Callable[..., HttpResponseBase]]:
    """Makes a view of `(request, visit, ...)` for people with at least this role.

    A refusal that the view does not show itself becomes a message on the page that the visitor came from.
    A live page that crowds watch `is_shared`: see `refreshing`.
    """

    def decorate(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            answer = partial(visited, request, slug, **kwargs)
            return paced(request, slug, answer) if SEEN in request.headers else answer()

        def visited(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            league = row_with(League, slug=slug, is_hidden=False)
            own_role, device = find_visit(request, league) if league else (None, None)
            if device and device.is_tablet:
                if not for_tablets:
                    return redirect("record", slug)
                own_role = Role.VISITOR
            elif own_role is None or own_role < role:
                return _turn_away(request, can_see=own_role is not None, role=role)
            assert league and own_role is not None
            # A live page asks again every few seconds, saying which revision it shows.
            if request.headers.get(SEEN) == str(league.revision):
                return HttpResponse(status=204)
            visit = Visit(request, league, own_role, device)

            def answer(visit: Visit) -> HttpResponseBase:
                # A mode that does not exist is refused, whether or not this page has a use for it.
                visit.mode  # noqa: B018
                return _answer(visit, partial(view, visit.request, visit, **kwargs))

            if is_action and request.method != "POST":
                # From the browser's history, or after logging in again.
                return visit.redirect("front")
            if visit.is_refresh:
                return refresh(request, visit, answer, is_shared=is_shared)
            response = answer(visit)
            return keep_browser(request, response) if device else response

        return page

    return decorate


# A view that only takes what a form sends.
league_action = partial(league_page, is_action=True)


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal as an error of the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message.splitlines())


def _answer(visit: Visit, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    writer = visit.device if visit.request.method == "POST" else None
    if writer and (too_many := DEVICE_WRITES.refusal(visit.request, writer.token_hash)):
        return too_many
    try:
        with timezone.override(visit.league.zone):
            return view()
    except Refusal as refusal:
        return _show_refusal(visit, refusal)


def _turn_away(request: HttpRequest, *, can_see: bool, role: Role) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    if not can_see:
        raise Http404
    raise PermissionDenied(f"This page is for the league's {role.label.lower()}s.")


def _show_refusal(visit: Visit, refusal: Refusal) -> HttpResponse:
    if visit.request.method == "POST":
        visit.show_refusal(refusal)
        return visit.back()
    response = visit.render("league/refused.html", refusal=refusal)
    response.status_code = 400
    return response
