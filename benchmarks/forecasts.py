"""Forecast quality on public histories: our systems beside the rating packages, in one run."""

import argparse
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any

import trueskill
from openskill.models import PlackettLuce

from league.sheets.reader import read_games
from ratings.systems.base import Lineup, Match
from ratings.systems.evaluation.replay import Forecaster, scored_forecasts
from ratings.systems.evaluation.scores import game_losses, mean_estimate, score
from ratings.systems.matches import to_matches
from ratings.systems.registry import SYSTEMS, create_system

HISTORIES = (
    "foosball_lab",
    "foosball_office",
    "football_wednesdays",
    "tribes_pickup",
    "halo2_teams",
    "cod_league",
)
# With no allowance for draws the packages cannot rate one.
FEWEST_DRAWS = 0.001
# Through Time's settings for a league of friends; its defaults (sigma 6) are far too wide for team games.
SIGMA, GAMMA, SMOOTHINGS, SWEEPS = 1.5, 0.03, 8, 4


def read_history(folder: Path, name: str) -> list[Match]:
    return to_matches(read_games((folder / "histories" / f"{name}.csv").read_bytes()).games)[1]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        cells = (f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
    print()


def draw_share(matches: Sequence[Match]) -> float:
    """Of the first half, which is not scored."""
    known = matches[: len(matches) // 2]
    return max(fmean(match.sides[0].rank == match.sides[1].rank for match in known), FEWEST_DRAWS)


def normal_odds(first: Sequence[Any], second: Sequence[Any], beta: float) -> list[float]:
    gap = sum(skill.mu for skill in first) - sum(skill.mu for skill in second)
    chance = NormalDist().cdf(gap / math.sqrt(sum(skill.sigma**2 + beta**2 for skill in [*first, *second])))
    return [chance, 1 - chance]


class Package:
    """Keeps each player's rating in a package's own type."""

    def __init__(self, newcomer: Any) -> None:
        self.newcomer, self.ratings = newcomer, {}

    def teams(self, lineup: Lineup) -> list[list[Any]]:
        return [[self.ratings.get(player) or self.newcomer() for player in team] for team in lineup]

    def keep(self, lineup: Lineup, rated: Iterable[Iterable[Any]]) -> None:
        for team, ratings in zip(lineup, rated, strict=True):
            self.ratings.update(zip(team, ratings, strict=True))


class TrueSkillPackage(Package):
    def __init__(self, matches: Sequence[Match]) -> None:
        self.model = trueskill.TrueSkill(draw_probability=draw_share(matches))
        super().__init__(self.model.create_rating)

    def win_chances(self, lineup: Lineup) -> list[float]:
        return normal_odds(*self.teams(lineup), self.model.beta)

    def update(self, match: Match) -> None:
        self.keep(
            match.lineup, self.model.rate(self.teams(match.lineup), [side.rank for side in match.sides])
        )


class OpenSkillPackage(Package):
    def __init__(self) -> None:
        self.model = PlackettLuce()
        super().__init__(self.model.rating)

    def win_chances(self, lineup: Lineup) -> list[float]:
        return self.model.predict_win(self.teams(lineup))

    def update(self, match: Match) -> None:
        self.keep(
            match.lineup, self.model.rate(self.teams(match.lineup), [side.rank for side in match.sides])
        )


class ThroughTimePackage(Package):
    """Smooths all earlier games eight times over the second half, and filters game by game in between."""

    def __init__(self, matches: Sequence[Match]) -> None:
        import trueskillthroughtime

        self.package, self.draws = trueskillthroughtime, draw_share(matches)
        self.lineups, self.results = [], []
        self.smooth_at = range(len(matches) // 2, len(matches), math.ceil(len(matches) / 2 / SMOOTHINGS))
        super().__init__(lambda: self.package.Gaussian(0, SIGMA))

    def win_chances(self, lineup: Lineup) -> list[float]:
        return normal_odds(*self.teams(lineup), self.package.BETA)

    def update(self, match: Match) -> None:
        result = [-side.rank for side in match.sides]
        self.lineups.append(match.lineup)
        self.results.append(result)
        if len(self.results) in self.smooth_at:
            history = self.package.History(
                self.lineups, self.results, sigma=SIGMA, gamma=GAMMA, p_draw=self.draws
            )
            history.convergence(epsilon=0.01, iterations=SWEEPS, verbose=False)
            self.ratings = {player: curve[-1][1] for player, curve in history.learning_curves().items()}
        else:
            teams = [
                [self.package.Player(skill.forget(GAMMA, 1)) for skill in team]
                for team in self.teams(match.lineup)
            ]
            self.keep(match.lineup, self.package.Game(teams, result, self.draws).posteriors())


def peers(matches: Sequence[Match], through_time: bool = False) -> dict[str, Forecaster]:
    found: dict[str, Forecaster] = {
        "trueskill package": TrueSkillPackage(matches),
        "openskill package": OpenSkillPackage(),
    }
    return found | {"Through Time package": ThroughTimePackage(matches)} if through_time else found


def log_loss_table(folder: Path, through_time: bool) -> None:
    columns: dict[str, list[float]] = {}
    leads = []
    for history in HISTORIES:
        matches = read_history(folder, history)
        rivals = peers(matches, through_time)
        forecasts = scored_forecasts({name: create_system(name) for name in SYSTEMS} | rivals, matches)
        losses = {name: game_losses(found) for name, found in forecasts.items()}
        for name, found in losses.items():
            columns.setdefault(name, []).append(fmean(found))
        best = min(rivals, key=lambda name: columns[name][-1])
        lead = mean_estimate(
            [theirs - ours for theirs, ours in zip(losses[best], losses["joint"], strict=True)]
        )
        leads.append(f"{lead.value:.3f} ± {lead.high - lead.value:.3f}")
    rows = [
        [name, *row, fmean(row)] for name, row in sorted(columns.items(), key=lambda item: fmean(item[1]))
    ]
    print_table(["Log loss", *HISTORIES, "Mean"], [*rows, ["joint's lead on the best package", *leads, ""]])


def pairs_table(folder: Path) -> None:
    rows = []
    for history in ("formula1", "lichess"):
        # The chess file's one stat is the site's own rating, which the packages cannot use.
        ours = {"joint": create_system("joint", {"stats": False})}
        matches = read_history(folder, history)
        for name, forecasts in scored_forecasts(ours | peers(matches), matches).items():
            scores = score(forecasts)
            rows.append([history, name, f"{scores.accuracy.value:.1%}", scores.log_loss.value])
    print_table(["History", "System", "Pairs in the right order", "Log loss"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="Folder with histories/NAME.csv.")
    parser.add_argument("--quick", action="store_true", help="Leave out Through Time, which takes minutes.")
    options = parser.parse_args()
    log_loss_table(options.data, not options.quick)
    pairs_table(options.data)


if __name__ == "__main__":
    main()
