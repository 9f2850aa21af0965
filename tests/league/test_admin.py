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


def saved_untouched(client, game, **changes):
    """Sends the change form as a browser would."""
    path = f"{GAMES}{game.pk}/change/"
    page = client.get(path).context
    teams = page["inline_admin_formsets"][0].formset
    fields = (field for form in (page["adminform"].form, teams.management_form, *teams) for field in form)
    data = {field.html_name: field.value() for field in fields if field.value() is not None}
    data = {name: value for name, value in data.items() if value is not False}
    assert client.post(path, data | changes).status_code == 302
    game.refresh_from_db()
    return result_of(game)


@pytest.mark.parametrize(
    ("teams", "fields", "stored"),
    [
        (
            [{"sets": "6 3, 10"}, {"sets": "4 6 7"}],
            {},
            ([(1, 2, (6, 3, 10)), (2, 1, (4, 6, 7))], True, False),
        ),
        ([{"rank": 2}, {"rank": 1}], {"is_forfeit": "on"}, ([(2, None, ()), (1, None, ())], False, True)),
        ([{"score": 21}], {"together": 2}, ([(2, 21, ())], False, False)),
    ],
)
def test_sets_forfeits_and_games_together_outlast_an_edit(owner_client, mode, players, teams, fields, stored):
    rows = (([players[name]], team) for name, team in zip(("Ana", "Bo"), teams, strict=False))
    owner_client.post(GAMES + "add/", game_data(mode, *rows, **fields))
    game = saved_untouched(owner_client, Game.objects.get(), notes="Windy")
    assert ([(t.rank, t.score, t.sets) for t in game.teams], game.rated, game.is_forfeit) == stored
    assert Event.objects.get(action="game.edited").after == {"notes": "Windy"}


def test_changing_a_set_changes_the_score_and_the_winner(owner_client, mode, players):
    teams = ([players["Ana"]], {"sets": "6 3 10"}), ([players["Bo"]], {"sets": "4 6 7"})
    owner_client.post(GAMES + "add/", game_data(mode, *teams))
    game = saved_untouched(owner_client, Game.objects.get(), **{"teams-1-sets": "4 6 12"})
    assert [(team.rank, team.score) for team in game.teams] == [(2, 1), (1, 2)]


@pytest.mark.parametrize(
    ("teams", "fields", "message"),
    [
        ([{"rank": 1}, {}], {}, "Give a place for every team"),
        (
            [{"rank": 1, "score": 1}, {"rank": 2, "score": 5}],
            {},
            "places contradict the scores: Team #2 scored 5",
        ),
        ([{"rank": 1}], {"rated": ""}, "Add a second team"),
        ([{}, {}], {"together": 1}, "Put everyone in one team"),
        ([{"sets": "6-4"}, {}], {}, "as in 6 3 10"),
    ],
)
def test_errors_use_the_forms_own_labels(owner_client, mode, players, teams, fields, message):
    rows = (([players[name]], team) for name, team in zip(("Ana", "Bo"), teams, strict=False))
    page = owner_client.post(GAMES + "add/", game_data(mode, *rows, **fields))
    assert message in str(page.context["errors"])


def test_adding_another_keeps_the_mode_and_the_day(owner_client, mode, players):
    teams = ([players["Ana"]], {"rank": 1}), ([players["Bo"]], {"rank": 2})
    data, path = game_data(mode, *teams, played_on="2025-03-01", _addanother=""), GAMES + "add/"
    for _ in range(2):
        path = owner_client.post(path, data).url
        form = owner_client.get(path).context["adminform"].form
        assert (form["mode"].value(), form["played_on"].value()) == (str(mode.pk), "2025-03-01")
    assert [str(game.played_at) for game in Game.objects.all()] == ["2025-03-01"] * 2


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
