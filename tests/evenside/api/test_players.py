from tests.support.leagues import play


def test_players_are_added_found_changed_and_removed(api):
    ana = api.post("players/", {"name": " Ana ", "discord_id": "9007199254740993"}).json()
    assert api.get("players/?player=discord:9007199254740993").json()["results"] == [ana]
    assert api.post("players/", {"name": "ANA"}).status_code == 409
    assert api.patch(f"players/{ana['id']}/", {"name": "Anna"}).json()["name"] == "Anna"
    assert api.delete(f"players/{ana['id']}/").status_code == 204


def test_an_id_sent_as_a_number_is_refused(api):
    response = api.post("players/", {"name": "Ana", "discord_id": 9007199254740993})
    assert response.json()["errors"][0]["code"] == "not_a_string"


def test_a_player_with_games_stays(api, mode, players):
    play(mode, "Ana", "Bo")
    assert api.delete(f"players/{players['Ana'].pk}/").json()["errors"][0]["code"] == "player_has_games"


def test_removing_a_seated_player_cancels_their_lobby(api, players):
    lobby = api.post("lobbies/", {"players": ["Ana", "Bo", "Cy", "Di"]}).json()["id"]
    api.delete(f"players/{players['Di'].pk}/")
    assert (
        api.post(f"lobbies/{lobby}/result/", {"ranks": [1, 2]}).json()["errors"][0]["code"] == "lobby_ended"
    )
