from django.db import models

from league.models import League


class Receipt(models.Model):
    """The first answer to an API request that carried an Idempotency-Key."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+", db_index=False)
    # Of the Idempotency-Key together with the API key that sent it.
    key_hash = models.CharField(max_length=64)
    request_hash = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    body = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key_hash"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return f"Receipt {self.pk}"
