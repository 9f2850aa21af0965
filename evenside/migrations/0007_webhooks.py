from typing import Any

from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Concat


def join_addresses(apps: Any, schema_editor: Any) -> None:
    address = Concat(Value("https://discord.com/api/webhooks/"), "webhook_id", Value("/"), "token")
    apps.get_model("evenside", "Webhook").objects.update(url=address)


class Migration(migrations.Migration):
    dependencies = [("evenside", "0006_stopped_maps")]

    operations = [
        migrations.RenameModel("DiscordWebhook", "Webhook"),
        migrations.AddField(
            "webhook",
            "url",
            models.CharField(default="", max_length=2000, verbose_name="address"),
            preserve_default=False,
        ),
        migrations.RunPython(join_addresses),
    ]
