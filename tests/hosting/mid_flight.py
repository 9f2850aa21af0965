"""A league caught in the middle of everything. It is made through the API alone.

Each scene has a mode and players of its own, so that nobody is in two open lobbies.
"""

from datetime import UTC, datetime, timedelta

from tests.hosting.calls import Api, teams_of
from tests.support.servers import stop, wait_until

# The longest that a ready check may last. The other deadlines are at least as far off.
HOUR = 3600


def build(installation, slug):
    history = installation.folder / "history.csv"
    history.write_text("game,played_at,team,player,rank,score\n1,,1,Old,1,\n1,,2,Timer,2,\n")
    installation.run("import_games", history, "--league", slug)
    api = Api(installation, slug)
    server = installation.serve()
    scenes = (_night, _round_in_a_night, _rounds_alone, _draft, _reports, _queues, _courts, _cup, _sign_ups)
    for scene in (*scenes, _rules, _housekeeping):
        scene(api)
    api.wait_for_ratings()
    stop(server)


def _cast(api, name, count, stats=False):
    """A new mode, and players who have each played in it, so that their ratings differ."""
    mode = api.post("modes/", name=name)["slug"]
    names = [f"{name} {chr(ord('A') + number)}" for number in range(count)]
    api.post("roster/", names="\n".join(["Name", *names]))
    for number in range(0, count - 1, 2):
        teams = [
            {"players": [names[number]], "score": 10},
            {"players": [names[number + 1]], "score": number % 9},
        ]
        for place, team in enumerate(teams if stats else []):
            team["stats"] = {team["players"][0]: {"kills": 20 - number - 7 * place, "deaths": 5 + place}}
        api.post("games/", mode=mode, teams=teams)
    api.wait_for_ratings(mode)
    return mode, names


def _record(api, lobby, **result):
    game = api.post(f"lobbies/{lobby['id']}/result/", **result)
    api.wait_for_ratings(game["mode"])
    return game


def _exchange(api, lobby):
    (first, *blue), (second, *orange) = teams_of(lobby)
    api.patch(f"lobbies/{lobby['id']}/", teams=[[second, *blue], [first, *orange]])


def _night(api):
    """Of the five who are still here, all but one have sat out or are sitting out."""
    mode, names = _cast(api, "Night", 6)
    earlier = api.post("nights/", mode=mode, arrived=names[:5], sizes=[2])
    _record(api, api.post(f"nights/{earlier['id']}/teams/"), ranks=[1, 1])
    api.post(f"nights/{earlier['id']}/end/")

    night = "nights/{id}/".format(**api.post("nights/", mode=mode, arrived=names, sizes=[2]))
    api.post("wishes/", mode=mode, kind="apart", players=names[:2], tonight=True)
    first = api.post(night + "teams/")
    _record(api, first, scores=[10, 7])
    voided = _record(api, api.post(night + "teams/", way="rematch"), ranks=[2, 1])
    api.call("DELETE", f"games/{voided['id']}/")
    # The draft cancels these teams, and the next teams cancel the draft.
    api.post(night + "teams/")
    draft = api.post(night + "draft/")
    api.post(f"lobbies/{draft['id']}/pick/", player=draft["draft"]["available"][0])
    api.patch(night, left=first["bench"][:1])
    edited = _record(api, api.post(night + "teams/"), scores=[3, 10])
    teams = [{"players": team, "score": score} for team, score in zip(teams_of(edited), (4, 10), strict=True)]
    api.patch(f"games/{edited['id']}/", teams=teams, map="Arabia")
    _record(api, api.post(night + "teams/"), ranks=[1, 2])
    api.post(night + "teams/")


def _round_in_a_night(api):
    mode, names = _cast(api, "Round", 14)
    api.post("nights/", mode=mode, arrived=names, sizes=[2])
    round = f"rounds/{api.draw_round(mode, names)}/"
    api.post(round + "swap/", players=[team[0] for team in teams_of(api.get(round)["lobbies"][2])])
    _record(api, api.post(round + "publish/")["lobbies"][0], scores=[21, 15])


def _rounds_alone(api):
    """The unpublished round is of players who are still in the first."""
    mode, names = _cast(api, "Pool", 13, stats=True)
    first, second = api.post(f"rounds/{api.draw_round(mode, names[:9])}/publish/")["lobbies"]
    _record(api, first, ranks=[2, 1])
    _exchange(api, second)
    api.post(f"rounds/{api.draw_round(mode, names[9:], leading={'leaders': names[9:11]})}/publish/")
    api.draw_round(mode, names[:9])

    mode, names = _cast(api, "Called off", 4)
    round = f"rounds/{api.draw_round(mode, names)}/"
    api.post(round + "publish/")
    api.call("DELETE", round)


def _draft(api):
    mode, names = _cast(api, "Draft", 9)
    finished = api.post("lobbies/", mode=mode, players=names[:6], draft={})
    _record(api, api.post(f"lobbies/{finished['id']}/finish/"), ranks=[1, 2])
    lobby = api.post(
        "lobbies/", mode=mode, players=names, sizes=[4], night=True, draft={"captains": names[:2]}
    )
    for _ in range(3):
        lobby = api.post(f"lobbies/{lobby['id']}/pick/", player=lobby["draft"]["available"][-1])


def _reports(api):
    mode, names = _cast(api, "Report", 12)
    api.patch(f"reports/rules/?mode={mode}", confirm_minutes=120)

    def reported(players, **result):
        lobby = api.post("lobbies/", mode=mode, players=players)
        blue, orange = teams_of(lobby)
        api.post("reports/", by=blue[0], lobby=lobby["id"], **result)
        return lobby, blue, orange

    lobby, blue, orange = reported(names[:4], scores=[21, 15])
    api.post(f"reports/{lobby['id']}/confirm/", by=orange[0])
    lobby, blue, orange = reported(names[:4], scores=[21, 19])
    _record(api, lobby, ranks=[2, 1])
    lobby, blue, orange = reported(names[:4], played=False)
    api.post(f"reports/{lobby['id']}/confirm/", by=orange[0])

    lobby, blue, orange = reported(names[:4], scores=[13, 9])
    api.post(f"reports/{lobby['id']}/confirm/", by=blue[1])
    lobby, blue, orange = reported(names[4:8], scores=[16, 14])
    api.post(f"reports/{lobby['id']}/dispute/", by=orange[0], reason="It went to overtime")
    api.post("reports/", by=orange[1], lobby=lobby["id"], scores=[16, 18])
    reported(names[8:], ranks=[2, 1])


def _queues(api):
    mode, names = _cast(api, "Queue", 12)

    def queue(name, **settings):
        made = api.post("queues/", mode=mode, name=name, ready_seconds=HOUR, ticket_minutes=120, **settings)
        return f"queues/{made['id']}/"

    def call(queue, players):
        for name in players:
            api.post(queue + "join/", by=name)
        return "ready-checks/{id}/".format(**api.ready_check_of(players[0]))

    duels, pairs, ladder = queue("Duels"), queue("Pairs", team_size=2), queue("Ladder", policy="skill")
    api.post(call(duels, names[:2]) + "decline/", by=names[0])
    api.post(duels + "leave/", by=names[1])
    # The skill policy eases newcomers in, which its lobby says.
    check = call(ladder, names[1:4:2])
    for name in names[1:4:2]:
        api.post(check + "ready/", by=name)
    api.post(pairs + "join/", by=names[4], party=[names[5]])
    api.post(call(pairs, names[6:8]) + "ready/", by=names[6])
    api.post(duels + "join/", by=names[8])
    api.patch(duels, lobby_minutes=240)
    api.call("DELETE", queue("Short-lived"))


def _courts(api):
    """Open play on one court, in its second game."""
    mode, names = _cast(api, "Courts", 6)
    path = "nights/{id}/courts/".format(**api.post("nights/", mode=mode, arrived=names))
    api.patch(path, way="open_play", courts=1, team_size=2)
    for is_played in (True, False):
        (lobby,) = wait_until(lambda: api.rows(f"lobbies/?mode={mode}&status=open"), "the court to fill")
        if is_played:
            _record(api, lobby, scores=[11, 6])


def _cup(api):
    """One of its semi-finals has been played."""
    mode, names = _cast(api, "Cup", 4)
    api.post("cups/", mode=mode, name="Spring cup", entrants=[[name] for name in names])
    _record(api, api.rows(f"lobbies/?mode={mode}&status=open")[0], scores=[3, 1])


def _sign_ups(api):
    """A night to come is full, and one waits."""
    mode, names = _cast(api, "List", 3)
    starts_at = (datetime.now(UTC) + timedelta(days=3)).isoformat(timespec="seconds")
    night = api.post("nights/", mode=mode, starts_at=starts_at, capacity=2)
    for name in names:
        api.post(f"nights/{night['id']}/sign-up/", by=name, answer="in")


def _rules(api):
    """An open lobby for each way in which a mode's rules change what teams are matched on."""
    mode, names = _cast(api, "Rules", 18)
    api.post("role-choices/?mode=" + mode, player=names[0], roles=["Keeper"])
    api.post("role-choices/?mode=" + mode, player=names[1], roles=["Keeper"], flexible=True)
    ways = [("sbatr", False), ("mean", True), ("sbatr", True)]
    for number, (objective, ease) in enumerate(ways):
        api.patch(f"matching/rules/?mode={mode}", objective=objective, ease_newcomers=ease)
        four = names[4 * number : 4 * number + 4]
        wishes = [{"kind": "together", "players": four[:2]}, {"kind": "apart", "players": four[:2]}]
        lobby = api.post("lobbies/", mode=mode, players=four, wishes=wishes, variety=True)
    api.post(f"lobbies/{lobby['id']}/substitute/", leaving=four[3], joining=names[12], rebalance=True)
    api.post("wishes/", mode=mode, kind="together", players=names[13:15], must=True)
    api.post("lobbies/", mode=mode, players=names[13:], sizes=[2])


def _housekeeping(api):
    """A merged player who has sat in a lobby, and a spread of entries in the activity log."""
    mode, names = _cast(api, "Tidy", 6)
    ids = {player["name"]: player["id"] for player in api.rows("players/")}
    game = _record(api, api.post("lobbies/", mode=mode, players=names[:3], teams=3), ranks=[2, 1, 3])
    api.post(f"players/{ids[names[0]]}/merge/", into=names[4])
    api.post(f"players/{ids[names[1]]}/add-alias/", name="Bee")
    api.post(f"players/{ids[names[1]]}/remove-alias/", name="Bee")
    api.post(f"players/{ids[names[2]]}/anonymise/")
    api.patch(f"players/{ids[names[3]]}/", name="Søren", discord_id="80351110224678912")
    api.call("DELETE", "players/{id}/".format(**api.post("players/", name="Passer-by", is_guest=True)))
    api.call("DELETE", f"games/{game['id']}/")
    api.post(f"games/{game['id']}/restore/")
    season = "seasons/{id}/".format(
        **api.post("seasons/", name="S", starts_on="2025-01-01", ends_on="2025-03-01")
    )
    api.patch(season, name="Winter")
    api.call("DELETE", season)
    wish = "wishes/{id}/".format(**api.post("wishes/", mode=mode, kind="pin", players=[names[1]], team=1))
    api.patch(wish, must=True)
    api.call("DELETE", wish)
    api.call("DELETE", "keys/{id}/".format(**api.post("keys/", name="Scoreboard")))
    api.call("DELETE", "invitations/{id}/".format(**api.post("invitations/")))
    api.patch(f"ratings/settings/?mode={mode}", official_system="trueskill", provisional_games=3)
    api.post(f"ratings/recompute/?mode={mode}")
