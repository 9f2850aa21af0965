"""A mode's stats as a whole: who has which grade, what was left out, and the grade classifier."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from league.errors import Refusal
from league.models import Mode
from league.queries.games import read_history
from league.queries.players import player_names
from league.work.jobs import Progress, part_of
from league.work.kept import KeptReport, history_version, kept_report
from ratings.models import Ladder, LadderState, Rating
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import freshness, tracked_ladder
from ratings.queries.profiles import BATCH, profiles_of
from ratings.replay import to_match
from ratings.sbipr.grades import GRADES
from ratings.sbipr.recipe import Recipe, parse_recipe

if TYPE_CHECKING:
    from ratings.sbipr.profiles import Profile

STATS_REPORT = "ratings.stats"
GRADE_SUGGESTION = "ratings.grade_suggestion"
# Enough to mend in a sitting; the earlier ones then come into view.
LINES_LISTED = 100


@dataclass(frozen=True)
class Graded:
    id: int
    name: str
    rating: float
    profile: "Profile"


def published_recipe(ladder: Ladder) -> Recipe:
    """The one that the profiles were made with, while a changed one is being replayed."""
    published = LadderState.objects.filter(ladder=ladder).values_list("settings", flat=True).first()
    return parse_recipe((ladder.settings if published is None else published).get("recipe"))


def best_first(ladder: Ladder) -> QuerySet[Rating]:
    return ladder.ratings.select_related("player").defer("state").order_by("-rating", "player_id")


def graded(mode: Mode, ratings: Sequence[Rating]) -> list[Graded]:
    profiles = profiles_of(mode, [row.player_id for row in ratings])
    return [
        Graded(row.player_id, row.player.name, row.rating, profiles[row.player_id])
        for row in ratings
        if row.player_id in profiles
    ]


def stats_report(mode: Mode) -> KeptReport:
    report = _request(mode, STATS_REPORT)
    if report.result is None:
        return report
    lines = report.result["left_out"]
    names = player_names(mode.league, [line["player"] for line in lines])
    named = [line | {"name": names[line["player"]]} for line in lines if line["player"] in names]
    return replace(report, result=report.result | {"left_out": named})


def grade_suggestion(mode: Mode, stats: Mapping[str, float]) -> KeptReport:
    """For a newcomer's totals from elsewhere. Impossible ones are refused at once."""
    from ratings.sbipr.classifier import newcomer_line

    newcomer_line(published_recipe(tracked_ladder(mode, SBIPR)), stats)
    return _request(mode, GRADE_SUGGESTION, stats=stats)


def survey_stats(mode: Mode, progress: Progress) -> dict[str, Any]:
    from ratings.sbipr.classifier import grade_accuracy

    recipe, profiles = _everyone(mode, part_of(progress, 0, 3))
    cleaning = _cleaning(mode, recipe, part_of(progress, 1, 3))
    used = {stat for profile in profiles for stat in profile.stats_used}
    grades = Counter(profile.grade for profile in profiles)
    try:
        accuracy, why_not = asdict(grade_accuracy(recipe, profiles)), ""
        accuracy["by_grade"] = [{"grade": grade, **tally} for grade, tally in accuracy["by_grade"].items()]
    except Refusal as refusal:
        accuracy, why_not = None, refusal.message
    return cleaning | {
        "stats_used": [stat for stat in recipe.weighed_stats if stat in used],
        "stats_missing": [stat for stat in recipe.weighed_stats if stat not in used],
        "grades": [{"grade": grade, "players": grades[grade]} for grade in GRADES],
        "accuracy": accuracy,
        "why_no_accuracy": why_not,
    }


def suggest(mode: Mode, progress: Progress, stats: Mapping[str, float]) -> dict[str, Any]:
    from ratings.sbipr.classifier import suggest_grade

    return asdict(suggest_grade(*_everyone(mode, progress), stats))


def _request(mode: Mode, kind: str, **params: Any) -> KeptReport:
    """These jobs read the published profiles, so they wait while those lag."""
    tracked_ladder(mode, SBIPR)
    version = history_version(mode.league, lambda: freshness(mode).up_to_date)
    return kept_report(mode.league, kind, {"mode": mode.pk, **params}, version)


def _everyone(mode: Mode, progress: Progress) -> tuple[Recipe, list["Profile"]]:
    ladder = tracked_ladder(mode, SBIPR)
    players = list(ladder.ratings.order_by("player_id").values_list("player", flat=True))
    profiles: list[Profile] = []
    for first in range(0, len(players), BATCH):
        profiles += profiles_of(mode, players[first : first + BATCH]).values()
        progress(first / len(players))
    return published_recipe(ladder), profiles


def _cleaning(mode: Mode, recipe: Recipe, progress: Progress) -> dict[str, Any]:
    """Of the whole history, where a profile knows only of a player's latest games."""
    from ratings.sbipr.lines import match_lines

    games = mode.games.counted()
    total, done, lines_read, lines_left_out = games.count(), 0, 0, 0
    latest: deque[dict[str, Any]] = deque(maxlen=LINES_LISTED)
    for chunk in read_history(games):
        for game, teams in chunk:
            if lines := sum(bool(line) for team in teams for line in team.stats):
                players = [player for team in teams for player in team.players]
                _, reasons = match_lines(recipe, to_match(mode, game, teams))
                lines_read += lines
                lines_left_out += len(reasons)
                latest.extendleft(
                    {"game": game.pk, "player": players[row], "reason": reason}
                    for row, reason in reasons.items()
                )
        done += len(chunk)
        progress(done / max(total, done, 1))
    return {"lines_read": lines_read, "lines_left_out": lines_left_out, "left_out": list(latest)}
