"""Whatever happens to a league, in whatever order, its stored ratings equal a replay from scratch."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from evenside.tidying.merging import merge_players
from league.errors import Refusal
from league.queries.leagues import find_mode
from league.services import games, players, seasons
from league.services.leagues import create_league, create_mode
from ratings.queries.verification import differences
from ratings.services import checkpoints
from ratings.services.configuration import track_system, update_rating_settings
from ratings.systems.registry import SYSTEMS
from tests.support.leagues import ACTOR, NAMES, START, add_history, result, settle

picks = st.integers(0, 1000)
# Few distinct times, so that ties and back-dating are common.
times = st.none() | st.integers(-3, 3).flatmap(
    lambda days: st.sampled_from([START + timedelta(days=days), START.date() + timedelta(days=days)])
)


@st.composite
def results(draw):
    names = draw(st.permutations([*NAMES, "Ivo", "Jo", "Kit"]))
    sizes = draw(st.lists(st.integers(1, 2), min_size=2, max_size=3))
    teams = [" ".join(names[2 * index : 2 * index + size]) for index, size in enumerate(sizes)]
    scores = [draw(st.integers(0, 3)) for _ in teams]
    return result(*teams, scores=scores, played_at=draw(times), rated=draw(st.integers(0, 5)) > 0)


def one_of(rows, pick):
    rows = list(rows.order_by("id"))
    return rows[pick % len(rows)]


class LeagueLife(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.league = create_league(ACTOR, "Crew")
        self.modes = [find_mode(self.league), create_mode(self.league, ACTOR, "Duel")]
        add_history(self.league, 7)
        players.create_player(self.league, ACTOR, "Ivo")

    def teardown(self):
        try:
            self.catch_up()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @rule()
    def catch_up(self):
        settle()
        assert differences(self.league) == []

    @rule(game=results(), mode=st.integers(0, 1), at_once=st.booleans())
    def record(self, game, mode, at_once):
        # After a merge, two names may be one player.
        with suppress(Refusal):
            games.record_game(self.modes[mode], ACTOR, game, create_players=True)
        if at_once:
            settle()

    @rule(pick=picks, game=results(), mode=st.integers(0, 1))
    def edit(self, pick, game, mode):
        with suppress(Refusal):
            games.edit_game(
                one_of(self.league.games, pick), ACTOR, game, mode=self.modes[mode], create_players=True
            )

    @rule(pick=picks)
    def void_or_restore(self, pick):
        game = one_of(self.league.games, pick)
        (games.restore_game if game.is_voided else games.void_game)(game, ACTOR)

    @rule(pick=picks)
    def merge_someone(self, pick):
        duplicate = one_of(self.league.players, pick)
        for kept in self.league.players.all():
            with suppress(Refusal):
                merge_players(duplicate, kept, ACTOR)
                return

    @rule(pick=picks, guess=st.sampled_from([None, -1.0, 0.5]))
    def guess(self, pick, guess):
        players.update_player(one_of(self.league.players, pick), ACTOR, first_guess=guess)

    @rule(mode=st.integers(0, 1), system=st.sampled_from(list(SYSTEMS)))
    def switch_system(self, mode, system):
        update_rating_settings(self.modes[mode], ACTOR, official_system=system)

    @rule(mode=st.integers(0, 1), preset=st.sampled_from([{}, {"mu": 1500, "sigma": 500, "beta": 240}]))
    def change_constants(self, mode, preset):
        track_system(self.modes[mode], ACTOR, "trueskill", preset)

    @rule(carried=st.booleans())
    def change_parent(self, carried):
        update_rating_settings(self.modes[1], ACTOR, parent=self.modes[0] if carried else None)

    @rule(days=st.integers(-3, 3), length=st.sampled_from([0, 1, 9999]), widening=st.sampled_from([0, 0.5]))
    def add_or_delete_season(self, days, length, widening):
        start = START.date() + timedelta(days=days)
        dates = {"starts_on": start, "ends_on": start + timedelta(days=length)}
        try:
            seasons.create_season(self.league, ACTOR, name="Season", widening=widening, **dates)
        except Refusal:
            seasons.delete_season(self.league.seasons.first(), ACTOR)


def test_ratings_always_equal_a_replay(db, monkeypatch):
    # Close checkpoints bring the resuming paths within reach of short histories.
    monkeypatch.setattr(checkpoints, "SPACING", 3)
    run_state_machine_as_test(LeagueLife, settings=settings(max_examples=14, stateful_step_count=25))
