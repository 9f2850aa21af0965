from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils import timezone

from evenside.discord_links import servers
from evenside.models.discord import Announcement
from evenside.webhooks import outbox
from league.errors import Refusal
from league.models import Event
from league.queries.games import result_of
from league.services.games import edit_game
from league.services.leagues import create_league
from matchmaking.lobbies.results import record_result
from matchmaking.nights import services as nights
from matchmaking.nights.teams import reshuffle
from tests.evenside.discord.support import WEBHOOK, WEBHOOK_TOKEN
from tests.support.leagues import ACTOR, add_history, play, settle
from tests.support.nights import begin


def later():
    Announcement.objects.update(due_at=timezone.now())
    settle()


def test_the_address_gives_only_an_id_and_a_token(league, stand_in):
    servers.set_webhook(league, ACTOR, WEBHOOK.replace("discord.com/api", "ptb.discord.com/api/v9"))
    settle()
    [greeting] = stand_in.heard
    assert greeting.path == f"/api/webhooks/700000000000000001/{WEBHOOK_TOKEN}?wait=true"
    assert greeting.headers["User-Agent"].startswith("DiscordBot (")
    assert "Authorization" not in greeting.headers


@pytest.mark.parametrize(
    "address", ["{here}/webhooks/1/a", WEBHOOK + "/../../x", WEBHOOK + "?x=1", WEBHOOK + "\r\nA: b"]
)
def test_other_addresses_are_refused(league, stand_in, address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        servers.set_webhook(league, ACTOR, address.format(here=stand_in.url))


def test_a_redirect_is_not_followed(mode, channel):
    channel.answers = [(307, {})]
    play(mode, "Ana", "Bo")
    settle()
    assert len(channel.heard) == 1
    assert (Announcement.objects.first().status, Announcement.objects.first().outcome) == (
        "failed",
        "Discord answered 307.",
    )


def test_retries_obey_discord_and_keep_the_order(mode, channel):
    channel.answers = [(429, {"retry_after": 120.5}), (500, {}), (None, None)]
    first, second = play(mode, "Ana", "Bo"), play(mode, "Cy", "Di")
    settle()
    settle()
    assert len(channel.heard) == 1
    assert Announcement.objects.get(attempts=1, status="waiting").due_at > timezone.now() + timedelta(
        seconds=110
    )
    for _ in range(3):
        later()
    assert [post.split("**")[1] for post in channel.posts] == [str(first)] * 4 + [str(second)]
    assert set(Announcement.objects.values_list("status", flat=True)) == {"sent"}


def test_a_retry_goes_on_from_the_message_that_failed(mode, channel):
    channel.answers = [(200, {}), (500, {})]
    play(mode, *(f"P{number}" for number in range(30)))
    settle()
    later()
    assert [post.startswith("**Game") for post in channel.posts] == [True, False, False]


def test_it_gives_up_in_the_end(mode, channel):
    channel.answers = [(500, {})] * 99
    play(mode, "Ana", "Bo")
    for _ in range(outbox.MAX_ATTEMPTS + 2):
        later()
    assert (len(channel.heard), Announcement.objects.first().status) == (outbox.MAX_ATTEMPTS, "failed")


def test_a_deleted_webhook_is_left_alone_until_it_is_replaced(league, mode, channel, owner_client):
    channel.answers = [(404, {})]
    for _ in range(2):
        play(mode, "Ana", "Bo")
        later()
    assert len(channel.heard) == 1
    assert "Paste a new one" in owner_client.get("/leagues/crew/settings/discord/").text
    servers.set_webhook(league, ACTOR, WEBHOOK + "2")
    settle()
    assert len(channel.heard) == 2 and "will announce" in channel.posts[-1]


def test_only_this_leagues_news_is_announced(league, mode, channel):
    add_history(league, 3)
    play(mode, "Ana", "Bo", played_at=date(2025, 6, 1))
    play(create_league(ACTOR, "Other").modes.get(), "Xi", "Yu")
    play(mode, "Ana", "Bo")
    Event.objects.filter(pk=league.events.first().pk).update(at=timezone.now() - timedelta(hours=7))
    settle()
    assert channel.heard == []


def test_the_token_is_shown_nowhere(league, mode, channel, api, owner_client, caplog):
    channel.answers = [(400, {"message": WEBHOOK_TOKEN})]
    play(mode, "Ana", "Bo")
    settle()
    page = "/leagues/crew/settings/discord/"
    shown = [
        owner_client.get(page).text,
        owner_client.post(f"{page}webhook/", {"address": WEBHOOK + "?"}).text,
        owner_client.get("/leagues/crew/activity/").text,
        api.put("discord/webhook/", {"address": WEBHOOK}).text,
        *(api.get(path).text for path in ("events/", "discord/", "discord/deliveries/")),
        caplog.text,
    ]
    assert "Discord answered 400." in shown[0]
    assert WEBHOOK_TOKEN not in "".join(shown)


def test_a_night_ends_with_its_recap(mode, players, channel):
    night = begin(mode, ["Ana", "Bo"])
    record_result(reshuffle(night, ACTOR), ACTOR, scores=[3, 1])
    nights.end_night(night, ACTOR)
    settle()
    assert ": 1 game\n" in channel.posts[-1] and channel.posts[-1].endswith("(3–1)")


def test_a_corrected_result_of_a_lobby_is_announced_but_a_note_is_not(mode, players, channel):
    game = record_result(reshuffle(begin(mode, ["Ana", "Bo"]), ACTOR), ACTOR, scores=[3, 1])
    settle()
    count, (winner, loser) = len(channel.posts), result_of(game).teams
    edit_game(game, ACTOR, replace(result_of(game), notes="Close"))
    edit_game(game, ACTOR, replace(result_of(game), teams=(winner, replace(loser, score=2))))
    settle()
    [correction] = channel.posts[count:]
    assert "lost with 2" in correction
