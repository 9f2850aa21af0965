import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenside.discord.commands import COMMANDS
from evenside.discord.lookups import read_ranks, read_scores
from evenside.presenters.discord.messages import Message
from league.errors import Refusal
from league.results import GameResult, TeamResult
from league.services.games import record_game
from league.services.leagues import create_league, update_mode
from league.services.players import create_player
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.lobbies.results import record_result
from matchmaking.nights.queries import lobbies_of
from matchmaking.nights.recaps import recap
from matchmaking.nights.teams import reshuffle
from matchmaking.queues.services import create_queue
from matchmaking.rounds.publishing import publish_round
from tests.evenside.discord.support import Reply, check_limits
from tests.support.leagues import ACTOR, play, settle
from tests.support.lobbies import create_lobby
from tests.support.nights import begin, bench_of
from tests.support.rounds import draft


@pytest.fixture
def four(guild, league):
    members = {name: guild.user(name) for name in ("Ana", "Bo", "Cy", "Di")}
    for name, member in members.items():
        create_player(league, ACTOR, name, discord_id=member.id)
    return members


def test_hostile_names_ping_nobody_and_format_nothing(guild, mode, channel):
    create_queue(mode, ACTOR, "@here", team_size=2, ready_seconds=0)
    members = [guild.user(name) for name in ("@everyone", "**x**", "<@&1> `y`", "[a](https://b.c)")]
    replies = [member.says("join") for member in members] + [members[0].says("queue")]
    settle()
    replies += [members[0].says("teams"), members[1].says("report", winner="draw")]
    replies += [members[2].says("dispute", reason="@everyone\n# **x**")]
    replies += [member.says("confirm") for member in members]
    settle()
    replies += [
        members[0].says("leaderboard"),
        members[1].says("rank"),
        members[0].says("rank", player="**x**!"),
    ]
    text = "\n".join([reply.text for reply in replies] + channel.posts)
    assert r"\*\*x\*\*" in text and "@\u200beveryone" in text
    assert not re.search(r"@everyone|@here|\*\*x|<@&|https://|`y`|\n# ", text)
    assert not any(reply.data["allowed_mentions"]["users"] for reply in replies)


def test_long_lists_are_paged_and_lose_nobody(guild, mode, channel):
    names = [f"{'*😀' * 38}n{number:03}" for number in range(60)]
    teams = TeamResult(tuple(names[:30]), 1), TeamResult(tuple(names[30:]), 2)
    record_game(mode, ACTOR, GameResult(teams), create_players=True)
    settle()
    reader = guild.user("Reader")
    pages = [reader.says("leaderboard")]
    while any(label.startswith("Next") for label in pages[-1].buttons):
        pages.append(reader.presses(pages[-1], "Next"))
    assert len(pages) > 2 and {page.type for page in pages[1:]} == {7}
    assert reader.presses(pages[1], "Previous").text == pages[0].text
    for texts in ([page.text for page in pages], channel.posts):
        assert sorted(re.findall(r"n\d{3}", "".join(texts))) == [name[-4:] for name in names]


@given(
    st.lists(
        st.builds(lambda unit, times: unit * times, st.sampled_from("a😀"), st.integers(1, 2500)), min_size=1
    )
)
def test_any_message_keeps_the_limits(lines):
    message = Message(lines)
    posts = [check_limits(post)["content"] for post in message.as_posts()]
    assert len("\n".join(posts).split("\n")) == len(lines)
    assert ("does not fit" in check_limits(message.as_reply())["content"]) == (len(posts) > 1)


def test_a_party_joins_and_one_leaves(four, mode):
    queue = create_queue(mode, ACTOR, "Twos", team_size=2)
    create_queue(mode, ACTOR, "Ones", team_size=1)
    assert four["Ana"].says("join").text == "Name a queue: Ones or Twos."
    assert four["Ana"].types("join", "queue", "tw") == ["Twos"]
    assert (
        "**Ana** and **Bo** joined"
        in four["Ana"].says("join", queue="twos", party=f"<@{four['Bo'].id}>").text
    )
    four["Ana"].says("leave")
    assert queue.tickets.get(ended_at=None).player.name == "Bo"
    assert four["Ana"].says("leave").text == "You were not waiting."


def test_declining_keeps_the_others_in_line(four, mode):
    queue = create_queue(mode, ACTOR, "Ones", team_size=1)
    four["Ana"].says("join")
    four["Bo"].says("join")
    settle()
    four["Bo"].presses(four["Ana"].says("ready"), "Can't")
    assert queue.tickets.get(ended_at=None).player.name == "Ana"


def test_captains_pick(four, league, mode):
    create_queue(mode, ACTOR, "Twos", team_size=2, ready_seconds=0, teams_by="draft")
    for member in four.values():
        member.says("join")
    settle()
    lobby, card = league.lobbies.get(), four["Ana"].says("teams")
    turn, teams = lobby.draft.team_to_pick, seats_by_team(lobby)
    captain, other = (four[teams[team][0].player.name] for team in (turn - 1, 2 - turn))
    free = next(iter(card.buttons))
    assert "whose turn it is" in other.presses(card, free).text
    assert "Blue won" in captain.presses(card, free).buttons


def test_a_rounds_lobby_goes_by_its_number_in_the_round(four, league, mode):
    for _ in range(3):
        record_result(create_lobby(mode, ACTOR, list(four)), ACTOR, ranks=[1, 2])
    publish_round(draft(mode, list(league.players.filter(name__in=four)), team_size=1), ACTOR)
    lobby = mode.lobbies.get(number=2)
    member = four[lobby.seats.first().player.name]
    assert member.says("teams").text.startswith("**Lobby 2**")
    assert member.says("report", winner="us", lobby=2).text.startswith("Lobby 2:")
    assert league.events.get(action="report.made").wording == "reported lobby 2"
    assert mode.lobbies.get(status="reported") == lobby


def test_a_players_teams_are_only_a_suggestion(four, league):
    replies = [four["Ana"].says("teams", players=names) for names in ("Ana, Bo, Cy, Di", "Ana, Boo")]
    assert [(each.text[:15], each.is_private) for each in replies] == [
        ("-# A suggestion", False),
        ("There is no pla", True),
    ]
    assert not league.lobbies.exists()


def test_teams_take_the_modes_size_and_names(four, organizer, mode):
    update_mode(mode, ACTOR, team_size=1, venue="court", team_names=["@here **", "Бибы" * 5])
    night = begin(mode, [*four, "Eli"])
    suggestion, card = (each.says("teams", players="Ana, Bo, Cy").text for each in (four["Ana"], organizer))
    lobby = lobbies_of(night).get()
    assert "Sitting out: " in suggestion and f"`/report lobby:{lobby.pk}`" in card
    assert len(bench_of(lobby)) == 3 and bench_of(lobby) > {"Di", "Eli"}
    assert all(len(each) <= 100 for each in organizer.says("teams", lobby=lobby.pk).buttons.values())
    assert "**@\u200bhere \\*\\*** won" in organizer.says("report", winner="@HERE **").text


def test_teams_of_a_pasted_list(four, organizer, mode):
    reply = organizer.says(
        "teams", players=f"Thursday 7pm 1. Ana (GK) 2. <@{four['Bo'].id}> 3. Reserves 1. Cy"
    )
    assert {seat.player.name for seat in mode.lobbies.get().seats.all()} == {"Ana", "Bo"}
    assert "Left out as reserves: Cy." in reply.text


def test_an_organizers_teams_are_the_nights_next(four, organizer, mode):
    night = begin(mode, ["Ana", "Bo", "Cy", "Eli"])
    replaced = reshuffle(night, ACTOR)
    organizer.says("teams", players="Ana, Bo, Cy, Di")
    settle()
    lobby = lobbies_of(night).get(status="open")
    assert lobby != replaced and bench_of(lobby) == {"Eli"}
    organizer.says("report", winner="Blue")
    assert [game.pk for game in recap(night).games] == [mode.games.get().pk]
    assert {row.name: row.sat_out for row in recap(night).table.rows}["Eli"] == 1
    assert "Eli" not in bench_of(reshuffle(begin(mode, [*four, "Eli"], sizes=(1,)), ACTOR))


@pytest.mark.parametrize("here", [[], ["Ana", "Bo"], ["Ana", "Bo", "Cy", "Di"]])
def test_teams_of_other_players_leave_the_night_alone(four, organizer, mode, here):
    if here:
        reshuffle(begin(mode, ["Ana", "Bo"]), ACTOR)
        begin(mode, here)
    organizer.says("teams", players="Cy, Di")
    settle()
    assert mode.lobbies.first().night is None
    assert mode.lobbies.filter(status="open").count() == 1 + mode.nights.count() == 1 + bool(here)


def test_an_organizer_settles_a_dispute(four, organizer, mode):
    lobby = create_lobby(mode, ACTOR, ["Ana", "Bo"])
    four["Ana"].says("report", winner="us")
    assert "disputes it" in four["Bo"].says("report", winner="us").text
    organizer.says("confirm")
    assert mode.games.get().teams.get(rank=1).players.get().name == "Ana"
    assert "settled" in four["Bo"].says("dispute", lobby=lobby.pk).text


def test_an_organizer_records_a_lobby_directly(four, organizer, mode):
    create_lobby(mode, ACTOR, ["Ana", "Bo"])
    organizer.presses(organizer.says("teams"), "Orange won")
    assert [team.rank for team in mode.games.get().teams.all()] == [2, 1]


def test_another_leagues_things_are_out_of_reach(organizer):
    other = create_league(ACTOR, "Other").modes.get()
    game, lobby = play(other, "Xi", "Yu"), create_lobby(other, ACTOR, ["Xi", "Yu"])
    queue = create_queue(other, ACTOR, "Theirs")
    for reply in (
        organizer.says("undo", game=game.pk),
        organizer.says("teams", lobby=lobby.pk),
        organizer.says("report", winner="Blue", lobby=lobby.pk),
        organizer.says("join", queue_id=queue.pk),
    ):
        assert reply.text.startswith("Crew has no ")
    assert organizer.types("rank", "player", "") == ["Otto"]


@pytest.mark.parametrize(
    "value", [None, "", -1, 2**53, "²", "x" * 6000, "<@1>", "us"], ids=lambda value: repr(value)[:9]
)
def test_no_option_breaks_a_command(guild, organizer, four, mode, value, caplog):
    create_lobby(mode, ACTOR, ["Otto", "Ana"])
    for command in COMMANDS.values():
        usual = {option.name: "us" for option in command.options if option.required}
        for option in command.options if value is not None else [None]:
            options = usual | {option.name: value} if option else {}
            assert Reply(guild.post(organizer.command(command.name, **options)).json()).type == 4
    settle()
    assert not caplog.records


@pytest.mark.parametrize(
    ("winner", "score", "teams", "high_wins", "ranks", "scores"),
    [
        ("them", "13-7", 2, True, [1, 2], [13, 7]),
        ("US", "13 : 7", 2, True, [2, 1], [7, 13]),
        ("blue", "-3 - -5", 2, False, [1, 2], [-5, -3]),
        ("draw", "1.5–1.5", 2, True, [1, 1], [1.5, 1.5]),
        ("Green", "", 3, True, [2, 2, 1], []),
        ("green, us", "1, 9 4", 3, True, [3, 2, 1], [1, 4, 9]),
    ],
)
def test_reading_a_result(winner, score, teams, high_wins, ranks, scores):
    assert read_ranks(["Blue", "Orange", "Green"][:teams], winner, own_team=2) == ranks
    assert read_scores(score, ranks, high_score_wins=high_wins) == scores


@pytest.mark.parametrize("score", ["13", "1-2-3", "a-b", "1-x-2", "nan 1"])
def test_an_unreadable_score_is_refused(score):
    with pytest.raises(Refusal):
        read_scores(score, [1, 2], high_score_wins=True)
