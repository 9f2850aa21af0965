from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.describing import describe
from evenside.api.ratings.reports import RatingJobSerializer, report_response, report_responses
from ratings.queries.comparison import comparison_report
from ratings.systems.evaluation.comparison import Comparison, Entry, Ranking
from ratings.systems.evaluation.scores import CalibrationBin, Estimate, Scores

describe(
    Estimate,
    "ComparisonEstimate",
    "A figure and its 95% interval, whose ends are null where a single game leaves them unknown.",
)
describe(
    CalibrationBin, "ComparisonBin", "The games whose favourite was given a chance from `start` to `end`."
)
describe(Scores, "ComparisonScores")
describe(Entry, "ComparisonEntry", behind="Log loss less the leader's.")
describe(Ranking, "ComparisonRanking", entries="Best first.")
ComparisonSerializer = describe(
    Comparison,
    scored_games="Those of the second half that had a winner.",
    team_rules="SUM, MAX, MIN and SBATR.",
    team_rules_from="The system whose ratings the team rules use.",
)


class ComparisonJobSerializer(RatingJobSerializer):
    result = ComparisonSerializer(allow_null=True)


class ComparisonViewSet(LeagueViewSet):
    @extend_schema(responses=report_responses(ComparisonJobSerializer))
    @action(detail=False)
    def comparison(self, request: Request, slug: str) -> Response:
        """Which rating suits us? 202 until the first replay has finished."""
        return report_response(comparison_report(self.mode), ComparisonJobSerializer)
