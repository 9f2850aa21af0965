from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils import timezone

from evenside.models.webhooks import Announcement, Webhook
from evenside.webhooks import outbox
from evenside.webhooks.services import set_discord_channel
from league.errors import Refusal
from league.models import Event
from league.queries.games import result_of
from league.services.games import edit_game
from league.services.leagues import create_league
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.nights import services as nights
from matchmaking.nights.teams import reshuffle
from tests.evenside.discord.support import WEBHOOK, WEBHOOK_TOKEN
from tests.support.leagues import ACTOR, add_history, play, settle
from tests.support.nights import begin
from tests.support.queues import join, make_queue


def later():
    Announcement.objects.update(due_at=timezone.now())
    Webhook.objects.update(not_before=timezone.now())
    settle()


def test_the_address_gives_only_an_id_and_a_token(league, stand_in):
    set_discord_channel(league, ACTOR, WEBHOOK.replace("discord.com/api", "ptb.discord.com/api/v9"))
    settle()
    [greeting] = stand_in.heard
    assert greeting.path == f"/api/webhooks/700000000000000001/{WEBHOOK_TOKEN}?wait=true"
    assert greeting.headers["User-Agent"].startswith("DiscordBot (")
    assert "Authorization" not in greeting.headers


@pytest.mark.parametrize(
    "address",
    [
        "{here}/webhooks/1/a",
        WEBHOOK.replace("/7", "/07"),
        *(WEBHOOK + more for more in ("/../../x", "?x=1", "\r\nA: b", "?thread_id=01", "?thread_id=1&x=1")),
    ],
)
def test_other_addresses_are_refused(league, stand_in, address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        set_discord_channel(league, ACTOR, address.format(here=stand_in.url))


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
    assert "announcements have stopped" in owner_client.get("/leagues/crew/settings/discord/").text
    set_discord_channel(league, ACTOR, WEBHOOK + "2")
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
    channel.answers = [(400, {"message": f"No good: {WEBHOOK_TOKEN}", "code": 50035})]
    play(mode, "Ana", "Bo")
    settle()
    page, webhook = "/leagues/crew/settings/webhooks/", league.webhooks.get()
    shown = [
        owner_client.get(f"{page}{webhook.pk}/").text,
        owner_client.get("/leagues/crew/settings/discord/").text,
        owner_client.post(page, {"url": WEBHOOK + "?"}).text,
        owner_client.get("/leagues/crew/activity/").text,
        api.put("discord/webhook/", {"address": WEBHOOK}).text,
        *(api.get(path).text for path in ("events/", "discord/", "discord/deliveries/", "webhooks/")),
        caplog.text,
    ]
    assert "Discord answered 400: No good: … (50035)." in shown[0]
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


def test_a_thread_hears_them(league, stand_in):
    set_discord_channel(league, ACTOR, f"{WEBHOOK}?thread_id=55")
    settle()
    assert stand_in.heard[0].path.endswith("?wait=true&thread_id=55")


def test_in_a_forum_the_first_starts_the_post_that_the_rest_go_to(league, mode, stand_in):
    stand_in.answers = [(400, {"code": 220001}), (200, {"channel_id": "77"})]
    set_discord_channel(league, ACTOR, WEBHOOK)
    play(mode, "Ana", "Bo")
    settle()
    asked = [(each.path.partition("?")[2], each.body.get("thread_name")) for each in stand_in.heard]
    assert asked == [("wait=true", None), ("wait=true", "Crew"), ("wait=true&thread_id=77", None)]
    assert set(Announcement.objects.values_list("status", flat=True)) == {"sent"}


def test_nothing_is_sent_while_discords_bucket_is_empty(mode, channel, clock):
    channel.answers = [(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "30.5"})]
    play(mode, "Ana", "Bo")
    play(mode, "Cy", "Di")
    heard = []
    for seconds in (0, 25, 6):
        clock.shift(seconds)
        settle()
        heard.append(len(channel.heard))
    assert heard == [1, 1, 2]


def test_a_cancelled_game_is_announced_but_not_teams_that_were_replaced(mode, players, channel):
    night = begin(mode, ["Ana", "Bo", "Cy", "Di"])
    reshuffle(night, ACTOR)
    night.refresh_from_db()
    lobby = cancel_lobby(reshuffle(night, ACTOR), ACTOR)
    settle()
    assert channel.posts == [f"{lobby} was cancelled. These teams were not played."]


def test_a_stored_id_with_a_leading_zero_is_named_and_not_mentioned(mode, players, channel, api):
    ana = players["Ana"]
    assert api.patch(f"players/{ana.pk}/", {"discord_id": "0123"}).json()["errors"][0]["code"] == "bad_id"
    assert api.post("players/", {"name": "Zed", "discord_id": "0123"}).status_code == 400
    mode.league.players.filter(pk=ana.pk).update(discord_id="0123")
    assert api.patch(f"players/{ana.pk}/", {"name": "Anna"}).status_code == 200
    join(make_queue(mode, team_size=1), "Anna", "Bo")
    assert "Anna, Bo" in channel.posts[0] and channel.heard[0].body["allowed_mentions"]["users"] == []
