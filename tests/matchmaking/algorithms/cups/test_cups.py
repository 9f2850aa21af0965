import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from league.errors import Refusal
from matchmaking.algorithms.cups.chances import title_chances
from matchmaking.algorithms.cups.draws import Format, bracket_order, draw, round_robin
from matchmaking.algorithms.cups.groups import Points
from matchmaking.algorithms.cups.ties import GROUP, KNOCKOUT, Score, Tie
from tests.matchmaking.algorithms.cups.playing import Played, better_seed

SIZES = range(2, 65)


def test_the_bracket_is_the_usual_one():
    assert bracket_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]


def test_a_knockout_gives_its_byes_to_the_best_seeds_who_then_meet_last():
    for entrants in SIZES:
        progress = Played(Format(third_place=True), entrants).play_out(better_seed)
        ties = [tie for tie in progress.ties.values() if tie.stage == KNOCKOUT]
        rounds = math.ceil(math.log2(entrants))
        assert (len(ties), ties[-1].round) == (entrants - 1, rounds)
        in_first_round = {seed for tie in ties if tie.round == 1 for seed in tie.sides}
        assert in_first_round == set(range(2**rounds - entrants + 1, entrants + 1))
        assert all(sum(tie.sides) == 2 ** (rounds - tie.round + 1) + 1 for tie in ties)
        assert progress.places == {1: 1, 2: 2} | ({3: 3} if entrants > 3 else {})


def test_whatever_the_results_all_but_the_champion_lose_once():
    rng = random.Random(1)
    for entrants in SIZES:
        best_of = rng.choice([1, 3, 5])
        progress = Played(Format(best_of=best_of), entrants).play_out(
            lambda *_: rng.choice([1, 1, 0, -1, -1])
        )
        losers = sorted(verdict.loser for verdict in progress.verdicts.values())
        assert losers == [seed for seed in range(1, entrants + 1) if seed != progress.places[1]]
        for number, tie in progress.ties.items():
            lead = sum(game.lead for game in tie.games)
            assert lead and progress.verdicts[number].winner == tie.sides[lead < 0]
            assert tie.counted == tie.games


@pytest.mark.parametrize("twice", [False, True])
def test_in_a_round_robin_all_meet_and_take_each_side_in_turn(twice):
    for entrants in SIZES:
        seeds = range(1, entrants + 1)
        rounds = round_robin(seeds, twice=twice)
        pairs = [pair for each in rounds for pair in each]
        assert len(rounds) == (entrants - 1 + entrants % 2) * (1 + twice)
        assert Counter(map(frozenset, pairs)) == dict.fromkeys(
            map(frozenset, combinations(seeds, 2)), 1 + twice
        )
        assert len(set(pairs)) == len(pairs)
        assert all(len({seed for pair in each for seed in pair}) == 2 * len(each) for each in rounds)
        assert {1, 2} in map(set, rounds[-1])
        for seed in seeds:
            is_first = [pair[0] == seed for pair in pairs if seed in pair][: entrants - 1]
            assert sum(one == other for one, other in pairwise(is_first)) <= 1


def test_a_round_robin_is_won_on_points():
    rng = random.Random(2)
    for entrants in SIZES:
        progress = Played(Format(kind="round_robin"), entrants).play_out(lambda *_: rng.choice([1, 0, -1]))
        points = Counter()
        for tie in progress.ties.values():
            points.update(
                dict(zip(tie.sides, {1: (3, 0), 0: (1, 1), -1: (0, 3)}[tie.games[0].lead], strict=True))
            )
        assert [row.totals.points for row in progress.tables[1]] == sorted(points.values(), reverse=True)
        assert points[progress.places[1]] == max(points.values())


def test_the_best_of_each_group_go_through_and_do_not_meet_again_at_once():
    rng = random.Random(3)
    for entrants, advancing in product(SIZES[1:], (1, 2)):
        form = Format(kind="groups", advancing=advancing)
        if form.groups_for(entrants) * advancing < 2:
            continue
        progress = Played(form, entrants).play_out(lambda *_: rng.choice([1, -1]))
        tables = progress.tables
        group_of = {row.seed: group for group, rows in tables.items() for row in rows}
        knockout = [tie for tie in progress.ties.values() if tie.stage == KNOCKOUT]
        assert sorted(group_of) == list(range(1, entrants + 1))
        assert max(map(len, tables.values())) - min(map(len, tables.values())) <= 1
        through = {row.seed for rows in tables.values() for row in rows[:advancing]}
        assert {seed for tie in knockout for seed in tie.sides} == through
        # Two from one group are in different halves.
        assert all(group_of[tie.sides[0]] != group_of[tie.sides[1]] for tie in knockout[:-1]), entrants
        assert progress.places[1] in through


def table_after(results, points=None):
    played = Played(Format(kind="round_robin"), 4)
    played.rulings = replace(played.rulings, points=points or Points())
    changes = {}
    for tie in played.playable:
        scores = results.get(tie.sides) or results[tie.sides[::-1]][::-1]
        lead = (scores[0] > scores[1]) - (scores[0] < scores[1])
        changes[tie.number] = {
            "games": [Score(lead if played.rulings.points.high_score_wins else -lead, scores)]
        }
    played.change(changes)
    return [(row.seed, row.is_by_seed) for row in played.progress.tables[1]]


def test_those_level_on_points_go_by_their_own_tie_then_by_scores_then_by_seed():
    two_level = {
        (2, 1): (1, 0),
        (1, 3): (9, 0),
        (1, 4): (9, 0),
        (2, 3): (1, 0),
        (4, 2): (1, 0),
        (3, 4): (1, 0),
    }
    assert [seed for seed, _ in table_after(two_level)] == [2, 1, 3, 4]
    circle = {(1, 2): (1, 0), (2, 3): (2, 0), (3, 1): (5, 0), (1, 4): (1, 0), (2, 4): (1, 0), (3, 4): (1, 0)}
    assert [seed for seed, _ in table_after(circle)] == [3, 2, 1, 4]
    in_golf = {pair: (70 - one, 70 - other) for pair, (one, other) in circle.items()}
    assert [seed for seed, _ in table_after(in_golf, Points(high_score_wins=False))] == [3, 2, 1, 4]
    assert table_after(dict.fromkeys(circle, (1, 1))) == [(1, False), (2, True), (3, True), (4, True)]


def check_nobody_is_in_two_places(progress):
    from_groups = [
        side
        for tie in progress.ties.values()
        for side, source in zip(tie.sides, tie.sources, strict=True)
        if side and source.kind == "group"
    ]
    assert len(set(from_groups)) == len(from_groups)
    by_round = Counter(
        (tie.round, side)
        for tie in progress.ties.values()
        if tie.stage != GROUP
        for side in tie.sides
        if side
    )
    assert max(by_round.values(), default=1) == 1


def test_no_correction_or_withdrawal_undoes_a_later_result_unasked():
    rng, asked = random.Random(4), 0
    for entrants in SIZES:
        played = Played(Format(kind="groups" if entrants % 3 == 0 else KNOCKOUT, third_place=True), entrants)
        for _ in range(25):
            playable = played.playable
            played.play(lambda *_: rng.choice([1, -1]), rng.sample(playable, round(len(playable) * 0.6)))
            before, done = played.progress, [tie for tie in played.progress.ties.values() if tie.games]
            if not done:
                break
            wrong, gone = rng.choice(done), rng.randint(1, entrants)
            if rng.random() < 0.15 and gone not in played.rulings.withdrawn:
                keeping = {gone} if any(tie.stage != GROUP for tie in done) else set()
                played.rulings = replace(
                    played.rulings,
                    withdrawn=[*played.rulings.withdrawn, gone],
                    keep_their_place={*played.rulings.keep_their_place, *keeping},
                )
                played.change({})
                assert not played.progress.questions
                continue
            played.change({wrong.number: {"games": [Score(-wrong.games[0].lead)] * (rng.random() < 0.7)}})
            assert all(
                played.progress.ties[tie.number] == before.ties[tie.number] for tie in done if tie != wrong
            )
            check_nobody_is_in_two_places(played.progress)
            asked += bool(played.progress.questions)
            played.change({}, replay=True)
            assert not played.progress.questions
            check_nobody_is_in_two_places(played.progress)
        assert played.play_out(better_seed).is_over
        assert not set(played.progress.places.values()) & set(played.rulings.withdrawn)
    assert asked > 100


@pytest.mark.parametrize(
    ("best_of", "leads", "winner"),
    [
        (3, [1, 1], 1),
        (3, [1, -1], None),
        (3, [0, 0, -1], 2),
        (3, [1, 0], None),
        (1, [0], None),
        (1, [0, 0, 1], 1),
    ],
)
def test_a_tie_is_over_once_it_cannot_be_caught(best_of, leads, winner):
    tie = Tie(number=1, stage=KNOCKOUT, round=1, sources=(), sides=(1, 2), best_of=best_of)
    assert replace(tie, games=list(map(Score, leads))).winner_on_games == winner


def beats(first, second):
    return 1 / (1 + 10 ** ((first - second) * 60 / 400))


def exact_chances(played):
    """By trying every way in which it can go."""
    if not played.playable:
        progress = played.progress
        if progress.final:
            return Counter({progress.places.get(1): 1})
        most = [
            row.seed for row in progress.tables[1] if row.totals.points == progress.tables[1][0].totals.points
        ]
        return Counter(dict.fromkeys(most, 1 / len(most)))
    chances, before, tie = Counter(), played.progress, played.playable[0]
    for lead, chance in ((1, beats(*tie.sides)), (-1, 1 - beats(*tie.sides))):
        played.play(lambda *_, lead=lead: lead, [tie])
        chances.update({seed: chance * share for seed, share in exact_chances(played).items()})
        played.progress = before
    return chances


@pytest.mark.parametrize(
    ("form", "entrants", "games", "withdrawn"),
    [
        (Format(), 7, 0, []),
        (Format(), 11, 1, [2]),
        (Format(best_of=3, final_best_of=5), 3, 1, []),
        (Format(kind="round_robin"), 4, 0, []),
        (Format(kind="groups"), 8, 1, []),
    ],
)
def test_the_chances_of_the_title_are_those_of_every_way_it_can_go(form, entrants, games, withdrawn):
    played = Played(form, entrants)
    played.rulings = replace(played.rulings, withdrawn=withdrawn)
    played.change({})
    for _ in range(games):
        played.play(lambda *sides: -better_seed(*sides))
    chances, exact = title_chances(played.progress, entrants, beats), exact_chances(played)
    assert chances == pytest.approx({seed: exact[seed] for seed in chances}, abs=0.015)
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("form", "entrants", "code"),
    [
        (Format(), 1, "too_few_entrants"),
        (Format(), 129, "too_many_entrants"),
        (Format(kind="round_robin"), 65, "too_many_entrants"),
        (Format(kind="groups", groups=4), 8, "too_few_entrants"),
        (Format(kind="groups"), 2, "too_few_entrants"),
        (Format(kind="groups", groups=1, advancing=1), 5, "bad_format"),
        (Format(best_of=2), 4, "bad_format"),
        (Format(twice=True), 4, "bad_format"),
        (Format(kind="round_robin", third_place=True), 4, "bad_format"),
    ],
)
def test_an_impossible_cup_is_refused(form, entrants, code):
    with pytest.raises(Refusal) as refused:
        draw(form, entrants)
    assert refused.value.code == code
