from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from typing import Any

from django.db import transaction

from evenside.management.base import LeagueCommand
from evenside.management.sheet_options import (
    add_sheet_options,
    chosen_in,
    offer_to_merge,
    pair_of,
    with_its_options,
)
from evenside.transfer import importing, previews
from league.actors import COMMAND_LINE
from league.errors import Refusal, listed
from league.models import League, Mode
from league.numbers import format_number
from league.queries.leagues import find_mode
from league.services.changes import validate
from league.services.deletion import delete_league
from league.services.import_plans import DOUBTFUL_ROWS, REPEATS, Plan
from league.services.imports import sweep_imports
from league.services.leagues import DEFAULT_MODE_NAME, create_league, create_mode, update_mode
from league.sheets.choices import Choices
from league.sheets.problems import quoted
from league.sheets.reader import Inspection
from league.sheets.similar import Lookalike
from league.work.dispatch import without_waking
from ratings.services.catch_up import finish_ratings

NAMES_SHOWN = 30
GAMES_SHOWN = 20
OUTCOMES = {
    "correct": "corrects game",
    "keep": "differs from, and will not change, game",
    "add": "is added as another game, though it is like game",
    None: "may be another game, or correct game",
}
CONFLICTS = {"edited": " It was edited here.", "older": " An import has corrected it since.", "": ""}


class Command(LeagueCommand):
    help = "Import a file of games and rate them. The league, mode and players are created as needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV, TSV, xlsx or PGN; - for standard input.")
        super().add_arguments(parser)
        add = parser.add_argument
        add("--dry-run", action="store_true", help="Show how the file would be read, and store nothing.")
        add("--time-zone", metavar="ZONE", help="For a new league, such as Europe/Oslo. Left out, UTC.")
        add(
            "--new-person",
            action="append",
            metavar="NAME",
            help="Not the player whose alias or old name it is.",
        )
        add(
            "--correction",
            type=pair_of,
            action="append",
            metavar="GAME=correct|keep|add",
            help="What to do with the row that differs from this game, or from any: '*=keep'.",
        )
        add_sheet_options(parser, without=())

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        mode, data = self._mode_or_draft(options), self.read_file(file)
        importing.refuse_archive(data, file)
        own = {"new_people": options["new_person"] or [], "corrections": dict(options["correction"] or ())}
        choices = importing.choices_for(mode, chosen_in(options) | own)
        inspection = importing.examine(mode, data, choices)
        del data
        if inspection.is_ready:
            for notice in inspection.sheet.notices:
                self.stderr.write(notice)
        with without_waking():
            if dry_run:
                preview = _preview(mode, inspection, choices)
                self.write_lines(f"{line}\n" for line in _described(preview))
                if inspection.is_ready and not preview["is_ready"]:
                    is_repeat = preview["questions"][0]["choice"] == REPEATS.choice
                    raise Refusal(with_its_options(REPEATS if is_repeat else DOUBTFUL_ROWS))
            if not inspection.is_ready:
                raise Refusal("\n".join(_objections(inspection)))
            if not dry_run:
                self._import(mode, inspection, choices, Path(file).name)

    def _import(self, draft: Mode, inspection: Inspection, choices: Choices, name: str) -> None:
        mode, said = _saved(draft), list[str]()

        def note(plan: Plan) -> None:
            said.extend(_beyond_adding(previews.outcome_of(mode, inspection, choices, plan)))
            if plan.questions:
                raise Refusal(
                    "\n".join([*said, *map(with_its_options, plan.questions), "Nothing was stored."])
                )

        try:
            with self.progress("Storing games") as progress:
                report = importing.store(
                    mode, COMMAND_LINE, inspection, choices, name, progress, on_plan=note
                )
        except BaseException:
            if draft.league.pk is None and not mode.league.games.visible().exists():
                delete_league(mode.league)
            raise
        # A large file's games would otherwise stay in memory beside the ratings.
        inspection.sheet.games.clear()
        with self.progress("Rating them  ") as progress:
            finish_ratings(mode.league, progress)
        sweep_imports(mode.league)
        for line in said:
            self.stderr.write(line)
        for notice in report.notices:
            self.stderr.write(f"{notice} If that is wrong, use --repeats.")
        self.stdout.write(importing.summary(report))

    def _mode_or_draft(self, options: dict[str, Any]) -> Mode:
        """Unsaved if it is new, so that a file which is refused leaves nothing behind."""
        slug, zone, low_wins = options["league"], options["time_zone"], options["low_score_wins"]
        draft = Mode(name=options["mode"] or DEFAULT_MODE_NAME, high_score_wins=not low_wins)
        league = League.objects.filter(slug=slug).first()
        if league is None:
            draft.league = League(name=slug, slug=slug, time_zone=zone or "UTC")
            validate(draft.league)
            return draft
        if zone and zone != league.time_zone:
            raise Refusal(f"This league's time zone is {league.time_zone}. Change it in its settings.")
        try:
            return find_mode(league, options["mode"])
        except Refusal:
            draft.league = league
            return draft


def _saved(mode: Mode) -> Mode:
    if mode.pk:
        return mode
    league = mode.league
    if league.pk:
        return create_mode(league, COMMAND_LINE, mode.name, high_score_wins=mode.high_score_wins)
    with transaction.atomic():
        made = create_league(
            COMMAND_LINE, league.name, slug=league.slug, mode_name=mode.name, time_zone=league.time_zone
        )
        return update_mode(find_mode(made), COMMAND_LINE, high_score_wins=mode.high_score_wins)


def _preview(mode: Mode, inspection: Inspection, choices: Choices) -> dict[str, Any]:
    if mode.pk:
        return previews.preview_games(mode, inspection, choices)
    with transaction.atomic():
        preview = previews.preview_games(_saved(mode), inspection, choices)
        transaction.set_rollback(True)
    return preview


def _objections(inspection: Inspection) -> Iterator[str]:
    yield from map(with_its_options, inspection.questions)
    yield from map(str, inspection.problems)
    if any(problem.code == "mode_has_scores" for problem in inspection.problems):
        yield "Nothing was stored. Name a new --mode for these games."
    elif inspection.problems and inspection.may_skip:
        yield "Nothing was stored. Mend these rows, or leave them out with --skip-bad-rows."
    elif not inspection.questions and any(problem.code != "no_games" for problem in inspection.problems):
        yield "Nothing was stored. --dry-run shows what each column was taken for, and --column changes it."


def _described(preview: dict[str, Any]) -> Iterator[str]:
    yield "Columns:"
    for column in preview["columns"]:
        heading = f" {quoted(column['heading'])}" if column["heading"] else ""
        yield f"  {column['letter']}{heading}: {column['role_label']} ({column['role']})"
    if games := preview["first_games"][:GAMES_SHOWN]:
        yield "Games to add:"
    for game in games:
        yield f"  {game['played_at'] or 'No date'}: {' v '.join(map(_team, game['teams']))}"
    if more := preview["to_add"] - len(games):
        yield f"  and {more:,} more"
    yield from _beyond_adding(preview)
    if names := preview["new_players"][:NAMES_SHOWN]:
        more = preview["new_player_count"] - len(names)
        yield f"New players: {listed([*names, f'{more:,} more'] if more else names)}."
    yield from (offer_to_merge(Lookalike(**pair)) for pair in preview["lookalikes"])
    to_add = f"{importing.counted(preview['to_add'], 'game')} to add"
    to_correct = f" {preview['to_correct']:,} to correct," if preview["to_correct"] else ""
    yield f"{to_add},{to_correct} and {preview['already_there']:,} there already. Nothing was stored."


def _beyond_adding(outcome: dict[str, Any]) -> Iterator[str]:
    for each in outcome["resolved"]:
        if each["reason"] == "merge":
            yield f"{each['name']} → {each['player']}"
        elif not each["is_new_person"]:
            reason, option = each["reason"].replace("_", " "), f"--new-person {quote(each['name'])}"
            yield f"{each['name']} → {each['player']} ({reason}). For someone else, use {option}"
    for each in outcome["corrections"]:
        conflict = CONFLICTS[each["conflict"]]
        yield f"Line {each['line']} {OUTCOMES[each['answer']]} {each['game']} ({each['summary']}).{conflict}"
        for change in each["changes"]:
            before, after = (" ".join(change[side].split()) or "none" for side in ("before", "after"))
            yield f"  {change['field']}: {before} → {after}"
    if more := outcome["correction_count"] - len(outcome["corrections"]):
        yield f"{more:,} more rows differ from their games."
    if outcome["corrections"]:
        yield "To decide otherwise, use --correction GAME=correct, GAME=keep or GAME=add."


def _team(team: dict[str, Any]) -> str:
    score = "" if team["score"] is None else f", score {format_number(team['score'])}"
    return f"{' + '.join(team['players'])} (place {team['rank']}{score})"
