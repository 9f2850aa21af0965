"""The work that is due, found without the queries that an empty table already answers."""

from django.apps import apps
from django.db import connection

from league.work.chores import all_chores

# A chore has nothing to do while this model has no rows. One that is not listed is always asked.
SUBJECTS = {
    "courts.follow": "matchmaking.CourtPlan",
    "cups.open_fixtures": "matchmaking.Cup",
    "discord.do_duty": "evenside.BotDuty",
    "evenside.drop_file": "evenside.StoredFile",
    "evenside.drop_receipts": "evenside.Receipt",
    "evenside.drop_upload": "evenside.Upload",
    "evenside.settle_map": "evenside.ServerMap",
    "evenside.sweep_imports": "league.ImportBatch",
    "honours.count_votes": "matchmaking.BestPlayerVote",
    "honours.crown": "league.Season",
    "league.run_job": "league.Job",
    "matchmaking.begin_night": "matchmaking.Night",
    "matchmaking.choose_maps": "matchmaking.Contest",
    "matchmaking.close_lobby": "matchmaking.Lobby",
    "matchmaking.extend_series": "matchmaking.Series",
    "matchmaking.lapse_night": "matchmaking.Night",
    "matchmaking.open_sign_ups": "matchmaking.Night",
    "matchmaking.run_queue": "matchmaking.Queue",
    "webhooks.announce": "evenside.Webhook",
}


def chores_without_subjects():
    tables = (apps.get_model(label)._meta.db_table for label in SUBJECTS.values())
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f"EXISTS (SELECT 1 FROM {table})" for table in tables))
        return {name for name, has_rows in zip(SUBJECTS, cursor.fetchone(), strict=True) if not has_rows}


def due_work(prefix=""):
    """What a sweep would find, of the chores whose names begin so."""
    idle = chores_without_subjects()
    asked = [chore for name, chore in all_chores().items() if name.startswith(prefix) and name not in idle]
    return [(chore.name, subject_id) for chore in asked for subject_id in chore.due()]
