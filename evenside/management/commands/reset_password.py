from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.urls import reverse

from evenside.management.base import DatabaseCommand
from league.actors import COMMAND_LINE
from league.errors import Refusal
from league.models import User
from league.services.members import issue_password_reset


class Command(DatabaseCommand):
    help = "Print a one-time link with which someone chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise Refusal(f"There is no account called “{username}”.")
        path = reverse("link", args=[issue_password_reset(user, COMMAND_LINE)])
        self.stdout.write(f"{settings.SITE_URL or 'http://127.0.0.1:8000'}{path}")
