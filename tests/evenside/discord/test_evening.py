"""A whole evening, in which the organizer touches the pages only to set things up."""

import re
from datetime import timedelta

from django.utils import timezone

from matchmaking.lobbies.queries import seats_by_team
from matchmaking.models import ReadyCheck
from matchmaking.queues.services import create_queue
from tests.evenside.discord.support import MANAGE_SERVER, WEBHOOK
from tests.support.leagues import ACTOR, NAMES, settle


def test_an_evening_through_signed_interactions(discord, stand_in, league, mode, owner_client):
    def code_from(page):
        shown = owner_client.post(f"/leagues/crew/settings/discord/{page}/", follow=True)
        return re.search(r"code:([\w-]+)", shown.text)[1]

    def announced():
        stand_in.heard.clear()
        settle()
        return "\n".join(stand_in.posts)

    olive = discord.user("Olive", permissions=MANAGE_SERVER)
    assert "plays in **Crew**" in olive.says("bind", code=code_from("server")).text
    assert "You are olive." in olive.says("connect", code=code_from("account")).text
    owner_client.post("/leagues/crew/settings/webhooks/", {"url": WEBHOOK})
    create_queue(mode, ACTOR, "Fives", team_size=5)

    # Ten newcomers join, and are called.
    people = {name: discord.user(name) for name in [*NAMES, "Ivo", "Jo"]}
    joined = people["Ana"].says("join")
    assert joined.text == "**Ana** joined Fives: 1 waiting, and a game takes 10."
    assert "Waiting for 9 more" in people["Ana"].says("queue").text
    for name in list(people)[1:]:
        people[name].presses(joined, "Join")
    assert "has a game" in announced()
    assert set(stand_in.heard[-1].body["allowed_mentions"]["users"]) == {each.id for each in people.values()}

    # Jo misses the ready check, and Kit takes the place.
    jo = people.pop("Jo")
    answers = [person.says("ready") for person in people.values()]
    assert answers[-1].text == f"**Ivo** is ready.\nWaiting for <@{jo.id}>"
    ReadyCheck.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    assert "Missed the ready check: Jo" in announced()
    assert jo.presses(answers[-1], "Ready").is_private
    assert "9 waiting" in jo.says("queue").text
    people["Kit"] = discord.user("Kit")
    people["Kit"].says("join")
    settle()
    called = people["Kit"].says("queue")
    teams = [person.presses(called, "Ready") for person in people.values()][-1]

    # Teams.
    lobby = league.lobbies.get()
    blue, orange = ([seat.player.name for seat in team] for team in seats_by_team(lobby))
    assert sorted(blue + orange) == sorted(people) and len(blue) == 5
    assert f"**Blue** (50%): {', '.join(blue)}" in teams.text
    assert people["Ana"].says("teams").text == teams.text == announced()

    # A report, a dispute, a correction and its confirmation.
    winner, loser = people[orange[0]], people[blue[0]]
    wrong = winner.says("report", winner="us", score="13-2")
    assert "Orange won 13–2" in wrong.text
    assert jo.presses(wrong, "Confirm").text == "Jo is not in this lobby."
    assert "waits for an organizer" in loser.says("dispute", reason="We got 11").text
    assert "disputes it: “We got 11”" in announced()
    right = winner.says("report", winner="us", score="11-13")
    assert "corrected meanwhile" in loser.presses(wrong, "Confirm").text
    assert not league.games.exists()
    assert "**Orange** won with 13" in loser.presses(right, "Confirm").text
    assert re.search(rf"\*\*Blue\*\* lost with 11 \(chance 50%\): {blue[0]} [-+]\d", announced())
    assert [(team.rank, team.score) for team in league.games.get().teams.all()] == [(2, 11), (1, 13)]

    # The leaderboard, and an undo that only an organizer may make.
    assert set(re.findall(r"\*\*(\w+)\*\*", jo.says("leaderboard").text)[1:6]) == set(orange)
    assert "Won 1, drew 0, lost 0." in winner.says("rank").text
    assert "Only an organizer" in loser.says("undo").text
    undone = olive.says("undo")
    assert "(voided)" in announced()
    assert jo.says("leaderboard").text == "Nobody has a rated game yet."
    olive.presses(undone, "Restore")
    assert league.games.confirmed().count() == 1
