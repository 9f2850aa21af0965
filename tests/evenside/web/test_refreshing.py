"""What a live page is sent when it asks again, and what that costs when a crowd asks."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from evenside.web import refreshing
from league.models import League
from league.services.group_link import claim_name, set_group_link
from league.services.leagues import update_league
from matchmaking.courts.rounds import next_round
from matchmaking.lobbies import reports
from matchmaking.models import CourtPlan
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from matchmaking.nights.teams import reshuffle
from matchmaking.rounds.publishing import publish_round
from matchmaking.sign_ups.answers import sign_up
from matchmaking.sign_ups.plans import plan_night
from tests.support import courts, cups, nights, queues, rounds
from tests.support.leagues import ACTOR, NAMES, add_history, play, settle


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """However quick or slow this machine is, a render is fresh for its revision, and the ration lasts."""
    monkeypatch.setattr(refreshing, "REST", 0)
    monkeypatch.setattr(refreshing, "REST_SECONDS", 0)
    monkeypatch.setattr(refreshing, "FRESH_SECONDS", 600)
    monkeypatch.setattr(refreshing, "FORGET_SECONDS", 600)
    monkeypatch.setattr(refreshing, "MOST_SAVED", 600)


def use_up(league, use="routine"):
    refreshing._rations[league.pk, league.created_at, False, use]._spent_until = float("inf")


def phones(league, names):
    link, found = set_group_link(league, ACTOR), {}
    for player in league.players.filter(name__in=names):
        claim_name(link, f"secret-{player.pk}", None, player)
        found[player.name] = Client()
        found[player.name].cookies["device"] = f"secret-{player.pk}"
    return found


def at(name, *args):
    return reverse(name, args=["crew", *args])


def poll(client, path, seen="0"):
    return client.get(path, headers={"HX-Request": "true", "X-Seen-Revision": seen})


def shown(response):
    return re.search('data-revision="(.*?)"', response.text)[1]


def words(response):
    region = response.text[response.text.index('id="live"') :].partition("</main>")[0]
    return re.sub(r'value="\w{64}"|every \w+', "", region).split()


def a_night(mode, players):
    night = nights.begin(mode, NAMES[:3], sizes=(1,))
    played = nights.play_next(night)
    reshuffle(night, ACTOR)
    night.refresh_from_db()
    lobby = reshuffle(night, ACTOR)
    return [at("front"), at("night"), at("lobby", lobby.pk), at("lobby", played.pk)], NAMES[:4]


def a_draft(mode, players):
    lobby = nights.draft_next(nights.begin(mode, NAMES[:4]), ACTOR)
    return [at("night"), at("lobby", lobby.pk)], NAMES[:5]


def on_courts(mode, players):
    night = courts.club(mode, 9, courts=2, rounds=3)
    courts.play_round(night)
    next_round(night, ACTOR)
    next_round(night, ACTOR, anyway=True)
    lobby = next(iter(courts.on_court(night).values()))
    reports.report(lobby, ACTOR, lobby.seats.first().player, scores=[15, 9])
    names = [*courts.players_of(lobby), *nights.bench_of(lobby), "Ana"]
    return [at("front"), at("night"), at("big_screen"), at("court_schedule", night.pk)], names


def a_round(mode, players):
    """One of its two lobbies is listed."""
    round = rounds.draft(mode, list(players.values())[:5], team_size=1)
    publish_round(round, ACTOR)
    return [at("round", round.pk), at("round", round.pk) + "?find=bo", at("night")], NAMES[:6]


def a_list(mode, players):
    night = plan_night(mode, ACTOR, timezone.now() + timedelta(days=1), capacity=2)
    sign_up(night, ACTOR, list(players.values())[:3])
    return [at("front"), at("sign_ups", night.pk), at("table")], NAMES[1:4]


def a_cup(mode, players):
    cup = cups.start(mode, NAMES[:6], kind="groups")
    return [at("cup", cup.pk), at("cup_screen", cup.pk)], NAMES[4:7]


def a_table(mode, players):
    add_history(mode, 12)
    return [at("front"), at("table"), at("games"), at("game", mode.games.first().pk)], NAMES[::3]


@pytest.mark.parametrize("scene", [a_night, a_draft, on_courts, a_round, a_list, a_cup, a_table])
def test_everyone_gets_from_a_shared_render_just_what_their_own_would_show(
    monkeypatch, league, mode, players, scene
):
    monkeypatch.setattr("evenside.web.rounds.pages.LOBBIES_SHOWN", 1)
    update_league(league, ACTOR, is_public=True)
    paths, names = scene(mode, players)
    settle()
    for who, phone in (phones(league, names) | {"a visitor": Client()}).items():
        for path in paths:
            assert words(poll(phone, path)) == words(phone.get(path)), (who, path)


def test_further_watchers_cost_a_few_queries_and_get_forms_that_work(league, mode, players):
    lobby = reshuffle(nights.begin(mode, NAMES[:4]), ACTOR)
    watchers = phones(league, ["Ana", "Bo", "Hana"])
    watchers["Bo"].handler.enforce_csrf_checks = True
    with CaptureQueriesContext(connection) as first:
        poll(watchers["Ana"], at("night"))
    assert len(first) > 15
    with CaptureQueriesContext(connection) as later:
        assert "Who won?" not in poll(watchers["Hana"], at("night")).text
    assert len(later) == 3

    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', poll(watchers["Bo"], at("night")).text)[1]
    watchers["Bo"].post(at("give_result", lobby.pk), {"csrfmiddlewaretoken": token, "winner": 1})
    assert league.lobbies.get(pk=lobby.pk).report.reporter.name == "Bo"


def test_a_refresh_leaves_a_message_for_the_page_that_it_was_meant_for(owner_client, league):
    owner_client.post(at("delete_league"), {"name": "wrong"})
    poll(owner_client, at("table"))
    assert "type its name exactly" in owner_client.get(at("front")).text


def test_past_its_ration_a_league_keeps_own_parts_that_nothing_has_touched(league, mode, players):
    night = plan_night(mode, ACTOR, timezone.now() + timedelta(days=1))
    ana = phones(league, ["Ana"])["Ana"]
    before = shown(poll(ana, at("front")))
    use_up(league)

    sign_up(night, ACTOR, [players["Bo"]])
    play(mode, "Cy", "Di", scores=[17, 3])
    settle()
    crowded = poll(ana, at("front"), before)
    assert ">17<" in crowded.text
    assert "0 in" in crowded.text
    assert shown(crowded) == f"{League.objects.get().revision}?{before}"
    # A page that only they see waits for its turn.
    assert poll(ana, at("player", players["Ana"].pk)).status_code == 204

    tapped = ana.post(at("answer_night", night.pk), {"answer": "in"}, headers={"Referer": "/"})
    assert tapped.status_code == 302
    after_tap = shown(ana.get(at("front")))
    play(mode, "Cy", "Di")
    assert "You are in." in poll(ana, at("front"), after_tap).text

    reshuffle(nights.begin(mode, ["Ana", "Hana"]), ACTOR)
    assert "Your game" in poll(ana, at("front"), after_tap).text

    use_up(league, "wide")
    reshuffle(league.nights.live().get(), ACTOR)
    play(mode, "Cy", "Di", scores=[19, 3])
    assert ">19<" in poll(ana, at("front"), after_tap).text


def test_a_ready_check_comes_through_whatever_the_crowd(league, mode, players):
    queue, ana = queues.make_queue(mode, team_size=1), phones(league, ["Ana"])["Ana"]
    queues.join(queue, "Ana")
    waiting = poll(ana, at("own_news"))
    assert "data-alert" not in waiting.text
    use_up(league)
    queues.join(queue, "Bo")
    settle()
    assert "data-seconds-left" in poll(ana, at("own_news"), shown(waiting)).text


def test_a_ration_is_a_share_of_the_time_that_passes(monkeypatch):
    monkeypatch.undo()
    clock = {"wall": 1000.0, "thread": 0.0}
    monkeypatch.setattr(refreshing.time, "monotonic", lambda: clock["wall"])
    monkeypatch.setattr(refreshing.time, "thread_time", lambda: clock["thread"])
    ration = refreshing._Ration()
    for _ in range(10_000):
        clock["wall"] += 0.01
        if not ration.is_spent:
            with ration.spending():
                clock["thread"] += 0.01
    assert clock["thread"] == pytest.approx(100 * refreshing.RATION + refreshing.MOST_SAVED, abs=0.05)


def test_a_player_of_a_large_round_gets_their_own_lobby_and_can_ask_for_all(
    monkeypatch, league, mode, players
):
    monkeypatch.setattr("evenside.web.rounds.pages.LOBBIES_SHOWN", 1)
    publish_round(round := rounds.draft(mode, list(players.values()), team_size=1), ACTOR)
    name = league.lobbies.get(number=3).seats.first().player.name
    other = league.lobbies.get(number=4).seats.first().player.name
    phone, path = phones(league, [name])[name], at("round", round.pk)
    for query, numbers in (("", "31"), ("?all=1", "1234"), (f"?find={other}", "341")):
        assert "".join(re.findall(r'id="lobby-(\d)"', phone.get(path + query).text)) == numbers


def test_a_crowded_night_lists_its_leaders_and_the_visitor_while_it_goes_on(monkeypatch, mode):
    monkeypatch.setattr("evenside.web.nights.LIVE_ROWS_SHOWN", 2)
    night = courts.club(mode, 8, way=CourtPlan.Way.OPEN_PLAY, courts=2, team_size=2)
    for lobby in courts.on_court(night).values():
        courts.finish(lobby)
    names = [row.name for row in recap(night).table.rows]
    phone = phones(mode.league, names[-1:])[names[-1]]

    def listed(query=""):
        page = phone.get(f"/leagues/crew/nights/{night.pk}/{query}").text
        return re.findall(r'class="name"><span>(\w+)', page), "Show all 8 players" in page

    assert listed() == ([*names[:2], names[-1]], True)
    assert listed("?all=1") == (names, False)
    end_night(night, ACTOR)
    assert listed() == (names, False)


def test_threads_cannot_all_set_out_on_the_last_of_a_ration(monkeypatch):
    monkeypatch.setattr(refreshing, "MOST_SAVED", 1)
    clock = iter([0, 0.6, 0, 0.1])
    monkeypatch.setattr(refreshing.time, "thread_time", lambda: next(clock))
    ration = refreshing._Ration()
    with ration.spending():
        pass
    assert not ration.is_spent
    with ration.spending():
        assert ration.is_spent
    assert not ration.is_spent


def test_only_two_threads_spend_a_ration_at_once_however_much_is_saved():
    ration = refreshing._Ration()
    with ration.spending():
        assert not ration.is_spent
        with pytest.raises(LookupError), ration.spending():
            assert ration.is_spent
            raise LookupError
        assert not ration.is_spent
