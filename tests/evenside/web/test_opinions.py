import re

from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from evenside.web.browsers import COOKIE
from league.models import Role, User
from league.services.devices import add_account, issue_own_link
from league.services.players import create_player, update_player
from matchmaking.nights.teams import reshuffle
from ratings.models import Opinion
from ratings.services.opinions import give_opinion
from tests.support.browser import Taps, fits_the_screen
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, NAMES, add_history, add_member
from tests.support.nights import begin
from tests.support.opinions import as_player, means, opine

PAGE = "/leagues/crew/opinions/"


def ticks(response):
    return {
        int(pk): int(tier)
        for pk, tier in re.findall(r'name="tier-(\d+)" value="(\d)" checked', response.text)
    }


def send(client, tiers, **more):
    return client.post(PAGE, {f"tier-{pk}": tier for pk, tier in tiers.items()} | more, follow=True)


def test_twenty_names_take_a_tap_each_on_a_small_phone(phone_of, league, mode):
    players = [create_player(league, ACTOR, f"Player {number:02}") for number in range(21)]
    user = add_member(league, "ana", Role.PLAYER)
    update_player(players[20], ACTOR, user=user)
    opine(mode, ["Player 00", "Player 01"], [each.name for each in players])
    page, taps = phone_of(user), Taps()
    page.set_viewport_size({"width": 320, "height": 640})
    taps.on(page.get_by_role("link", name="Sort the players"))
    expect(page.locator(".picks fieldset")).to_have_count(20)
    assert fits_the_screen(page)
    for number, player in enumerate(players[:20]):
        tier = ("First", "Early", "Middle", "Late", "Last")[number // 4]
        taps.on(page.get_by_role("group", name=player.name).get_by_label(tier))
    taps.on(page.get_by_role("button", name="Save"))
    expect(page.get_by_text("Saved: you placed 20 players. Thank you.")).to_be_visible()
    expect(page.locator("#opinion-asked")).to_have_count(0)
    ratings = means(mode)
    assert taps.count == 22
    assert ratings["Player 03"] > ratings["Player 10"] > ratings["Player 19"]


def test_only_the_account_that_gave_an_opinion_is_shown_it(league, players, owner, owner_client):
    ana, given = client_of(league, players["Ana"]), {players["Bo"].pk: 4, players["Cy"].pk: 0}
    assert "once 2 more people have" in send(ana, given | {players["Ana"].pk: 0}).text
    assert ticks(ana.get(PAGE)) == given
    assert "no-store" in ana.get(PAGE)["Cache-Control"]
    update_player(players["Ana"], ACTOR, user=owner)
    as_ana = owner_client.get(PAGE)
    assert (ticks(as_ana), "given an opinion already" in as_ana.text) == ({}, True)


def test_a_phone_that_an_organizer_lets_in_as_a_player_is_not_shown_it(league, mode, players):
    phones = Client(), Client()
    for phone in phones:
        phone.post(reverse("link", args=[issue_own_link(players["Ana"], ACTOR)]))
    given = {players["Bo"].pk: 1, players["Cy"].pk: 3}
    send(phones[0], given)
    assert [ticks(phone.get(PAGE)) for phone in phones] == [given, {}]
    assert "given an opinion already" in phones[1].get(PAGE).text


def test_an_opinion_follows_its_phone_into_an_account(league, mode, players):
    phone, given = Client(), {players["Bo"].pk: 1, players["Cy"].pk: 3}
    phone.post(reverse("link", args=[issue_own_link(players["Ana"], ACTOR)]))
    send(phone, given)
    add_account(league, phone.cookies[COOKIE].value, User(username="ana"))
    phone.force_login(User.objects.get(username="ana"))
    assert ticks(phone.get(PAGE)) == given


def test_asking_for_the_rest_of_a_large_league_keeps_the_ticks(league, mode, owner_client):
    players = [create_player(league, ACTOR, f"Player {number}") for number in range(42)]
    assert 'name="more"' in owner_client.get(PAGE).text
    assert send(owner_client, {}, more="").text.count("<legend>") == 42
    given = {players[-1].pk: 0, players[-2].pk: 4}
    rest = send(owner_client, given, more="")
    assert (ticks(rest), rest.text.count("<legend>"), 'name="more"' in rest.text) == (given, 42, False)


def test_an_organizers_is_secret_unless_they_choose_and_a_refusal_keeps_the_ticks(
    mode, players, owner_client
):
    refused = send(owner_client, {players["Bo"].pk: 2, players["Cy"].pk: 2})
    assert "at least one player above another" in refused.text
    assert ticks(refused) == {players["Bo"].pk: 2, players["Cy"].pk: 2}
    given = {players["Bo"].pk: 0, players["Cy"].pk: 4}
    send(owner_client, given)
    assert set(means(mode).values()) == {1500}
    send(owner_client, given, at_once="yes")
    assert (list(means(mode))[::7], Opinion.objects.count()) == (["Bo", "Cy"], 1)


def test_a_player_may_pass_or_withdraw_but_not_clear_or_count_at_once(league, mode, players):
    ana, change = client_of(league, players["Ana"]), f"{PAGE}change/"
    assert "Who would you pick first?" in ana.get("/leagues/crew/").text
    ana.post(change, {"pass": ""})
    assert "Who would you pick first?" not in ana.get("/leagues/crew/").text
    assert "Only an organizer" in send(ana, {players["Bo"].pk: 0, players["Cy"].pk: 4}, at_once="yes").text
    for name in NAMES[:2]:
        give_opinion(mode, as_player(players[name]), [[players["Di"]], [players["Eli"]]])
    ana.post(change, {"clear": ""})
    ana.post(change, {"withdraw": ""})
    assert [len(opinion.placed) for opinion in Opinion.objects.all()] == [0, 2]


def test_a_lobby_gives_its_favourites_range_and_its_card_names_the_unknown(league, mode, owner_client):
    add_history(mode, 100)
    night = begin(mode, ["Ana", "Bo", "Hana", "Newt"])
    ana = client_of(league, league.players.get(name="Ana"))
    lobby, favourites = reshuffle(night, ACTOR), set()
    for chances in ([0.3, 0.7], [0.7, 0.3]):
        doubt = lobby.doubt | {"range": [chances[0] - 0.2, chances[0] + 0.1]}
        league.lobbies.filter(pk=lobby.pk).update(chances=chances, doubt=doubt)
        text = owner_client.get(f"/leagues/crew/lobbies/{lobby.pk}/").text
        favourites.add(re.search(r"real chance that (.*?) would win is probably (.*?)%", text).groups())
    assert favourites == {(mode.team_name(1, 2), "50 to 80"), (mode.team_name(2, 2), "60 to 90")}
    assert "These odds are rough: the ratings hardly know Newt." in ana.get("/leagues/crew/").text


def test_a_refused_form_that_holds_an_order_is_not_kept_by_the_browser(league, players):
    ana, given = client_of(league, players["Ana"]), {players["Bo"].pk: 0, players["Cy"].pk: 4}
    refused = send(ana, given, at_once="yes")
    assert (ticks(refused), "no-store" in refused.get("Cache-Control", "")) == (given, True)
    assert "no-store" not in send(ana, dict.fromkeys(given, 2)).get("Cache-Control", "")
