from django.db import models

from league.models import League


class StoredFile(models.Model):
    """An upload or an export, kept where every machine can reach it, in parts that are quick to write."""

    league = models.ForeignKey(League, models.CASCADE, related_name="files")
    # After this it is dropped, unless an upload has it.
    keep_until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"File {self.pk}"


class FilePart(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Part {self.pk}"
