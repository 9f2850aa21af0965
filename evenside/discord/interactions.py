"""Answering an interaction once, and within Discord's three seconds whatever the command waits for."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import IntegrityError, connection, connections, transaction
from django.utils import timezone

from evenside.discord.calls import AUTOCOMPLETE, BUTTON, Call
from evenside.discord.commands import COMMANDS
from evenside.discord.commands.registry import MAX_SUGGESTIONS
from evenside.models.discord import DiscordInteraction
from evenside.presenters.discord.messages import EPHEMERAL, SUPPRESS_EMBEDS, Message, notice
from evenside.presenters.discord.queues import quiet
from evenside.webhooks import discord_api
from league.errors import Refusal

logger = logging.getLogger(__name__)

NEW_MESSAGE, ANSWER_LATER, UPDATE_MESSAGE, SUGGESTIONS = 4, 5, 7, 8
# The rest of the three seconds is for the way there and back.
PATIENCE_SECONDS = 1.5
# With pauses that double from a second.
LATE_ATTEMPTS, LONGEST_PAUSE = 6, timedelta(minutes=1)
# Longer than a signature is good for.
REMEMBER_FOR = timedelta(hours=1)

_commands = ThreadPoolExecutor(16, "discord command")
_late_answers = ThreadPoolExecutor(16, "discord answer")


def respond(call: Call) -> dict[str, Any]:
    """The command runs in another thread, so that this one can say "thinking" with no database at all."""
    if call.kind == AUTOCOMPLETE:
        return {"type": SUGGESTIONS, "data": {"choices": _suggestions(call)}}
    # No other thread would see the rows of a transaction that the caller has open.
    if connection.in_atomic_block:
        return _at_once(call, _run(call))
    running = _commands.submit(_run_apart, call)
    try:
        return _at_once(call, running.result(PATIENCE_SECONDS))
    except TimeoutError:
        running.add_done_callback(lambda done: _late_answers.submit(_answer_late, call, done))
        # Nobody knows yet whether the answer is for all to see.
        return {"type": ANSWER_LATER, "data": {"flags": EPHEMERAL}}


def _at_once(call: Call, message: Message) -> dict[str, Any]:
    if page := _page_turned_to(call, message):
        return {"type": UPDATE_MESSAGE, "data": message.as_reply(page)}
    flags = SUPPRESS_EMBEDS | (EPHEMERAL if message.private else 0)
    return {"type": NEW_MESSAGE, "data": message.as_reply() | {"flags": flags}}


def _page_turned_to(call: Call, message: Message) -> int | None:
    """A private answer never takes the place of a public one."""
    return call.number("page") if call.kind == BUTTON and not message.private else None


def _run(call: Call) -> Message:
    if not _is_first(call):
        return notice("That has been done already.")
    if call.command not in COMMANDS:
        return notice("I no longer know that command. The site's operator can register the current ones.")
    try:
        call.number("page")
        message = COMMANDS[call.command].run(call)
    except Refusal as refusal:
        return notice(refusal.message)
    return (
        replace(message, private=True, buttons=quiet(message.buttons)) if "quiet" in call.options else message
    )


def _run_apart(call: Call) -> Message:
    try:
        return _run(call)
    except Exception:
        logger.exception("/%s failed.", call.command)
        return notice("Something went wrong. Look whether it was done, and otherwise try again.")
    finally:
        connections.close_all()


def _is_first(call: Call) -> bool:
    try:
        with transaction.atomic():
            DiscordInteraction.objects.filter(received_at__lt=timezone.now() - REMEMBER_FOR).delete()
            DiscordInteraction.objects.create(interaction_id=call.id)
    except IntegrityError:
        return False
    return True


def _answer_late(call: Call, done: "Future[Message]") -> None:
    """It takes the place of "thinking", which only the caller sees, and then the channel is told too."""
    message, path = done.result(), ["webhooks", call.application_id, call.token]
    page = _page_turned_to(call, message)
    reply = message.as_reply(page or 1)
    if _deliver(call, "PATCH", [*path, "messages", "@original"], reply) and not (message.private or page):
        _deliver(call, "POST", path, reply)


def _deliver(call: Call, method: str, path: list[str], reply: dict[str, Any]) -> bool:
    for attempt in range(1, LATE_ATTEMPTS + 1):
        answer = discord_api.call(method, path, reply)
        # A quick command can get there before Discord has heard "thinking", and is then told 404.
        is_hopeful = answer.may_pass or (answer.status == 404 and attempt < 4)
        if not is_hopeful or attempt == LATE_ATTEMPTS or answer.pause(attempt) > LONGEST_PAUSE:
            break
        time.sleep(answer.pause(attempt).total_seconds())
    if not answer.is_ok:
        logger.warning("The answer to /%s was not delivered. %s", call.command, answer.summary)
    return answer.is_ok


def _suggestions(call: Call) -> list[dict[str, str]]:
    options = COMMANDS[call.command].options if call.command in COMMANDS else ()
    suggest = next((option.suggest for option in options if option.name == call.focused), None)
    try:
        values = suggest(call, call.options[call.focused]) if suggest else []
        return [{"name": value, "value": value} for value in islice(values, MAX_SUGGESTIONS)]
    except Refusal:
        return []
