from datetime import timedelta

from playwright.sync_api import expect

from league.models import Role
from league.services.leagues import create_mode, update_league
from league.services.players import update_player
from matchmaking.nights.services import end_night
from ratings.queries.table_rules import rules_of
from ratings.services.table_rules import set_table_rules
from tests.support.leagues import ACTOR, NAMES, START, add_history, add_member, play, settle
from tests.support.nights import begin

URL = "/leagues/crew/"


def shown(client, query=""):
    return {row.name: row for row in client.get(f"{URL}table/{query}").context["page"].rows}


def test_only_ratings_hide_the_inactive_and_nobody_is_inactive_before_playing(
    owner_client, league, mode, players
):
    play(mode, "Old", "Ana", played_at=START - timedelta(days=100))
    add_history(league, 60, names=NAMES[:6])
    play(mode, "New", "Ana", played_at=START + timedelta(days=5))
    settle()
    rows, everyone = shown(owner_client, "?rank_by=rating"), shown(owner_client, "?rank_by=rating&everyone=1")
    assert everyone.keys() - rows.keys() == {"Old"} and "Old" in shown(owner_client)
    assert [name for name, row in rows.items() if row.provisional] == ["New"]
    page = owner_client.get(f"{URL}table/?rank_by=rating").text
    assert "Show 1 inactive player<" in page and "2 have not played yet" in page


def test_the_rules_form_keeps_what_it_does_not_change(owner_client, mode):
    chosen = {
        "tie_breaks": ["won", "scored", "rating", "difference"],
        "place_points": [5, 1.5],
        "min_games": 4,
    }
    set_table_rules(mode, ACTOR, **chosen)
    form = owner_client.get(f"{URL}settings/table/").context["form"]
    typed = {field.name: field.value() or "" for field in form} | {"win_points": "2"}
    assert owner_client.post(f"{URL}settings/table/", typed).status_code == 302
    assert vars(rules_of(mode)).items() >= (chosen | {"win_points": 2, "counts_unrated": True}).items()
    refused = owner_client.post(f"{URL}settings/table/", typed | {"place_points": "5 three"})
    assert "Give numbers with commas" in refused.text


def test_a_league_of_titles_opens_on_all_of_them(owner_client, league, mode):
    update_league(league, ACTOR, has_titles=True)
    play(mode, "Ana", "Bo")
    play(create_mode(league, ACTOR, "Azul"), "Cy", "Bo")
    assert [sorted(shown(owner_client, query)) for query in ("", "?mode=main")] == [
        ["Ana", "Bo", "Cy"],
        ["Ana", "Bo"],
    ]
    assert [
        len(owner_client.get(f"{URL}games/{query}").context["games"]) for query in ("", "?mode=azul")
    ] == [2, 1]


def test_a_season_from_its_start_to_its_champion_on_a_phone(phone_of, owner, mode, players):
    organizer = phone_of(owner, "table/")
    organizer.on("dialog", lambda dialog: dialog.accept())
    organizer.get_by_role("link", name="Start a season").click()
    organizer.get_by_role("button", name="Save").click()
    night = begin(mode, NAMES[:4])
    play(mode, "Ana", "Bo", "Cy", "Di")
    end_night(night, ACTOR)

    update_player(players["Bo"], ACTOR, user=add_member(mode.league, "bo", Role.PLAYER))
    bo = phone_of(players["Bo"].user)
    bo.get_by_role("button", name="Cy").click()
    expect(bo.locator("#best-player .winner")).to_have_text("Cy")
    organizer.get_by_role("button", name="End it today").click()
    expect(organizer.get_by_text("Working out the honours")).to_be_visible()
    settle()
    expect(organizer.locator(".roll")).to_contain_text("Players' player")
    expect(bo.locator(".roll .winner")).to_have_text("Ana")
    bo.get_by_role("link", name="Table", exact=True).click()
    bo.locator(".standings").get_by_role("link", name="Ana").click()
    expect(bo.locator("#honours")).to_contain_text("Champion Season 1")


def test_a_live_page_is_sent_again_only_after_a_change(monkeypatch, owner_client, league, mode):
    monkeypatch.setattr("evenside.web.refreshing.REST", 0)
    monkeypatch.setattr("evenside.web.refreshing.REST_SECONDS", 0)
    seen = {"X-Seen-Revision": str(owner_client.get(URL).context["league"].revision)}
    assert owner_client.get(URL, headers=seen).status_code == 204
    play(mode, "Ana", "Bo")
    assert "Updating ratings" in owner_client.get(URL, headers=seen).text
    settle()
    assert "Updating ratings" not in owner_client.get(URL, headers=seen).text


def test_partners_and_rivals_count_the_games(owner_client, mode, players):
    for ranks in ([1, 2], [1, 2], [2, 1], [1, 1]):
        play(mode, "Ana Bo", "Cy", ranks=ranks)
    settle()
    page = owner_client.get(f"{URL}players/{players['Ana'].pk}/").context
    record = [
        (other.name, other.wins, other.draws, other.losses) for other in page["partners"] + page["rivals"]
    ]
    assert record == [("Bo", 2, 1, 1), ("Cy", 2, 1, 1)]


def test_nobody_is_a_tough_rival_without_a_win_nor_a_best_partner(owner_client, mode, players):
    for _ in range(3):
        play(mode, "Ana Bo", "Cy Di", ranks=[1, 2])
    settle()
    won, lost = (owner_client.get(f"{URL}players/{players[name].pk}/") for name in ("Ana", "Cy"))
    assert [[each.name for each in won.context[kind]] for kind in ("partners", "rivals")] == [["Bo"], []]
    assert [[each.name for each in lost.context[kind]] for kind in ("partners", "rivals")] == [
        [],
        ["Ana", "Bo"],
    ]
    assert "and a loss among them" in won.text
