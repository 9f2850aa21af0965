"""A receipt was the league's, and becomes one API key's, so that a retry still finds it after the upgrade."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from django.db import migrations


def _possible_senders(apps: Any, receipt: Any) -> list[Any]:
    """The key that the activity log names, or failing that every key that could have sent the request."""
    keys = apps.get_model("league", "ApiKey").objects.filter(league=receipt.league_id, can_write=True)
    keys = list(keys.filter(created_at__lte=receipt.created_at))
    answer = json.loads(receipt.body or "null")
    if not isinstance(answer, dict) or not isinstance(answer.get("id"), int):
        return keys
    just_before = (receipt.created_at - timedelta(seconds=5), receipt.created_at)
    events = apps.get_model("league", "Event").objects.filter(
        league=receipt.league_id, subject_id=answer["id"], at__range=just_before
    )
    actors = set(events.values_list("actor", flat=True))
    return [key for key in keys if any(actor.endswith(f"{key.name} (API)") for actor in actors)] or keys


def give_receipts_to_keys(apps: Any, schema_editor: Any) -> None:
    receipts = apps.get_model("evenside", "Receipt").objects
    for pk in list(receipts.values_list("pk", flat=True)):
        receipt = receipts.get(pk=pk)
        made_at, sent = receipt.created_at, receipt.key_hash
        senders = _possible_senders(apps, receipt)
        receipt.delete()
        for key in senders:
            receipt.pk, receipt.key_hash = None, hashlib.sha256((key.token_hash + sent).encode()).hexdigest()
            receipt.save()
            receipts.filter(pk=receipt.pk).update(created_at=made_at)


class Migration(migrations.Migration):
    dependencies = [("evenside", "0004_remembered_choices"), ("league", "0002_history_version")]

    operations = [migrations.RunPython(give_receipts_to_keys)]
