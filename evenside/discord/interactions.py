"""Answering an interaction once: at once, or from a worker if it is slow."""

import logging
from dataclasses import asdict
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from evenside.discord.calls import AUTOCOMPLETE, BUTTON, Call
from evenside.discord.commands import COMMANDS
from evenside.discord.commands.registry import MAX_SUGGESTIONS
from evenside.models.discord import DiscordInteraction
from evenside.presenters.discord.messages import EPHEMERAL, SUPPRESS_EMBEDS, Message, notice
from evenside.webhooks import client
from league.errors import Refusal
from league.work.dispatch import wake
from league.work.leases import hold, unclaimed

logger = logging.getLogger(__name__)

CHORE = "discord.answer"
NEW_MESSAGE, ANSWER_LATER, UPDATE_MESSAGE, SUGGESTIONS = 4, 5, 7, 8
# After this, Discord refuses an answer.
TOKEN_LIFETIME = timedelta(minutes=15)
# Longer than both a signature and a token are good for.
REMEMBER_FOR = timedelta(hours=1)


def respond(call: Call) -> dict[str, Any]:
    if call.kind == AUTOCOMPLETE:
        return {"type": SUGGESTIONS, "data": {"choices": _suggestions(call)}}
    slow = call.command in COMMANDS and COMMANDS[call.command].slow_with in call.options
    if not _is_first(call, defer=slow):
        return _new_message(notice("That has been done already."))
    if slow:
        return {"type": ANSWER_LATER}
    message = _run(call)
    if call.kind == BUTTON and "page" in call.options and not message.private:
        return {"type": UPDATE_MESSAGE, "data": message.as_reply(call.number("page") or 1)}
    return _new_message(message)


def due_answers() -> list[int]:
    return unclaimed(CHORE, _due().values_list("pk", flat=True))


def answer_later(pk: int) -> None:
    """Run a deferred command, and put its answer in place of "thinking". A retry only sends it again."""
    with hold(CHORE, pk) as lease:
        waiting = _due().filter(pk=pk).first()
        if lease is None or waiting is None:
            return
        assert waiting.call
        call = Call(**waiting.call)
        if timezone.now() - waiting.received_at > TOKEN_LIFETIME:
            _forget(waiting)
            return
        if waiting.answer is None:
            waiting.answer = _run_guarded(call).as_reply()
            waiting.save(update_fields=["answer"])
        lease.renew()
        _deliver(waiting, call)


def _is_first(call: Call, *, defer: bool) -> bool:
    now = timezone.now()
    work = {"call": asdict(call), "due_at": now} if defer else {}
    try:
        with transaction.atomic():
            DiscordInteraction.objects.filter(received_at__lt=now - REMEMBER_FOR).delete()
            stored = DiscordInteraction.objects.create(interaction_id=call.id, **work)
    except IntegrityError:
        return False
    if defer:
        wake(CHORE, stored.pk)
    return True


def _run(call: Call) -> Message:
    if call.command not in COMMANDS:
        return notice("I no longer know that command. The site's operator can register the current ones.")
    try:
        call.number("page")
        return COMMANDS[call.command].run(call)
    except Refusal as refusal:
        return notice(refusal.message)


def _run_guarded(call: Call) -> Message:
    """Otherwise a command that always fails would be tried for a quarter of an hour, unanswered."""
    try:
        return _run(call)
    except Exception:
        logger.exception("/%s failed.", call.command)
        return notice("Something went wrong. Try again.")


def _deliver(waiting: DiscordInteraction, call: Call) -> None:
    path = ["webhooks", call.application_id, call.token, "messages", "@original"]
    outcome = client.send("PATCH", path, waiting.answer)
    waiting.attempts += 1
    # A quick worker can get there before Discord has heard "thinking", and is then told 404.
    if outcome.may_pass or (outcome.status == 404 and waiting.attempts < 4):
        waiting.due_at = timezone.now() + outcome.pause(waiting.attempts)
        waiting.save(update_fields=["attempts", "due_at"])
        return
    if not outcome.is_ok:
        logger.warning("The answer to /%s was not delivered. %s", call.command, outcome.summary)
    _forget(waiting)


def _forget(waiting: DiscordInteraction) -> None:
    """Its token goes too."""
    waiting.call = waiting.answer = waiting.due_at = None
    waiting.save(update_fields=["call", "answer", "due_at"])


def _due() -> QuerySet[DiscordInteraction]:
    return DiscordInteraction.objects.filter(due_at__lte=timezone.now())


def _new_message(message: Message) -> dict[str, Any]:
    flags = SUPPRESS_EMBEDS | (EPHEMERAL if message.private else 0)
    return {"type": NEW_MESSAGE, "data": message.as_reply() | {"flags": flags}}


def _suggestions(call: Call) -> list[dict[str, str]]:
    options = COMMANDS[call.command].options if call.command in COMMANDS else ()
    suggest = next((option.suggest for option in options if option.name == call.focused), None)
    try:
        values = suggest(call, call.options[call.focused]) if suggest else []
        return [{"name": value, "value": value} for value in islice(values, MAX_SUGGESTIONS)]
    except Refusal:
        return []
