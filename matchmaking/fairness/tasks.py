"""The jobs behind the fairness, network and simulator pages. Their results name players by id alone."""

from dataclasses import asdict, fields, replace

from league.models import Job
from league.work.jobs import Progress, job_handler, part_of
from matchmaking.analysis.fairness.best_split import with_best_splits
from matchmaking.analysis.fairness.report import analyse_fairness
from matchmaking.analysis.network.report import analyse_network
from matchmaking.analysis.simulator.report import simulate
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness.records import read_lineups, read_records
from matchmaking.fairness.reports import FAIRNESS, NETWORK, SIMULATION, Row, packed
from matchmaking.fairness.scope import scope_of
from ratings.queries.consensus import consensus_of
from ratings.queries.ladders import load_forecaster, official_ladder
from ratings.queries.opinions import counts_votes_alone
from ratings.systems.registry import create_system

# The records of this many 5v5 games take about 200 MB. Earlier games are reached by season or by dates.
MOST_GAMES = 100_000
# What a chart or table can show and still open at once on a phone.
MOST_ROWS = 200


@job_handler(FAIRNESS)
def fairness(job: Job, progress: Progress) -> Row:
    """The latest games and rounds and the first players, and under "every" the whole of each, packed."""
    scope = scope_of(job)
    ladder = official_ladder(scope.mode)
    ids = list(scope.games.reverse().values_list("pk", flat=True)[: MOST_GAMES + 1])
    records = read_records(ladder, ids[:MOST_GAMES][::-1], part_of(progress, 0, 2))
    records = list(with_best_splits(records, load_forecaster(ladder, []).system.team_terms))
    # Votes follow the results, so they are no second witness to them.
    consensus = {} if counts_votes_alone(scope.mode) else consensus_of(scope.mode)
    report = analyse_fairness(records, part_of(progress, 1, 2), consensus=consensus)
    # `asdict` copies every value, which takes seconds for a long history.
    names = [field.name for field in fields(report.games[0])] if report.games else []
    games = [{name: getattr(game, name) for name in names} for game in report.games]
    data = asdict(replace(report, games=()))
    rounds, players = data["rounds"], data["players"]
    return data | {
        "games_left_out": len(ids) > MOST_GAMES,
        "games": games[-MOST_ROWS:],
        "rounds": rounds[-MOST_ROWS:],
        "players": players[:MOST_ROWS],
        "every": {"games": packed(games), "rounds": packed(rounds), "players": packed(players)},
    }


@job_handler(NETWORK)
def network(job: Job, progress: Progress) -> Row:
    scope = scope_of(job)
    ids = list(scope.games.values_list("pk", flat=True))
    return asdict(analyse_network(read_lineups(official_ladder(scope.mode), ids, progress)))


@job_handler(SIMULATION)
def simulation(job: Job, progress: Progress) -> Row:
    system = create_system(job.params["system"], job.params["settings"])
    scenario = Scenario(**job.params["scenario"])
    season = simulate(scenario, system, lambda played, games: progress(played / games))
    return {"system": job.params["system"], "scenario": asdict(scenario)} | asdict(season)
