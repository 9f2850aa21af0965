"""What the bot keeps up in a server, against a stand-in that also refuses, limits and hangs up."""

from datetime import timedelta
from functools import partial
from unittest.mock import patch

import pytest

from evenside.discord_links import servers
from evenside.models.discord import BotDuty, BotItem
from evenside.presence.duties import set_duty
from evenside.webhooks.discord_api import call_as_bot
from league.errors import Refusal
from league.services.deletion import delete_league
from league.services.players import update_player
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.queues.tickets import leave
from ratings.services.configuration import update_rating_settings
from ratings.services.tiers import set_tiers
from tests.evenside.discord.stand_in import FORBIDDEN, HANGOUT, NOTHING, TEXT_CHANNEL, TOO_FAST
from tests.evenside.discord.support import Reply
from tests.support.leagues import ACTOR, add_players, play, settle
from tests.support.queues import join, line, make_queue, teams_of

PAGE = "/leagues/crew/settings/discord/"
FOUR = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def members(guild, players):
    linked = {name: guild.user(name) for name in FOUR}
    for name, member in linked.items():
        update_player(players[name], ACTOR, discord_id=member.id)
    return linked


@pytest.fixture
def later(clock):
    def let_pass(**time):
        clock.shift(timedelta(**time))
        settle()

    return let_pass


def turn(league, kind, is_on=True, channel=None):
    set_duty(league, ACTOR, kind, is_on=is_on, channel=channel)
    settle()


class TestQueueMessage:
    @pytest.fixture
    def queue(self, bot, mode, members):
        return make_queue(mode)

    def test_it_is_edited_only_when_it_changes_and_its_buttons_answer_in_private(
        self, bot, queue, league, members
    ):
        turn(league, "queue_message", channel=f"https://discord.com/channels/9/{TEXT_CHANNEL}")
        [message] = bot.messages.values()
        shown = lambda: Reply({"type": 4, "data": message})  # noqa: E731
        assert all(members[name].presses(shown(), "Join").is_private for name in FOUR[:3])
        settle()
        assert "3 waiting" in shown().text and "Ana, Bo, Cy" in shown().text
        bot.heard.clear()
        play(queue.mode, "Eli", "Fay")
        settle()
        assert bot.heard == []
        members["Di"].presses(shown(), "Join")
        settle()
        assert [member.presses(shown(), "Ready") for member in members.values()][-1].is_private
        settle()
        assert "0 waiting" in shown().text and "Playing: Lobby" in shown().text and len(bot.messages) == 1

    def test_an_unanswered_one_is_not_doubled_and_a_deleted_one_comes_back(self, bot, queue, league, later):
        bot.once["POST /channels"] = NOTHING
        turn(league, "queue_message", channel=TEXT_CHANNEL)
        join(queue, "Ana")
        later(seconds=2)
        later(seconds=2)
        assert ["Ana" in each["content"] for each in bot.messages.values()] == [True]
        bot.messages.clear()
        leave(league.players.get(name="Ana"), ACTOR)
        settle()
        assert ["0 waiting" in each["content"] for each in bot.messages.values()] == [True]

    def test_it_moves_with_its_channel_and_never_to_another_servers(self, bot, queue, league, api):
        turn(league, "queue_message", channel=TEXT_CHANNEL)
        turn(league, "queue_message", channel=HANGOUT)
        assert [each["channel_id"] for each in bot.messages.values()] == [HANGOUT]
        bot.channels["77"] = {"id": "77", "guild_id": "5"}
        turn(league, "queue_message", channel="77")
        assert not bot.messages
        assert "no such channel" in api.get("discord/").json()["queue_message"]["problems"][0]
        with pytest.raises(Refusal, match="never starts with 0"):
            turn(league, "queue_message", channel="077")

    def test_a_crowd_with_long_names_stays_within_a_message(self, bot, mode, league):
        names = [f"{number:02}{'_' * 38}" for number in range(30)]
        add_players(league, names)
        for number in range(8):
            join(make_queue(mode, f"{number}{'*' * 39}", team_size=20), *names[: 30 if number < 2 else 1])
            turn(league, "queue_message", channel=TEXT_CHANNEL)
            [message] = bot.messages.values()
            assert message["content"].count(" waiting, and a game takes 40") == number + 1


class TestVoice:
    @pytest.fixture
    def queue(self, bot, mode, members):
        """Di is not in voice."""
        bot.voice = {members[name].id: HANGOUT for name in FOUR[:3]}
        turn(mode.league, "voice")
        return make_queue(mode, ready_seconds=0)

    def expected(self, lobby):
        return {
            f"{name} · {lobby}": {each.discord_id for each in team if each.name != "Di"}
            for name, team in zip(["Blue", "Orange"], teams_of(lobby), strict=True)
        }

    def test_teams_are_moved_in_once_and_afterwards_back(self, bot, queue, members):
        join(queue, *FOUR)
        lobby = queue.lobbies.get()
        assert bot.team_channels == self.expected(lobby)
        bot.voice[members["Ana"].id] = HANGOUT
        join(queue, "Eli")
        assert bot.voice[members["Ana"].id] == HANGOUT
        record_result(lobby, ACTOR, ranks=[1, 2])
        settle()
        assert bot.team_channels == {} and list(bot.voice.values()) == [HANGOUT] * 3
        assert not BotItem.objects.exists()

    def test_those_who_play_on_go_back_to_where_they_first_came_from(self, bot, queue):
        join(queue, *FOUR, rejoins=True)
        record_result(queue.lobbies.get(), ACTOR, ranks=[1, 2])
        settle("matchmaking")
        settle()
        assert bot.team_channels == self.expected(queue.lobbies.first())
        turn(queue.league, "voice", is_on=False)
        assert bot.team_channels == {} and list(bot.voice.values()) == [HANGOUT] * 3

    @pytest.mark.parametrize("request_number", range(1, 17, 2))
    def test_a_crash_after_any_request_leaves_no_channel_behind(self, bot, queue, later, request_number):
        sent = []

        def dying(*request):
            sent.append(call_as_bot(*request))
            if len(sent) == request_number:
                raise KeyboardInterrupt
            return sent[-1]

        with patch("evenside.presence.bot.call_as_bot", dying), pytest.raises(KeyboardInterrupt):
            join(queue, *FOUR)
            cancel_lobby(queue.lobbies.get(), ACTOR)
            settle()
        if lobby := queue.lobbies.live().first():
            cancel_lobby(lobby, ACTOR)
        later(minutes=2)
        assert bot.team_channels == {} and list(bot.voice.values()) == [HANGOUT] * 3

    def test_an_unanswered_channel_is_adopted_and_a_limit_is_waited_out(self, bot, queue, later):
        bot.once = {"POST /guilds": NOTHING, "PATCH /guilds": TOO_FAST}
        join(queue, *FOUR)
        later(seconds=2)
        bot.heard.clear()
        later(seconds=15)
        assert bot.heard == []
        later(seconds=6)
        assert bot.team_channels == self.expected(queue.lobbies.get())

    @pytest.mark.parametrize(("refused", "needs"), [("POST", "Manage Channels"), ("PATCH", "Move Members")])
    def test_a_missing_permission_is_explained_and_costs_one_request(
        self, bot, queue, later, owner_client, refused, needs
    ):
        bot.always[f"{refused} /guilds"] = FORBIDDEN
        join(queue, *FOUR)
        assert queue.lobbies.get().awaits_result
        assert [each.method for each in bot.heard].count(refused) == 1
        page = owner_client.get(PAGE).text
        assert needs in page and "Missing Permissions" in page
        bot.always.clear()
        later(seconds=31)
        record_result(queue.lobbies.get(), ACTOR, ranks=[1, 2])
        join(queue, *FOUR)
        assert bot.team_channels == self.expected(queue.lobbies.first())
        assert needs not in owner_client.get(PAGE).text


class TestTierRoles:
    @pytest.fixture
    def placed(self, bot, mode, members):
        update_rating_settings(mode, ACTOR, provisional_games=1)
        set_tiers(mode, ACTOR, [("Bronze", None), ("Gold", 1500)])
        play(mode, "Ana Cy", "Bo Di")
        return lambda: {name: bot.roles_of(member.id) for name, member in members.items()}

    def test_roles_follow_tiers_their_names_and_their_players(self, bot, placed, mode, players, members):
        bot.roles["1"] = {"id": "1", "name": "Gold", "permissions": "8"}
        turn(mode.league, "tier_roles")
        assert placed() == {"Ana": {"Gold"}, "Cy": {"Gold"}, "Bo": {"Bronze"}, "Di": {"Bronze"}}
        assert all("1" not in held for held in bot.given.values())
        for _ in range(3):
            play(mode, "Bo", "Ana")
        set_tiers(mode, ACTOR, [("Bronze", None), ("Top", 1500)])
        update_player(players["Cy"], ACTOR, discord_id="")
        settle()
        assert placed() == {"Ana": {"Bronze"}, "Cy": set(), "Bo": {"Top"}, "Di": {"Bronze"}}
        set_tiers(mode, ACTOR, [])
        settle()
        assert list(bot.roles) == ["1"]

    def test_someone_who_has_left_the_server_holds_up_nobody_and_is_asked_for_daily(
        self, bot, placed, mode, members, later
    ):
        bot.strangers.add(members["Ana"].id)
        turn(mode.league, "tier_roles")
        assert (placed()["Ana"], placed()["Cy"], BotDuty.objects.get().problems) == (set(), {"Gold"}, {})
        bot.strangers.clear()
        later(days=1)
        assert placed()["Ana"] == {"Gold"}

    def test_a_role_that_was_deleted_is_made_again(self, bot, placed, mode):
        turn(mode.league, "tier_roles")
        bot.roles.clear()
        for _ in range(3):
            play(mode, "Bo", "Ana")
        settle()
        assert placed() == {"Ana": {"Bronze"}, "Cy": {"Gold"}, "Bo": {"Gold"}, "Di": {"Bronze"}}


@pytest.mark.parametrize("end", [partial(servers.unbind_server, actor=ACTOR), delete_league])
def test_the_bot_clears_up_when_the_league_leaves_the_server(bot, mode, members, end):
    set_tiers(mode, ACTOR, [("All", None)])
    for kind in BotDuty.Kind:
        turn(mode.league, kind, channel=TEXT_CHANNEL if kind == "queue_message" else None)
    queue = make_queue(mode, ready_seconds=0)
    join(queue, *FOUR, "Eli")
    assert (len(bot.messages), len(bot.team_channels), len(bot.roles), line(queue)) == (1, 2, 1, ["Eli"])
    end(mode.league)
    settle()
    assert not (bot.messages or bot.team_channels or bot.roles or BotDuty.objects.exists())


def test_the_page_the_api_and_a_command_set_the_same_duties(bot, api, owner_client, organizer, guild):
    def on():
        status = api.get("discord/").json()
        return [kind for kind in BotDuty.Kind.values if status[kind]["is_on"]]

    assert "Only an organizer" in guild.user("Eve").says("setup", voice=True).text
    assert "Live queue message: on." in organizer.says("setup", queue_message=True).text
    owner_client.post(PAGE + "bot/", {"kind": "voice", "channel": ""})
    assert on() == ["queue_message", "voice"]
    api.patch("discord/bot/", {"voice": {"is_on": False}, "tier_roles": {"is_on": True}})
    assert on() == ["queue_message", "tier_roles"]
    settle()
    assert {each.headers["Authorization"] for each in bot.heard} == {"Bot bot-secret"}
