"""Putting a file into the database and dropping it, a part at a time."""

from collections.abc import Callable
from datetime import timedelta
from typing import IO

from django.db.models import QuerySet
from django.utils import timezone

from evenside.models.files import FilePart, StoredFile
from league.models import League
from league.services.changes import make_way

PART_BYTES = 2**20
# Time to store it, and for an export to be fetched.
KEEP_FOR = timedelta(minutes=15)


def store_file(
    league: League, content: IO[bytes], still_alive: Callable[[], None] = lambda: None
) -> StoredFile:
    file = league.files.create(keep_until=timezone.now() + KEEP_FOR)
    while data := content.read(PART_BYTES):
        file.parts.create(data=data)
        still_alive()
        make_way()
    return file


def unwanted_files() -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(keep_until__lte=timezone.now(), upload=None)


def drop_file(file_id: int) -> None:
    file = unwanted_files().filter(pk=file_id)
    for part in list(FilePart.objects.filter(file__in=file).values_list("pk", flat=True)):
        FilePart.objects.filter(pk=part).delete()
        make_way()
    file.delete()
