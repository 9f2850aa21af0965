"""A file's way in: upload it, settle its preview, confirm it."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import OrganizerViewSet
from evenside.api.describing import describe
from evenside.api.fields import NumberField, mode_field, texts
from evenside.api.parsing import BoundedJSONParser
from evenside.models.imports import Upload
from evenside.transfer import uploads
from league.errors import Conflict, Refusal
from league.services.imports import ImportReport
from league.sheets.choices import CORRECTION_ANSWERS, OPTIONS
from league.sheets.limits import MAX_BYTES, check_size
from league.sheets.problems import Answer, Question
from league.sheets.reader import ColumnView
from league.sheets.roster import RosterEntry
from league.sheets.similar import Lookalike
from league.work.waiting import wait_for

WAIT_SECONDS = 8


class UploadEntrySerializer(serializers.Serializer[Any]):
    file = serializers.FileField(required=False, help_text="Send this as multipart, or else `text`.")
    text = serializers.CharField(required=False, trim_whitespace=False)
    name = serializers.CharField(required=False, max_length=200)
    holds = serializers.ChoiceField(
        Upload.Kind.values,
        default=Upload.Kind.GAMES,
        help_text="An archive is recognised whatever this says.",
    )
    mode = mode_field()


class SheetChoicesSerializer(serializers.Serializer[Any]):
    roles = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="By a column's `index`. Give only changes."
    )
    merges = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="From a spelling to the name it stands for."
    )
    new_people = texts(required=False, help_text="Names among `resolved` that are someone new.")
    corrections = serializers.DictField(
        child=serializers.ChoiceField(CORRECTION_ANSWERS),
        required=False,
        help_text="By a correction's `game`, or `*` for all of them.",
    )
    high_score_wins = serializers.BooleanField(
        required=False, help_text="Left out, as the mode says. A mode that has no scores yet takes it over."
    )
    skip_bad_rows = serializers.BooleanField(required=False)
    has_header = serializers.BooleanField(required=False)
    worksheet = serializers.CharField(required=False, trim_whitespace=False)
    players_in = serializers.CharField(required=False, help_text="Columns' letters, as in `B,C`.")
    result_in = serializers.CharField(required=False, help_text="Columns' letters.")
    kept_by = serializers.CharField(required=False, help_text="Whose diary the sheet is.")
    winning_score = NumberField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: serializers.ChoiceField(values, required=False) for name, values in OPTIONS.items()
        }


LabelledSerializer = describe(Answer, "Labelled")
SheetQuestionSerializer = describe(
    Question,
    "SheetQuestion",
    choice="The choice that answers it.",
    answers="Empty where it takes columns' letters.",
)
SheetColumnSerializer = describe(ColumnView, "SheetColumn", without=["role_label"])
LookalikeSerializer = describe(Lookalike)
RosterLineSerializer = describe(RosterEntry, "RosterLine", without=["line", "rating"], is_new=bool)
ImportReportSerializer = describe(ImportReport, without=["notices"], added="Games.")


class SheetTeamSerializer(serializers.Serializer[Any]):
    players = texts()
    rank = serializers.IntegerField()
    score = NumberField(allow_null=True)
    sets = serializers.ListField(child=serializers.IntegerField(), default=list)
    stats = serializers.DictField(child=serializers.DictField(child=NumberField()), default=dict)


class SheetGameSerializer(serializers.Serializer[Any]):
    played_at = serializers.CharField(allow_null=True)
    teams = SheetTeamSerializer(many=True)
    line = serializers.IntegerField(default=0)
    map = serializers.CharField(default="")
    notes = serializers.CharField(default="")
    rated = serializers.BooleanField(default=True)
    forfeit = serializers.BooleanField(default=False)


class ResolvedNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="As the file has it.")
    player = serializers.CharField(help_text="Whom it stands for, unless `is_new_person`.")
    reason = serializers.CharField(help_text="`alias`, `former_name` or `merge`.")
    is_new_person = serializers.BooleanField()
    games = serializers.IntegerField(help_text="Of those to add. For a merge they are not counted.")


class SheetChangeSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(
        help_text="`result`, `sets`, `stats`, `played_at`, `map`, `notes`, `rated` or `forfeit`."
    )
    before = serializers.CharField(help_text="In words.")
    after = serializers.CharField()


class SheetCorrectionSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    line = serializers.IntegerField()
    summary = serializers.CharField(help_text="The game as it is now.")
    changes = SheetChangeSerializer(many=True)
    likelihood = serializers.CharField(
        help_text="That the row is this game: `sure`, `doubtful` or `unlikely`."
    )
    conflict = serializers.CharField(
        help_text="`edited` if it would overwrite an edit made here, `older` if an earlier correction."
    )
    answer = serializers.CharField(
        allow_null=True, help_text="`correct`, `keep` or `add`; null until it is given."
    )


class UploadConfirmationSerializer(serializers.Serializer[Any]):
    seen = serializers.CharField(
        required=False, help_text="The preview's. With it, a preview that has changed since is not imported."
    )


class PreviewSerializer(serializers.Serializer[Any]):
    to_add = serializers.IntegerField(default=0, help_text="Games; for a roster, players.")
    to_correct = serializers.IntegerField(default=0)
    already_there = serializers.IntegerField(default=0)
    new_player_count = serializers.IntegerField(default=0)
    new_players = texts(default=list, help_text="The first 500.")
    problem_count = serializers.IntegerField(default=0)
    problems = texts(default=list, help_text="The first 500.")
    may_skip = serializers.BooleanField(default=False, help_text="Whether to offer `skip_bad_rows`.")
    notices = texts(default=list)
    worksheets = texts(default=list)
    questions = SheetQuestionSerializer(many=True, default=list)
    columns = SheetColumnSerializer(many=True, default=list)
    first_rows = serializers.ListField(child=texts(), default=list, help_text="A cell for each column.")
    roles = LabelledSerializer(many=True, default=list)
    first_games = SheetGameSerializer(many=True, default=list, help_text="The first 500 of those to add.")
    resolved = ResolvedNameSerializer(many=True, default=list)
    correction_count = serializers.IntegerField(default=0)
    corrections = SheetCorrectionSerializer(
        many=True, default=list, help_text="The first 500, doubtful ones first."
    )
    seen = serializers.CharField(default="", help_text="To send with the confirmation.")
    lookalikes = LookalikeSerializer(many=True, default=list)
    roster = RosterLineSerializer(many=True, default=list)


class UploadSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    holds = serializers.ChoiceField(Upload.Kind.values, source="kind")
    mode = serializers.CharField(source="mode.slug")
    status = serializers.CharField(
        help_text="`ready`, `not_ready` or `imported`. While it is `reading` or `storing`, ask again."
    )
    progress = serializers.FloatField(source="job.progress", allow_null=True)
    error = serializers.CharField(source="job.error", default="", help_text="Why the last step failed.")
    choices = SheetChoicesSerializer()
    preview = PreviewSerializer(allow_null=True)
    report = ImportReportSerializer(allow_null=True)


class UploadViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, OrganizerViewSet):
    """A file of games, a roster or an archive. It changes nothing until it is confirmed, and lasts a day."""

    serializer_class = UploadSerializer
    parser_classes = [BoundedJSONParser, parsers.MultiPartParser]

    def shown(self, pk: int) -> Any:
        """Work that takes a moment is waited for, which spares the caller asking again."""
        # Not by its league, which a restored one replaces.
        row = Upload.objects.filter(pk=pk).select_related("job", "mode")
        if job := get_object_or_404(row).job:
            with suppress(Conflict):
                wait_for(job, WAIT_SECONDS)
        return UploadSerializer(get_object_or_404(row)).data

    def get_queryset(self) -> QuerySet[Upload]:
        return uploads.uploads_of(self.league)

    @extend_schema(request=UploadEntrySerializer, responses={201: UploadSerializer})
    def create(self, request: Request, slug: str) -> Response:
        entry = self.validated(UploadEntrySerializer)
        if ("file" in entry) == ("text" in entry):
            raise Refusal("Send a file or a text: one of the two.", code="required", field="file")
        if file := entry.get("file"):
            check_size(file.size, MAX_BYTES, "bytes")
        name, data = (file.name, file.read()) if file else ("", entry["text"].encode())
        upload = uploads.add_upload(self.mode, self.actor, entry.get("name", name), data, entry["holds"])
        return self.answer_later(upload.pk, 201)

    @extend_schema(request={"application/json": SheetChoicesSerializer})
    @action(detail=True, methods=["put"], parser_classes=[BoundedJSONParser])
    def choices(self, request: Request, slug: str, pk: str) -> Response:
        """Replace its choices, and preview it again."""
        upload = uploads.change_choices(self.get_object(), self.actor, self.validated(SheetChoicesSerializer))
        return self.answer_later(upload.pk)

    @extend_schema(request={"application/json": UploadConfirmationSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, slug: str, pk: str) -> Response:
        """Import it as previewed."""
        upload = uploads.confirm_upload(
            self.get_object(), self.actor, **self.validated(UploadConfirmationSerializer)
        )
        return self.answer_later(upload.pk)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        uploads.discard_upload(self.get_object())
        return Response(status=204)
