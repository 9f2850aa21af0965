"""Where the league's news goes."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from evenside.models.webhooks import MAX_URL_LENGTH, Announcement, Webhook
from evenside.web.paging import page_of
from evenside.web.secrets import redirect_to_secret, render_with_secret
from evenside.web.visits import Visit, league_page, refusals_on
from evenside.webhooks import services
from evenside.webhooks.outbox import chosen_actions
from league.models import Role

DELIVERIES_A_PAGE = 30
SOON = timedelta(seconds=5)
NOUNS = {
    "queue": "Queues",
    "ready_check": "Ready checks",
    "lobby": "Teams, and cancelled games",
    "draft": "Captains' picks",
    "map": "Maps and bans",
    "report": "Reports and disputes",
    "game": "Results",
    "tier": "Promotions and demotions",
    "ratings": "Ratings that have caught up",
    "night": "Nights, sign-ups and recaps",
    "cup": "Cups",
    "season": "Seasons' honours",
}


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=MAX_URL_LENGTH,
        # It is a secret, so a form that is sent back does not hold it.
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL. "
        "In Slack or Mattermost: an incoming webhook.",
    )
    format = forms.ChoiceField(
        required=False,
        choices=[("", "Tell by the address"), *Webhook.Format.choices],
        help_text="Unless you choose, any address but Discord's or Slack's gets signed JSON.",
    )


class EventsForm(forms.Form):
    actions = forms.MultipleChoiceField(
        label="It hears of",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )

    def __init__(self, data: Any, webhook: Webhook) -> None:
        chosen = sorted({action.partition(".")[0] for action in chosen_actions(webhook)})
        super().__init__(data, initial={"actions": chosen})
        self.nouns = [noun for noun in NOUNS if noun in services.nouns_of(webhook.format)]
        self.fields["actions"].choices = [(noun, NOUNS[noun]) for noun in self.nouns]  # type: ignore[attr-defined]


@never_cache
@league_page(Role.ORGANIZER)
def webhook_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = WebhookForm(visit.posted())
    if form.is_valid():
        with refusals_on(form):
            new = services.checked_webhook(visit.league, **form.cleaned_data)
            if new.secret:
                about = "Its requests are signed with this secret. Copy it now: it will not be shown again."
                return redirect_to_secret(
                    visit, "webhooks", lambda: services.add_webhook(new, visit.actor).secret, about
                )
            # The second tap of two finds it there.
            new = visit.league.webhooks.filter(url=new.url).first() or services.add_webhook(new, visit.actor)
            return visit.redirect(
                "webhook", new.pk, message="Added. A greeting is on its way to the channel."
            )
    tried = Announcement.objects.filter(webhook=OuterRef("pk"), attempts__gt=0)
    latest = {name: Subquery(tried.values(name)[:1]) for name in ("status", "outcome")}
    webhooks = visit.league.webhooks.annotate(**latest)
    return render_with_secret(visit, "settings/webhooks.html", form=form, webhooks=webhooks)


@league_page(Role.ORGANIZER)
def webhook_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    webhook = get_object_or_404(visit.league.webhooks.all(), pk=pk)
    if "remove" in request.POST:
        services.remove_webhook(webhook, visit.actor)
        return visit.redirect("webhooks", message=f"Nothing more goes to {webhook}.")
    if "test" in request.POST:
        services.send_test(webhook, visit.actor)
        return visit.redirect("webhook", pk)
    form = EventsForm(visit.posted(), webhook)
    if form.is_valid():
        if form.has_changed():
            chosen = form.cleaned_data["actions"]
            services.choose_actions(webhook, visit.actor, [] if set(chosen) == set(form.nouns) else chosen)
        return visit.redirect("webhook", pk, message="Saved.")
    page = page_of(request, webhook.announcements.select_related("event"), DELIVERIES_A_PAGE)
    # A delivery raises no revision, so the page asks often while one is about to be made.
    oldest = webhook.announcements.filter(status=Announcement.Status.WAITING).last()
    is_sending = oldest and max(oldest.due_at, webhook.not_before) < timezone.now() + SOON
    return visit.render("settings/webhook.html", webhook=webhook, form=form, page=page, is_sending=is_sending)
