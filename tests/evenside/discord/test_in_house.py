"""An in-house community's evening, and the commands that it takes."""

import re
from datetime import timedelta

import pytest

from evenside.models.discord import BotDuty
from league.services.players import update_player
from matchmaking.wishes.services import add_wish
from ratings.services.configuration import update_rating_settings
from tests.evenside.discord.stand_in import FORBIDDEN, HANGOUT, NOTHING, TOO_FAST
from tests.evenside.discord.support import Reply
from tests.support.leagues import ACTOR, NAMES, play, settle
from tests.support.queues import join, line, make_queue, teams_of

LANES = ["Top", "Jungle", "Mid", "Bot", "Support"]
MAPS = ["Rift", "Abyss", "Treeline", "Scar", "Bridge"]


def test_a_role_queue_evening_with_a_veto_voice_a_dodge_and_a_promotion(
    bot, channel, guild, organizer, mode, clock, owner_client
):
    def later(seconds):
        clock.shift(timedelta(seconds=seconds))
        settle()

    def live():
        [message] = bot.messages.values()
        return Reply({"type": 4, "data": message})

    # The organizer sets it up. Discord does not answer the first message, and lets the bot give no role.
    bot.once["POST /channels"], bot.always["PUT /guilds"] = NOTHING, FORBIDDEN
    update_rating_settings(mode, ACTOR, provisional_games=1)
    queue = make_queue(mode, "Fives", team_size=5)
    organizer.says("configure", roles=", ".join(LANES), maps=", ".join(MAPS), map_by="bans", passwords=True)
    organizer.says("setup", queue_message=True, voice=True, tier_roles=True)
    later(0)
    later(2)

    # They have played once before, so that each has a tier. Now ten come, but three of them for Mid.
    people = {name: guild.user(name) for name in [*NAMES, "Ivo", "Jo", "Kit", "Lu"]}
    bot.voice = {person.id: HANGOUT for person in people.values()}
    lanes = dict(zip(people, [*LANES, *LANES[:4], "Mid", "Support", "Support"], strict=True))
    for name in list(people)[:10]:
        assert people[name].presses(live(), lanes[name]).is_private
    for name in ("Kit", "Lu"):
        people[name].says("rank")
    play(mode, " ".join(list(people)[:6]), " ".join(list(people)[6:]), ranks=[1, 1])
    organizer.says("tiers", set="Silver, Gold: 1510")
    later(1)
    assert "10 waiting" in live().text and "Still needed: 1 × Support." in live().text
    assert not queue.ready_checks.exists()

    # Kit completes the game and dodges it twice, which costs five minutes. Lu takes the place.
    kit = people.pop("Kit")
    for _ in range(2):
        kit.says("join", roles="support")
        later(1)
        dodge = kit.presses(live(), "Can't play")
    assert "cannot queue for 5 more minutes" in dodge.text and "2 ready checks" in kit.says("join").text
    people["Lu"].says("join", roles="Support")
    later(1)
    jo = people.pop("Jo")
    assert set(bot.heard_by_webhook[-1]["allowed_mentions"]["users"]) == {each.id for each in people.values()}

    # All are ready. Discord leaves a new channel unanswered, and limits the moves and the announcements.
    bot.once |= {"POST /guilds/.*/channels": NOTHING, "PATCH /guilds/.*/members": TOO_FAST}
    bot.once["POST /webhooks"] = TOO_FAST
    for person in people.values():
        card = person.presses(live(), "Ready")
    lobby = queue.lobbies.get()
    teams = [[player.name for player in team] for team in teams_of(lobby)]
    assert [sorted(lanes[name] for name in team) for team in teams] == [sorted(LANES)] * 2
    assert all(f"{name} ({lanes[name]})" in card.text for name in people) and line(queue) == ["Jo"]
    for seconds in (0, 2, 21):
        later(seconds)
    assert bot.team_channels == {
        f"{colour} · {lobby}": {people[name].id for name in team}
        for colour, team in zip(["Blue", "Orange"], teams, strict=True)
    }

    # The captains ban in turn, until one is too slow and the lot bans for them.
    captains = []
    for banned in MAPS[:3]:
        [captain] = [name for name, each in people.items() if f"<@{each.id}> bans" in card.text]
        assert f"{captain}'s turn" in jo.presses(card, f"Ban {banned}").text
        card, captains = people[captain].presses(card, f"Ban {banned}"), [*captains, captain]
    assert captains[0] == captains[2] and (captains[0] in teams[0]) != (captains[1] in teams[0])
    later(61)
    lobby.refresh_from_db()
    assert lobby.map in MAPS[3:] and f"Map: **{lobby.map}**" in bot.posts[-1]
    password = lobby.details.password
    told = people["Ana"].says("details")
    assert told.is_private and password in told.text
    assert password not in jo.says("details", lobby=lobby.pk).text

    # The result promotes the winners, though the bot may not say so with a role until it is allowed to.
    winner, loser = (people[team[0]] for team in teams)
    loser.presses(winner.says("report", winner="us"), "Confirm")
    later(1)
    assert queue.lobbies.get().game.map == lobby.map and f"**{lobby.map}**: 1–0–0" in winner.says("maps").text
    [promoted] = [post for post in bot.posts if post.startswith("Promoted to **Gold**")]
    assert set(re.findall(r"\w+", promoted)) & set(people) == set(teams[0])
    assert "Tier: **Gold**" in winner.says("rank").text
    assert bot.team_channels == {} and set(bot.voice.values()) == {HANGOUT} and len(bot.voice) == 12
    assert "Manage Roles" in owner_client.get("/leagues/crew/settings/discord/").text and not bot.given
    bot.always.clear()
    organizer.says("setup", tier_roles=True)
    later(0)
    assert {name: bot.roles_of(each.id) for name, each in people.items()} == {
        name: {"Gold" if name in teams[0] else "Silver"} for name in people
    }
    assert not bot.once and not any(duty.problems for duty in BotDuty.objects.all())
    assert not any(password.encode() in request.raw for request in bot.heard)


@pytest.fixture
def pair(guild, players):
    members = [guild.user(name) for name in ("Ana", "Bo")]
    for member in members:
        update_player(players[member.name], ACTOR, discord_id=member.id)
    return members


def test_a_best_of_three_by_vote(pair, mode):
    queue = make_queue(mode, team_size=1, ready_seconds=0, maps=MAPS, map_by="vote", best_of=3)
    ana, bo = pair
    join(queue, "Ana", "Bo")
    assert ana.types("vote", "map", "r") == ["Rift", "Treeline", "Scar", "Bridge"]
    assert "chosen by the players' vote" in ana.says("ban", map="Rift").text
    assert "Scar (1)" in ana.says("vote", map="scar").text
    assert "Maps: **Scar**" in bo.presses(bo.says("teams"), "Vote Scar").text
    first = ana.says("report", winner="us")
    assert "game 2" in ana.presses(first, "Next game").text
    # Bo means the first game, and must not give away the second.
    assert "only just begun" in bo.says("report", winner="them").text
    bo.presses(first, "Confirm")
    second = ana.says("report", winner="us", lobby=queue.lobbies.first().pk)
    assert "won it 2–0" in bo.presses(second, "Confirm").text and mode.games.count() == 2


def test_an_organizer_suspends_starts_and_names_the_map(pair, organizer, mode):
    queue, (ana, bo) = make_queue(mode, team_size=5, ready_seconds=0), pair
    for command, options in (("start", {}), ("configure", {}), ("tiers", {"set": "Top"})):
        assert "Only an organizer" in ana.says(command, **options).text
    assert "Only an organizer" in ana.says("suspend", player="Bo", length="1h").text
    assert "only 5 players" in organizer.says("configure", roles="6 Tank", dodge_minutes=0).text
    assert "Roles: Tank and Heal." in organizer.says("configure", roles="Tank, 2 Heal").text
    assert (
        "Roles: none.\nMaps: none.\nMinutes of cooldown for dodging: 5."
        in organizer.says("configure", roles="None").text
    )
    assert "such as 30m" in organizer.says("suspend", player="Bo", length="a while").text
    assert organizer.says("suspend", player=f"<@{bo.id}>", length="1h", reason="Flaming").is_private
    refused = bo.says("join")
    assert refused.is_private and "for 60 more minutes: Flaming" in refused.text
    assert "may queue" in organizer.says("suspend", player="Bo", length="0").text
    for member in pair:
        member.says("join")
    assert "**Blue** (50%)" in organizer.says("start").text
    assert "Only an organizer" in ana.says("details", map="Rift").text
    ana.says("details", password="a_b*c")
    assert "Password: `a_b*c`\nMap: `Rift`" in organizer.says("details", map="Rift").text
    assert "will join" in ana.says("join", rejoin=True).text
    organizer.says("report", winner="draw")
    assert line(queue) == ["Ana"]


def test_the_rest_of_a_party_are_pinged_and_stay_by_joining(pair, channel, mode):
    queue, (ana, bo) = make_queue(mode), pair
    ana.says("join", party="Bo")
    bo.says("leave")
    join(queue, "Cy", "Di", "Eli")
    assert channel.posts[-1].startswith("Someone has left your party") and not queue.ready_checks.exists()
    assert channel.heard[-1].body["allowed_mentions"]["users"] == [ana.id]
    ana.says("join")
    settle()
    assert queue.ready_checks.exists()


def test_a_roles_button_adds_it_or_takes_it_away(pair, mode):
    add_wish(mode, ACTOR, "roles", quotas=dict.fromkeys(LANES, 1), must=True)
    make_queue(mode, "Fives", team_size=5)
    ana, _ = pair
    assert ana.types("join", "roles", "Mid, o") == ["Mid, Top", "Mid, Bot", "Mid, Support"]
    card = ana.says("queue")
    said = [ana.presses(card, role).text.split(":")[0] for role in ("Mid", "Fill", "Top", "Mid")]
    assert [each.partition(" as ")[2] for each in said] == [
        "Mid",
        "Mid or Fill",
        "Mid, Top or Fill",
        "Top or Fill",
    ]
