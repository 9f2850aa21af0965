from tests.support.leagues import NAMES, settle


def test_a_mixer(api, players):
    night = api.post("nights/", {"arrived": [*NAMES, "Ivo"], "create_players": True}).json()["id"]
    path = f"nights/{night}/courts/"
    assert api.get(path).json()["errors"][0]["code"] == "no_courts"
    assert api.patch(path, {"courts": ["Centre", "2"], "total": 24, "rounds": 2}).status_code == 200
    assert api.post(path + "rest/", headers={"On-Behalf-Of": "Bo"}).json()["resting"] == ["Bo"]
    assert api.post(path + "rest/", {"player": "Cy"}, headers={"On-Behalf-Of": "Bo"}).status_code == 403
    settle()
    first, second = api.get(path).json()["upcoming"]
    courts = api.post(path + "round/", {"round": 1}).json()
    assert (courts["courts"], courts["round"], courts["sitting_out"]) == (["Centre", "Court 2"], 1, ["Bo"])
    assert [list(map(sorted, each["teams"])) for each in courts["playing"]] == [
        game["teams"] for game in first["games"]
    ]
    assert courts["upcoming"] == [second]
    assert api.post(path + "round/").status_code == 409
    for court, score in zip(courts["playing"], (20, 13), strict=True):
        assert api.get(f"lobbies/{court['lobby']}/").json()["court"] == court["name"]
        game = api.post(f"lobbies/{court['lobby']}/result/", {"scores": [score]}).json()
        assert [team["score"] for team in game["teams"]] == [score, 24 - score]
    api.post(f"nights/{night}/end/")
    recap = api.get(f"nights/{night}/recap/").json()
    assert recap["winners"] == first["games"][0]["teams"][0] and "Winners of the night" in recap["text"]
    assert api.get("table/", {"night": night}).json()["rank_by"] == "scored_per_game"


def test_teams_that_stay(api, players):
    night = api.post("nights/", {"arrived": NAMES}).json()["id"]
    path = f"nights/{night}/courts/"
    courts = api.patch(path, {"way": "winner_stays", "courts": 1, "teams": 4}).json()
    assert [(team["court"], team["is_next"]) for team in courts["teams"]] == [
        ("Court 1", False),
        ("Court 1", False),
        ("", True),
        ("", False),
    ]
    mover = courts["teams"][3]["players"][0]
    assert mover in api.post(path + "team/", {"player": mover, "team": 3}).json()["teams"][2]["players"]
    assert api.post(path + "team/", {"player": mover, "team": 5}).status_code == 400
    assert api.delete(path).status_code == 204
    assert api.get(f"lobbies/{courts['playing'][0]['lobby']}/").json()["status"] == "cancelled"
