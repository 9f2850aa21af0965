"""Taking whatever was in mid-flight to its end through the API, going by what the old release said of it."""

from collections import Counter

from tests.hosting.calls import teams_of
from tests.support.servers import wait_until


def players_of(lobby):
    return [name for team in teams_of(lobby) for name in team]


def sides(lobby_or_game):
    return [set(team) for team in teams_of(lobby_or_game)]


class CarryingOn:
    def __init__(self, api, answers):
        self.api, self.answers = api, answers
        self.lobbies = {lobby["id"]: lobby for lobby in self.old("lobbies")}
        self.done, self.games = Counter(), []

    def old(self, route):
        """The rows of a list, in every mode."""
        return [row for path, rows in self.answers.items() if path.startswith(f"{route}/?") for row in rows]

    def to_the_end(self):
        """Returns how much there was to do, so that a test can tell that it was not nothing."""
        self.end_lobbies()
        self.empty_queues()
        for night in self.old("nights"):
            if night["is_live"] and any(self.lobbies[id].get("court") for id in night["lobbies"]):
                self.refill_court(night)
            elif night["is_live"]:
                self.play_on(night)
            elif night.get("status") == "planned" and night["waiting"]:
                self.move_up(night)
        for cup in self.old("cups"):
            if not cup["ended_at"]:
                self.finish_cup(cup)
        for round in self.old("rounds"):
            if round["status"] == "draft":
                self.publish(self.answers[f"rounds/{round['id']}/"])
                self.done["unpublished round"] += 1
        self.assert_nothing_is_left()
        return self.done

    def end_lobbies(self):
        reports = {report["lobby"]: report for report in self.old("reports")}
        for id, lobby in self.lobbies.items():
            if lobby["status"] == "drafting":
                self.finish_draft(lobby)
            elif lobby["status"] == "open" and id in reports:
                self.settle(reports[id])
            elif lobby["status"] == "open":
                self.record(lobby)
                self.done["open lobby"] += 1

    def empty_queues(self):
        for check in self.old("ready-checks"):
            if check["status"] == "pending":
                self.pass_check(check)
                self.done["ready check"] += 1
        for queue in self.old("queues"):
            for ticket in self.answers[f"queues/{queue['id']}/tickets/"]:
                if ticket["reason"]["code"] == "too_few_players":
                    self.find_opponent(ticket)

    def assert_played(self, lobby, game_id, ranks, scores):
        game, now = self.api.get(f"games/{game_id}/"), self.api.get(f"lobbies/{lobby['id']}/")
        assert (now["status"], now["game"]) == ("played", game_id)
        assert sides(game) == sides(lobby)
        assert [team["rank"] for team in game["teams"]] == ranks
        assert [team["score"] for team in game["teams"]] == (scores or [None, None])
        # The odds that were shown are kept for ever.
        odds = [[team["win_probability"] for team in each["teams"]] for each in (lobby, now)]
        assert odds[0] == odds[1]
        self.games.append(game_id)

    def record(self, lobby):
        game = self.api.post(f"lobbies/{lobby['id']}/result/", scores=[5, 8])
        self.assert_played(lobby, game["id"], [2, 1], [5, 8])

    def settle(self, report):
        lobby, path = self.lobbies[report["lobby"]], f"reports/{report['lobby']}/"
        if report["status"] == "pending":
            opponents = next(team for team in teams_of(lobby) if report["reporter"]["name"] not in team)
            settled = self.api.post(path + "confirm/", by=opponents[0], version=report["version"])
        else:
            settled = self.api.post(path + "resolve/", version=report["version"])
        assert settled["status"] == "confirmed"
        self.assert_played(lobby, settled["game"], report["ranks"], report["scores"])
        self.done[f"{report['status']} report"] += 1

    def finish_draft(self, lobby):
        expected, draft = sides(lobby["draft"]), lobby["draft"]
        while lobby["status"] == "drafting":
            turn, choice = lobby["draft"]["turn"] - 1, lobby["draft"]["available"][0]
            expected[turn].add(choice)
            captain = teams_of(draft)[turn][0]
            lobby = self.api.post(f"lobbies/{lobby['id']}/pick/", by=captain, player=choice)
        # The last player may have been placed without a pick.
        assert all(picked <= team for picked, team in zip(expected, sides(lobby), strict=True))
        assert sorted(players_of(lobby)) == sorted(players_of(draft) + draft["available"])
        assert len({len(team) for team in sides(lobby)}) == 1
        assert lobby["bench"] == self.lobbies[lobby["id"]]["bench"]
        self.record(lobby)
        self.done["draft"] += 1

    def pass_check(self, check):
        for called in check["called"]:
            if not called["is_ready"]:
                answer = self.api.post(f"ready-checks/{check['id']}/ready/", by=called["player"]["name"])
        lobby = self.api.get(f"lobbies/{answer['lobby']}/")
        assert sorted(players_of(lobby)) == sorted(called["player"]["name"] for called in check["called"])
        tickets = self.answers[f"queues/{check['queue']}/tickets/"]
        for party in {ticket["party"] for ticket in tickets}:
            friends = {ticket["player"]["name"] for ticket in tickets if ticket["party"] == party}
            assert any(friends <= team for team in sides(lobby))
        blue, orange = teams_of(lobby)
        self.api.post("reports/", by=blue[0], lobby=lobby["id"], scores=[2, 1])
        report = self.api.post(f"reports/{lobby['id']}/confirm/", by=orange[0])
        self.assert_played(lobby, report["game"], [1, 2], [2, 1])

    def find_opponent(self, ticket):
        newcomer = self.api.post("players/", name=f"Opponent of {ticket['player']['name']}")["name"]
        self.api.post(f"queues/{ticket['queue']}/join/", by=newcomer)
        self.pass_check(self.api.ready_check_of(ticket["player"]["name"]))
        self.done["waiting player"] += 1

    def play_on(self, night):
        """Nobody sits out twice before everybody has once, whichever side of the upgrade the turns fell."""
        path, here = f"nights/{night['id']}/", set(night["here"])
        rested = {name for id in night["lobbies"] for name in self.lobbies[id]["bench"]}
        rounds = [self.answers[f"rounds/{row['id']}/"] for row in self.old("rounds")]
        rounds = [each for each in rounds if {lobby["id"] for lobby in each["lobbies"]} & {*night["lobbies"]}]
        rested |= {seat["name"] for each in rounds for seat in each["bench"]}
        before, due = self.api.get(path + "recap/"), here - rested
        assert {row["name"] for row in before["standings"] if row["sat_out"]} == rested
        if not rested:
            assert not self.api.post(path + "end/")["is_live"]
            self.done["night without a bench"] += 1
            return

        if rounds:
            drawn = self.api.get(f"rounds/{self.api.draw_round(night['mode'], night['here'])}/")
            bench, lobbies = {seat["name"] for seat in drawn["bench"]}, self.publish(drawn)
        else:
            lobbies = [self.api.post(path + "teams/")]
            bench = set(lobbies[0]["bench"])
            self.record(lobbies[0])
        assert bench
        assert bench <= due
        assert {name for lobby in lobbies for name in players_of(lobby)} == here - bench

        assert not self.api.post(path + "end/")["is_live"]
        games = [self.api.get(f"lobbies/{id}/")["game"] for id in self.api.get(path)["lobbies"]]
        counted = [id for id in games if self.api.get(f"games/{id}/")["status"] == "confirmed"]
        assert len(games) == len(night["lobbies"]) + len(lobbies)
        assert sorted(self.api.get(path + "recap/")["games"]) == sorted(counted)
        self.done["night"] += 1

    def open_lobbies(self, mode):
        return self.api.rows(f"lobbies/?mode={mode}&status=open")

    def refill_court(self, night):
        """Its game has just been recorded, so those who waited go on."""
        waited = set(night["here"]) - set(players_of(self.lobbies[max(night["lobbies"])]))
        (lobby,) = wait_until(lambda: self.open_lobbies(night["mode"]), "the court to fill")
        assert len(waited & set(players_of(lobby))) == 2
        self.api.post(f"nights/{night['id']}/end/")
        self.done["court"] += 1

    def move_up(self, night):
        path, (leaving, *staying) = f"nights/{night['id']}/", night["signed_up"]
        self.api.post(path + "sign-up/", by=leaving, answer="out")
        assert self.api.get(path)["signed_up"] == [*staying, night["waiting"][0]]
        self.done["wait list"] += 1

    def finish_cup(self, cup):
        (final,) = self.open_lobbies(cup["mode"])
        self.record(final)
        assert self.api.get(f"cups/{cup['id']}/")["champion"]
        self.done["cup"] += 1

    def publish(self, draft):
        published = self.api.post(f"rounds/{draft['id']}/publish/")
        assert list(map(sides, published["lobbies"])) == list(map(sides, draft["lobbies"]))
        assert [seat["name"] for seat in published["bench"]] == [seat["name"] for seat in draft["bench"]]
        lobbies = [self.api.get(f"lobbies/{lobby['id']}/") for lobby in published["lobbies"]]
        for lobby in lobbies:
            self.record(lobby)
        return lobbies

    def assert_nothing_is_left(self):
        def now(route):
            modes = [mode["slug"] for mode in self.answers["modes/"]]
            return [row for mode in modes for row in self.api.rows(f"{route}/?mode={mode}")]

        assert {lobby["status"] for lobby in now("lobbies")} <= {"played", "cancelled"}
        assert not any(round["open_lobbies"] for round in now("rounds"))
        assert not any(queue["waiting"] for queue in now("queues"))
        old_games = [game["id"] for game in self.old("games")]
        assert sorted(game["id"] for game in now("games")) == sorted(old_games + self.games)
