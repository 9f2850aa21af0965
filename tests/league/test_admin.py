import pytest

from league.models import Event, Game, Player
from league.queries.games import result_of
from league.queries.leagues import find_mode
from league.services.leagues import create_league
from league.services.players import create_player
from ratings.queries.leaderboard import leaderboard
from tests.support.leagues import ACTOR, START, play, settle

GAMES = "/admin/league/game/"


def game_data(mode, *teams, **fields):
    data = {"mode": mode.pk, "rated": "on", "teams-TOTAL_FORMS": len(teams), "teams-INITIAL_FORMS": 0}
    for index, (players, rest) in enumerate(teams):
        data[f"teams-{index}-players"] = [player.pk for player in players]
        data |= {f"teams-{index}-{name}": value for name, value in rest.items()}
    return data | fields


def test_a_whole_game_on_one_form_once_however_often_it_is_sent(owner_client, mode, players):
    ana, bo, cy = (players[name] for name in ("Ana", "Bo", "Cy"))
    teams = ([ana, bo], {"score": 7, "stats": "ana: kills=12, deaths=7"}), ([cy], {"score": 10})
    for _ in range(2):
        response = owner_client.post(
            GAMES + "add/", game_data(mode, *teams, submission="x", played_on="2025-03-01")
        )
        assert response.status_code == 302
    stored = result_of(Game.objects.get())
    assert [(team.rank, team.score) for team in stored.teams] == [(2, 7), (1, 10)]
    assert stored.teams[0].stats == ({"kills": 12, "deaths": 7}, {})
    assert Event.objects.get(action="game.recorded").actor == "olive"
    settle()
    assert leaderboard(mode).rows[0].name == "Cy"


def test_the_form_shows_the_services_refusal(owner_client, mode, players):
    teams = ([players["Ana"]], {"rank": 1}), ([players["Ana"]], {"rank": 2})
    assert "Ana is on both sides" in owner_client.post(GAMES + "add/", game_data(mode, *teams)).text
    assert not Game.objects.exists()


def test_another_leagues_mode_and_players_are_refused(owner_client, mode, players):
    other = create_league(ACTOR, "Other")
    ours, theirs = ([players["Ana"]], {"rank": 1}), ([create_player(other, ACTOR, "Zed")], {"rank": 2})
    for data in (
        game_data(mode, ours, theirs),
        game_data(find_mode(other), ours, ([players["Bo"]], {"rank": 2})),
    ):
        assert "Select a valid choice" in owner_client.post(GAMES + "add/", data).text
    assert not Game.objects.exists()


@pytest.mark.parametrize(("score", "ranks", "edits"), [(10, [1, 2], 0), (3, [2, 1], 1)])
def test_editing_keeps_the_exact_time_and_follows_the_scores(
    owner_client, mode, players, score, ranks, edits
):
    played_at = START.replace(second=42)
    game = play(mode, "Bo Ana", "Cy", scores=[10, 7], played_at=played_at)
    first, second = game.teams.all()
    shown = owner_client.get(f"{GAMES}{game.pk}/change/").context["inline_admin_formsets"][0].formset
    assert [form["rank"].value() for form in shown] == [None, None]
    teams = (
        ([players["Ana"], players["Bo"]], {"id": first.pk, "score": score}),
        ([players["Cy"]], {"id": second.pk, "score": 7}),
    )
    data = game_data(mode, *teams, played_on="2025-01-01", played_time="19:00", seen_version=1)
    assert (
        owner_client.post(f"{GAMES}{game.pk}/change/", data | {"teams-INITIAL_FORMS": 2}).status_code == 302
    )
    game.refresh_from_db()
    assert (game.played_at, [team.rank for team in game.teams.all()]) == (played_at, ranks)
    assert Event.objects.filter(action="game.edited").count() == edits


def test_actions_void_restore_and_recompute(owner_client, mode):
    game = play(mode, "Ana", "Bo")
    for action, games in (("void", 0), ("restore", 1), ("recompute", 1)):
        owner_client.post(GAMES, {"action": action, "_selected_action": [game.pk]})
        assert not leaderboard(mode).up_to_date
        settle()
        assert leaderboard(mode).rows[0].games == games
    assert owner_client.post(f"{GAMES}{game.pk}/delete/", {"post": "yes"}).status_code == 403


def test_search_finds_games_by_player(owner_client, mode):
    wanted = play(mode, "Søren", "Bo")
    play(mode, "Cy", "Di")
    assert list(owner_client.get(GAMES, {"q": "SØR"}).context["cl"].result_list) == [wanted]


def test_players_are_written_through_the_services(owner_client, league, players):
    url = "/admin/league/player/"
    assert (
        "already a player called Ana"
        in owner_client.post(url + "add/", {"league": league.pk, "name": " ANA"}).text
    )
    owner_client.post(f"{url}{players['Bo'].pk}/change/", {"name": "Bob"})
    assert league.players.get(key="bob") == players["Bo"]
    owner_client.post(
        url, {"action": "delete_selected", "_selected_action": [players["Cy"].pk], "post": "yes"}
    )
    assert not Player.objects.filter(name="Cy").exists()
    assert list(Event.objects.filter(actor="olive").values_list("action", flat=True)) == [
        "player.removed",
        "player.changed",
    ]


def test_entering_a_game_with_autocomplete(owner_page, live_server, mode, players):
    page = owner_page
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(f"{live_server.url}{GAMES}add/")
    page.get_by_label("Mode").select_option(str(mode.pk))
    for index, (name, score) in enumerate((("Ana", "3"), ("Hana", "5"))):
        page.locator(f"#teams-{index} .select2-search__field").press_sequentially(name)
        page.get_by_role("option", name=name, exact=True).last.click()
        page.locator(f"[name=teams-{index}-score]").fill(score)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Hana (5) – Ana (3)").wait_for()
    assert Game.objects.count() == 1


def test_a_new_mode_can_become_the_default(owner_client, league):
    owner_client.post("/admin/league/mode/add/", {"league": league.pk, "name": "Duel", "is_default": "on"})
    assert find_mode(league).name == "Duel"


def test_a_change_form_starts_from_what_is_stored_and_sends_only_what_changed(owner_client, league, mode):
    url = f"/admin/league/mode/{mode.pk}/change/"
    assert owner_client.get(url).context["adminform"].form["name"].value() == "Main"
    owner_client.post(url, {"name": "Doubles", "is_default": "on", "high_score_wins": "on"})
    assert league.events.get(action="mode.changed").after == {"name": "Doubles"}
    assert "Make another mode the default" in owner_client.post(url, {"name": "Doubles"}).text
