"""What the pages of a player and of a game say about ratings."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.describing import Describer, describe
from evenside.api.fields import NumberField
from evenside.api.leaderboard import LeaderboardRowSerializer
from evenside.api.ratings.stats import StatProfileSerializer
from evenside.api.tables import HonourSerializer
from evenside.presenters.explanations import Easing, Explanation, easing_of, explain_game, why_it_shifts
from evenside.presenters.games import view_games
from league.errors import Conflict
from league.models import Game, Player
from league.queries.players import find_player
from matchmaking.honours.queries import awards_of
from ratings.models import Ladder
from ratings.queries.bests import Best, Bests, bests_of
from ratings.queries.form import Form, form_of
from ratings.queries.head_to_head import HeadToHead, Meetings, head_to_head
from ratings.queries.history import CHART_GAMES, COMPANY_GAMES, Company, partners_and_rivals, rating_history
from ratings.queries.ladders import official_ladder, tracked_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.maps import MapRecord, record_by_map
from ratings.queries.profiles import profiles_of
from ratings.queries.results import results_of
from ratings.queries.streaks import Run
from ratings.queries.tiers import tiers_of


class SystemQuerySerializer(serializers.Serializer[Any]):
    system = serializers.CharField(required=False, help_text="A tracked system. Left out, the official one.")


EasingSerializer = describe(Easing, without=["mean"], matched_as="The mean that teams are made with.")
PlayerCompanySerializer = describe(
    Company, "PlayerCompany", "The player's results with, or against, this other one.", draws=int
)
GameExplanationSerializer = describe(
    Explanation,
    "GameExplanation",
    summary="Such as “Blue had been expected to win by 4, and won by 1.”",
    expected_margin="In the first team's favour.",
)


class PlayerRatingSerializer(LeaderboardRowSerializer):
    system = serializers.CharField()
    up_to_date = serializers.BooleanField()
    why_it_shifts = serializers.CharField(
        allow_blank=True, help_text="Empty if only their own games move it."
    )
    easing = EasingSerializer(allow_null=True, help_text="While the mode eases this newcomer in.")
    profile = StatProfileSerializer(allow_null=True, help_text="Where the mode tracks SBIPR.")
    partners = PlayerCompanySerializer(many=True, help_text="Those they win most with.")
    rivals = PlayerCompanySerializer(many=True, help_text="Those they lose most against.")


class RatingStepSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    day = serializers.DateField()
    rating_before = serializers.FloatField()
    rating = serializers.FloatField()
    mean = serializers.FloatField()
    uncertainty = serializers.FloatField()


_describe = Describer("Player")
_describe(Best, value=NumberField(), day=serializers.DateField())
_describe(Run, first_day=serializers.DateField(), last_day=serializers.DateField())
_describe(
    Meetings,
    scored="By their team, in the games where both sides have a score.",
    last_games="The ids of the latest five, newest first.",
)
FormSerializer = _describe(
    Form,
    results="The latest five, oldest first.",
    streak="The latest result, and how many like it came in a row.",
    season="The running one, whose table the place is in. Null for all time.",
    place="Null with too few games.",
    day=serializers.DateField(help_text="Their latest day of play."),
    gain="In rating, since that day began.",
    places_moved="On that table's latest day of play. Up is positive.",
)
BestsSerializer = _describe(
    Bests,
    highest_rating="After one of their games.",
    biggest_win="The margin over the runner-up.",
    biggest_upset="The chance that their team was given.",
    best_score="Their team's highest, or its lowest where the low score wins.",
)
HeadToHeadSerializer = _describe(
    HeadToHead,
    against="Among many teams, to finish ahead of the other is to win.",
    chance="Theirs today, one against one.",
    player=serializers.CharField(help_text="From whose side this is told."),
    other=str,
)


class PlayerRecordSerializer(serializers.Serializer[Any]):
    up_to_date = serializers.BooleanField(help_text="False while ratings are catching up.")
    form = FormSerializer(allow_null=True, help_text="Null until they have a game that counts.")
    bests = BestsSerializer()
    maps = _describe(MapRecord, played=int)(many=True, help_text="The most played first.")
    honours = HonourSerializer(many=True, help_text="In every mode, newest first.")


# A class statement cannot name a field `with`.
OtherPlayerQuerySerializer = type(
    "OtherPlayerQuerySerializer",
    (serializers.Serializer,),
    {"with": serializers.CharField(help_text="A name, an alias, `id:12`, `discord:123` or `steam:123`.")},
)


class PlayerRatingViewSet(LeagueViewSet):
    def get_queryset(self) -> QuerySet[Player]:
        return self.league.players.all()

    @extend_schema(parameters=[SystemQuerySerializer], responses=PlayerRatingSerializer)
    @action(detail=True)
    def rating(self, request: Request, slug: str, pk: str) -> Response:
        """Their rating, grade, partners and rivals."""
        player, ladder = self.get_object(), self._ladder()
        board = leaderboard(self.mode, ladder)
        row = board.row_of(player.pk)
        partners, rivals = partners_and_rivals(player, results_of(self.mode, player, COMPANY_GAMES))
        facts = row.as_data() | {
            "system": board.system,
            "tier": tiers_of(self.mode, [player.pk]).get(player.pk),
            "up_to_date": board.up_to_date,
            "why_it_shifts": why_it_shifts(ladder),
            "easing": easing_of(self.mode, ladder, player.pk, row.games) if ladder.is_official else None,
            "profile": profiles_of(self.mode, [player.pk]).get(player.pk),
            "partners": partners,
            "rivals": rivals,
        }
        return Response(PlayerRatingSerializer(facts).data)

    @extend_schema(
        parameters=[SystemQuerySerializer],
        responses=RatingStepSerializer(many=True),
        description=f"Their rating after each of their latest {CHART_GAMES:,} games, newest first.",
    )
    @action(detail=True, url_path="rating-history")
    def history(self, request: Request, slug: str, pk: str) -> Response:
        ladder, player = self._ladder(), self.get_object()
        history = rating_history(ladder, player, results_of(self.mode, player, CHART_GAMES))
        page = self.paginate_queryset(history[::-1]) or []
        steps = [{"game": game, "day": day, **change._asdict()} for game, day, change in page]
        return self.get_paginated_response(RatingStepSerializer(steps, many=True).data)

    @extend_schema(responses=PlayerRecordSerializer)
    @action(detail=True)
    def record(self, request: Request, slug: str, pk: str) -> Response:
        """Their form, streaks, bests, maps and honours, from the games that the table counts."""
        player, mode = self.get_object(), self.mode
        ladder, results = official_ladder(mode), results_of(mode, player)
        board = leaderboard(mode)
        facts = {
            "up_to_date": board.up_to_date,
            "form": form_of(mode, ladder, board.row_of(player.pk), results),
            "bests": bests_of(mode, ladder, player, results),
            "maps": record_by_map(results),
            "honours": awards_of(player),
        }
        return Response(PlayerRecordSerializer(facts).data)

    @extend_schema(parameters=[OtherPlayerQuerySerializer], responses=HeadToHeadSerializer)
    @action(detail=True, url_path="head-to-head")
    def head_to_head(self, request: Request, slug: str, pk: str) -> Response:
        """Their games against and with another player, and the official odds between the two."""
        player, mode = self.get_object(), self.mode
        other = find_player(self.league, self.validated(OtherPlayerQuerySerializer)["with"], field="with")
        found = head_to_head(mode, official_ladder(mode), player, other, results_of(mode, player))
        return Response(
            HeadToHeadSerializer({"player": player.name, "other": other.name, **vars(found)}).data
        )

    def _ladder(self) -> Ladder:
        system = self.validated(SystemQuerySerializer).get("system")
        return tracked_ladder(self.mode, system) if system else official_ladder(self.mode)


class GameExplanationViewSet(LeagueViewSet):
    serializer_class = GameExplanationSerializer

    def get_queryset(self) -> QuerySet[Game]:
        return self.league.games.visible()

    @action(detail=True)
    def explanation(self, request: Request, slug: str, pk: str) -> Response:
        """Why ratings moved. 409 for a game that is voided, unrated or not rated yet."""
        game = self.get_object()
        explanation = explain_game(view_games([game])[0], official_ladder(game.mode))
        if explanation is None:
            raise Conflict("This game has moved no ratings.", code="not_rated")
        return Response(GameExplanationSerializer(explanation).data)
