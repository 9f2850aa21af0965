import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from evenside.web.settings.recipe_form import RecipeForm
from league.models import Role
from league.services.games import edit_game
from league.services.leagues import update_mode
from matchmaking.wishes.services import set_rules
from ratings.models import PendingChange
from ratings.sbipr.presets import PRESETS
from ratings.sbipr.recipe import parse_recipe
from ratings.services.configuration import track_system
from ratings.systems.registry import SYSTEMS
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, add_history, add_member, play, result, settle
from tests.support.stats import add_shooter_history, play_with_stats

CREW = "/leagues/crew/"


def as_shown(form):
    """What a browser would send if nothing were touched."""
    return {field.name: "" if field.value() is None else field.value() for field in form}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_recipe_survives_its_form(preset):
    form = RecipeForm(as_shown(RecipeForm(None, PRESETS[preset])), PRESETS[preset])
    assert form.is_valid()
    assert parse_recipe(form.recipe()) == parse_recipe(PRESETS[preset])


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"sbipr"}))
def test_saving_constants_untouched_replays_nothing(owner_client, mode, system):
    track_system(mode, ACTOR, system)
    settle()
    path = f"{CREW}settings/ratings/{system}/"
    assert owner_client.post(path, as_shown(owner_client.get(path).context["form"])).status_code == 302
    assert not PendingChange.objects.exists()


def test_constants_presets_and_their_bounds(owner_client, mode):
    assert (
        "less than or equal to 200"
        in owner_client.post(f"{CREW}settings/ratings/elo/", {"start": 0, "k": 999}).text
    )
    owner_client.post(f"{CREW}settings/ratings/elo/", {"start": 1000, "k": 16})
    owner_client.post(f"{CREW}settings/ratings/bayes/", {"preset": "published"})
    settings = dict(mode.ladders.values_list("system", "settings"))
    assert (settings["elo"], settings["bayes"]["published"]) == ({"start": 1000, "k": 16}, True)
    assert owner_client.get(f"{CREW}settings/ratings/best/").status_code == 404


def test_the_settings_page_shows_a_switch_under_way(owner_client, mode):
    data = {"official_system": "elo", "tracked": ["bayes"], "provisional_games": 4, "inactive_days": 30}
    page = owner_client.post(f"{CREW}settings/ratings/", data, follow=True)
    assert "takes over when ready" in page.text
    assert 'aria-label="Updating Bayesian skill"' in page.text
    settle()
    assert "takes over when ready" not in owner_client.get(f"{CREW}settings/ratings/").text


@pytest.mark.parametrize(("typed", "message"), [("gaols", "not among the recipe"), ("goals /", "not a sum")])
def test_a_mistyped_recipe_keeps_what_was_typed(owner_client, mode, typed, message):
    data = {"stats": "goals", "part-0-name": "attack", "part-0-0-name": "", "part-0-0-sum": typed}
    page = owner_client.post(f"{CREW}settings/ratings/sbipr/", data)
    assert message in page.text
    assert f'value="{typed}"' in page.text
    assert mode.ladders.count() == 1


def test_counting_something_adds_no_ranking(owner_client, mode):
    def counted(**posted):
        page = owner_client.post(f"{CREW}settings/stats/", posted, follow=True)
        mode.refresh_from_db()
        return " ".join(mode.stat_names), page.text

    for name in ("kills", "Deaths", "damage", "rounds", "Own goals", "KILLS"):
        names, page = counted(name=name)
    assert names == "kills deaths damage rounds own_goals"
    assert "Grades are off" in page and "Adds up" not in page
    assert "cannot be the name of a stat" in counted(name="score")[1]
    for _ in range(2):
        assert counted(move="damage", before="deaths")[0] == "kills damage deaths rounds own_goals"
    for _ in range(2):
        assert counted(remove="rounds")[0] == "kills damage deaths own_goals"
    play_with_stats(mode, {"Ana": {"kills": 1}, "Bo": {}})
    names, page = counted(remove="kills")
    assert names.startswith("kills") and "so it stays" in page
    assert mode.ladders.count() == 1


def test_an_organizer_switches_grades_on_and_off(owner_client, mode):
    play_with_stats(mode, {"Ana": {"goals": 1}, "Bo": {}})
    path = f"{CREW}settings/ratings/sbipr/"
    assert "Switch grades on" in owner_client.get(path).text
    assert "Switch grades off" in owner_client.post(path, {"grades": "on"}, follow=True).text
    mode.refresh_from_db()
    assert (mode.stat_names, mode.ladders.get(system="sbipr").settings) == (
        ["goals"],
        {"recipe": PRESETS["football"]},
    )
    owner_client.post(path, {"grades": "off"})
    assert mode.ladders.count() == 1


def test_a_player_may_look_but_not_switch(client, league, mode):
    add_history(mode, 6)
    client.force_login(add_member(league, "pat", Role.PLAYER))
    assert "Replaying your games" in client.get(f"{CREW}compare/").text
    settle()
    page = client.get(f"{CREW}compare/").text
    assert "Too few games to tell" in page
    assert "Use Elo" not in page
    for path in (
        "compare/switch/",
        "settings/stats/",
        "settings/ratings/elo/",
        "settings/ratings/recompute/",
    ):
        assert client.post(CREW + path, {"system": "elo"}).status_code == 403


def test_the_players_page(owner_client, mode, players):
    set_rules(mode, ACTOR, ease_newcomers=True)
    track_system(mode, ACTOR, "sbipr")
    play_with_stats(mode, {"Ana": {"kills": 9, "deaths": 3}, "Bo": {"kills": 3, "deaths": 9}})
    play_with_stats(mode, {"Ana": {"deaths": 30, "rounds": 20}, "Bo": {}})
    play(mode, "Bo", "Cy")
    settle()
    page = owner_client.get(f"{CREW}players/{players['Ana'].pk}/").text
    for words in ("More deaths (30) than rounds (20)", "Used: wins, kills, deaths.", "Since their last game"):
        assert words in page
    assert "fades over their next 8 games" in page
    assert "count as 1000" in owner_client.get(f"{CREW}players/{players['Di'].pk}/").text


def test_the_stats_pages_and_the_admin_do_not_grow_with_the_data(owner_client, mode):
    assert "has no grades" in owner_client.get(f"{CREW}stats/").text
    paths = [f"{CREW}stats/", f"{CREW}compare/", "/admin/ratings/rating/", "/admin/ratings/ladder/"]

    def queries(prefix, headcount):
        add_shooter_history(mode, 6, [f"{prefix}{number}" for number in range(headcount)])
        for path in paths:
            owner_client.get(path)
        settle()
        with CaptureQueriesContext(connection) as captured:
            assert {owner_client.get(path).status_code for path in paths} == {200}
        return len(captured)

    assert queries("a", 4) == queries("b", 12)
    assert (
        "more deaths" in owner_client.get(f"{CREW}stats/newcomer/?games=1&stat_deaths=9&stat_rounds=2").text
    )


def test_grades_are_offered_only_where_they_are_on(owner_client, mode):
    update_mode(mode, ACTOR, stat_names=["goals"])
    assert ">Grades<" not in owner_client.get(CREW).text
    add_shooter_history(mode, 2, ["Ana", "Bo", "Cy", "Di"])
    assert ">Grades<" in owner_client.get(CREW).text


def test_an_organizer_compares_switches_and_adds_stats(owner_page, live_server, mode):
    page, crew = owner_page, live_server.url + CREW
    add_history(mode, 20)
    page.goto(f"{crew}compare/")
    expect(page.locator(".chart .chart-stroke").first).to_be_attached()
    assert fits_the_screen(page)
    page.get_by_role("button", name="Use Elo").click()
    expect(page.get_by_role("row", name="Elo").first).to_contain_text("in use")

    page.get_by_role("link", name="Rating settings").click()
    page.get_by_role("link", name="Grades A grade from").click()
    page.get_by_label("Stats that you record").fill("Tries, Knock ons")
    page.get_by_text("Add a part").click()
    part = page.get_by_role("group", name="Part 2")
    part.get_by_label("Part", exact=True).fill("Attack")
    part.get_by_label("Adds up").fill("tries - 0.5 knock ons")
    assert fits_the_screen(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Adds up").nth(2)).to_have_value("tries - 0.5 knock_ons")
    page.get_by_role("link", name="See the grades").click()
    expect(page.get_by_text("No game has stats yet")).to_be_visible()
    mode.refresh_from_db()
    assert mode.stat_names == ["tries", "knock_ons"]

    page.goto(f"{crew}games/{mode.games.first().pk}/")
    expect(page.get_by_text("had been given")).to_be_visible()


def test_an_edited_game_does_not_explain_the_changes_of_its_old_result(owner_client, mode):
    earlier, game = play(mode, "Ana", "Cy"), play(mode, "Ana", "Bo")
    settle()

    def is_explained(which):
        return "Why ratings moved" in owner_client.get(f"/leagues/crew/games/{which.pk}/").text

    assert is_explained(game)
    edit_game(game, ACTOR, result("Bo", "Ana"))
    assert (is_explained(earlier), is_explained(game)) == (True, False)
    settle()
    assert is_explained(game)
