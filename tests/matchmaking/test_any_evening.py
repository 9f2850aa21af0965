"""A state machine: nights, rounds, drafts, queues, reports, edits and departures, mixed at random.

It keeps its own notes of what was said and shown, and checks the database against them after every step.
"""

import os
import random
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from league.errors import Refusal
from league.models import Participation
from league.queries.games import result_of
from league.services import games
from league.work.dispatch import run_now
from matchmaking.lobbies import changing, drafts, reports, results
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Attendance, BenchSeat, Lobby, Night, ReadyCheck, Seat, Ticket
from matchmaking.nights import services as nights
from matchmaking.nights import teams
from matchmaking.nights.queries import coming_night
from matchmaking.nights.recaps import recap
from matchmaking.queues import ready_checks, tickets
from matchmaking.queues.substitutes import call_substitute
from matchmaking.rounds.ordering import order_round
from matchmaking.rounds.publishing import cancel_round, publish_round
from tests.support.leagues import ACTOR
from tests.support.lobbies import create_lobby
from tests.support.queues import let_pass, make_queue
from tests.support.rounds import crowd

SAID = [{"ranks": [1, 2]}, {"ranks": [2, 1]}, {"scores": [21, 15]}, {"scores": [15, 21]}]
STEPS = 150


class NotNow(Exception):
    pass


class Evening:
    def __init__(self, mode, seed):
        self.mode, self.rng, self.people = mode, random.Random(seed), crowd(mode.league, 14)
        self.queues = [
            make_queue(mode, "Duels", team_size=1),
            make_queue(mode, "Draft", ready_seconds=0, teams_by="draft"),
        ]
        # By lobby: the result that its report says, and its teams at each version that a page could show.
        self.reported, self.shown = {}, defaultdict(dict)
        self.seats = set()

    def some(self, count):
        return self.rng.sample(self.people, count)

    def one(self, rows):
        if not (rows := list(rows)):
            raise NotNow
        return self.rng.choice(rows)

    def night(self):
        return self.one(self.mode.nights.live())

    def lobby(self, *statuses):
        return self.one(self.mode.lobbies.filter(status__in=statuses)[:3])

    def player_in(self, lobby):
        return self.one(lobby.seats.all()).player

    def arrive(self):
        nights.change_night(coming_night(self.mode), ACTOR, arrived=self.some(7), shape=Shape(sizes=(2,)))

    def leave(self):
        nights.change_night(self.night(), ACTOR, left=self.some(self.rng.randint(1, 2)))

    def next_teams(self):
        self.one([teams.reshuffle, *teams.NEXT_TEAMS.values()])(self.night(), ACTOR)

    def start_draft(self):
        teams.reshuffle(self.night(), ACTOR, captains="random")

    def pick(self):
        lobby = self.lobby("drafting")
        drafts.pick(lobby, ACTOR, self.one(lobby.seats.filter(team=None)).player)

    def undo_pick(self):
        drafts.undo_pick(self.one(self.mode.lobbies.filter(origin="drafted")[:1]), ACTOR)

    def end_night(self):
        nights.end_night(self.night(), ACTOR)

    def by_hand(self):
        create_lobby(self.mode, ACTOR, [player.name for player in self.some(2)])

    def draw_round(self):
        gone = Attendance.objects.filter(night__in=self.mode.nights.live()).exclude(left_at=None)
        busy = Seat.objects.filter(lobby__status__in=["open", "drafting"])
        away = {row.player_id for rows in (gone, busy) for row in rows} if self.rng.random() < 0.8 else ()
        pool = [player for player in self.some(9) if player.pk not in away][:5]
        run_now("league.run_job", order_round(self.mode, ACTOR, pool, team_size=1, seed=0).pk)
        if self.rng.random() < 0.7:
            publish_round(self.mode.rounds.first(), ACTOR)

    def publish(self):
        publish_round(self.one(self.mode.rounds.filter(turn=None)), ACTOR)

    def cancel_round(self):
        cancel_round(self.one(self.mode.rounds.all()[:2]), ACTOR)

    def join(self):
        queue = self.one(self.queues)
        for player in self.some(3):
            tickets.join(queue, ACTOR, player)
            run_now("matchmaking.run_queue", queue.pk)

    def get_ready(self):
        check = self.one(ReadyCheck.objects.filter(status="pending"))
        ready_checks.ready(check, ACTOR, *(ticket.player for ticket in check.tickets.all()))

    def substitute(self):
        lobby = self.lobby("open", "drafting", "reported")
        if lobby.queue_id:
            call_substitute(lobby, ACTOR, self.player_in(lobby))
        else:
            joining = self.one([*self.some(2), None])
            changing.substitute(
                lobby, ACTOR, self.player_in(lobby), joining, to_bench=self.rng.random() < 0.5
            )

    def report(self):
        lobby, said = self.lobby("open", "reported"), self.one(SAID)
        report = reports.report(lobby, ACTOR, self.player_in(lobby), **said)
        self.reported[lobby.pk] = (report.ranks, report.scores)

    def confirm(self):
        lobby = self.lobby("reported")
        reports.confirm(lobby, ACTOR, self.player_in(lobby))

    def dispute(self):
        lobby = self.lobby("reported")
        reports.dispute(lobby, ACTOR, self.player_in(lobby))

    def record(self):
        """From a page that may be out of date."""
        lobby, said = self.lobby("open", "reported"), self.one(SAID)
        seen, was_reported = self.one(list(self.shown[lobby.pk])[-2:]), self.reported.get(lobby.pk)
        version, game = lobby.version, results.record_result(lobby, ACTOR, seen=seen, **said)
        assert [set(team.players.values_list("pk", flat=True)) for team in game.teams.all()] == self.shown[
            lobby.pk
        ][seen]
        if was_reported and said.get("ranks") != was_reported[0]:
            # An organizer may overrule a report, but only one that they have seen.
            assert seen == version or lobby.report.status == "confirmed"
            del self.reported[lobby.pk]

    def undo_result(self):
        lobby = results.undo_result(self.lobby("played"), ACTOR)
        if lobby.waiting_report:
            self.reported[lobby.pk] = (lobby.report.ranks, lobby.report.scores)

    def void_or_restore(self):
        game = self.lobby("played").game
        (games.restore_game if game.is_voided else games.void_game)(game, ACTOR)

    def edit(self):
        """Someone else really played."""
        lobby = self.lobby("played")
        result, benched = result_of(lobby.game), [seat.player for seat in lobby.turn.bench.all()]
        first = replace(
            result.teams[0], players=(self.one(benched or self.some(1)).name, *result.teams[0].players[1:])
        )
        games.edit_game(lobby.game, ACTOR, replace(result, teams=(first, *result.teams[1:])))

    def wait(self):
        minutes = self.one([2, 12, 35, 35, 400])
        Night.objects.update(
            **{name: F(name) - timedelta(minutes=minutes) for name in ("started_at", "active_at")}
        )
        # Only what is checked here: the ratings would take most of the time.
        let_pass(minutes=minutes, chores="matchmaking.")

    def check(self):
        lobbies = {lobby.pk: lobby for lobby in self.mode.lobbies.select_related("turn", "game")}
        seats = list(Seat.objects.values_list("lobby", "player", "team"))
        for pk, lobby in lobbies.items():
            self.shown[pk].setdefault(
                lobby.version, [{p for each, p, t in seats if (each, t) == (pk, team)} for team in (1, 2)]
            )
        self.check_reports(lobbies)

        live = set(self.mode.lobbies.live().values_list("pk", flat=True))
        playing = Counter(player for lobby, player, _ in seats if lobby in live)
        assert max(playing.values(), default=1) == 1
        assert not Ticket.objects.filter(ended_at=None, player__in=list(playing)).exists()

        gone = set(Attendance.objects.exclude(left_at=None).values_list("night", "player"))
        for pk, player, _ in seats:
            if (pk, player) not in self.seats or lobbies[pk].is_drafting:
                assert (lobbies[pk].turn.night_id, player) not in gone
        self.seats = {(pk, player) for pk, player, _ in seats}
        for night in self.mode.nights.all()[:1]:
            self.check_recap(night, [lobby for lobby in lobbies.values() if lobby.turn.night_id == night.pk])

    def check_reports(self, lobbies):
        for pk, (ranks, scores) in self.reported.items():
            assert lobbies[pk].status in ("reported", "played")
            if game := lobbies[pk].game:
                stored = list(game.teams.values_list("rank", "score"))
                assert [rank for rank, _ in stored] == ranks
                assert not scores or [score for _, score in stored] == scores

    def check_recap(self, night, lobbies):
        counted = [lobby for lobby in lobbies if lobby.game and not lobby.game.is_voided]
        tally, played, present = defaultdict(Counter), defaultdict(set), defaultdict(set)
        for lobby in counted:
            for player, rank in Participation.objects.filter(game=lobby.game).values_list(
                "player", "team__rank"
            ):
                tally[player]["won" if rank == 1 else "lost"] += 1
                played[lobby.turn_id].add(player)
            present[lobby.turn_id] |= {player for pk, player in self.seats if pk == lobby.pk}
        for turn in played:
            under_way = {lobby.pk for lobby in lobbies if lobby.turn_id == turn and lobby.awaits_result}
            present[turn].update(BenchSeat.objects.filter(turn=turn).values_list("player", flat=True))
            for player in (
                present[turn] - played[turn] - {player for pk, player in self.seats if pk in under_way}
            ):
                tally[player]["sat_out"] += 1
        so_far = recap(night)
        assert {game.pk for game in so_far.games} == {lobby.game_id for lobby in counted}
        assert {row.id: (row.totals.won, row.totals.lost, row.sat_out) for row in so_far.table.rows} == {
            player: (own["won"], own["lost"], own["sat_out"]) for player, own in tally.items()
        }


# How often each step is tried, against the others.
WEIGHTS = dict.fromkeys(
    ["end_night", "cancel_round", "publish", "dispute", "undo_pick", "by_hand", "wait"], 1
)
WEIGHTS |= dict.fromkeys(["leave", "start_draft", "draw_round", "join", "get_ready", "confirm"], 2)
WEIGHTS |= dict.fromkeys(["undo_result", "void_or_restore", "edit", "arrive", "substitute"], 2)
WEIGHTS |= dict.fromkeys(["next_teams", "pick", "report", "record"], 4)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENSIDE_EVENINGS", 2))))
def test_no_result_is_lost_nobody_plays_twice_and_recaps_equal_the_games(mode, seed):
    evening, done = Evening(mode, seed), Counter()
    for step in evening.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        try:
            getattr(evening, step)()
            done[step] += 1
        except NotNow:
            continue
        except Refusal:
            pass
        evening.check()
    # Refusing everything would keep every promise too.
    assert len(done) >= 14 and done["report"] and Lobby.objects.filter(status="played").exists(), done
