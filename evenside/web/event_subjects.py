"""What events are about, as it is called now, and in which mode."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Model
from django.utils import formats, timezone

from evenside.web.visits import Visit
from league.models import Event, Game, ImportBatch, Mode
from matchmaking.models import Cup, Lobby, Night, Queue, Round, Wish
from ratings.models import Ladder

# By the noun of an action, where its subject belongs to a mode.
_MODELS: dict[str, type[Model]] = {
    "game": Game,
    "server_result": Game,
    "file": ImportBatch,
    "import": ImportBatch,
    "lobby": Lobby,
    "draft": Lobby,
    "map": Lobby,
    "report": Lobby,
    "night": Night,
    "cup": Cup,
    "round": Round,
    "queue": Queue,
    "ready_check": Queue,
    "wish": Wish,
    "rating_system": Ladder,
}


@dataclass(frozen=True)
class Subject:
    name: str
    mode: Mode | None = None
    # The last word of a phrase, if the name takes its place.
    instead_of: str = ""

    def after(self, phrase: str) -> str:
        return f"{phrase.removesuffix(self.instead_of).strip()} {self.name}".strip()


def subjects_of(visit: Visit, events: Sequence[Event]) -> dict[int, Subject]:
    """By event. One that has been deleted goes by what the log has of it."""
    wanted = defaultdict[type[Model], set[int]](set)
    for event in events:
        if (model := _MODELS.get(event.noun)) and (pk := _row_of(event)):
            wanted[model].add(pk)
    found = {(model, pk): each for model, ids in wanted.items() for pk, each in _look_up(visit, model, ids)}

    def subject(event: Event) -> Subject:
        now = found.get((_MODELS.get(event.noun, Event), _row_of(event) or 0), Subject(""))
        return now if now.name else Subject(str(event.subject_name or event.subject_id or ""), now.mode)

    return {event.pk: subject(event) for event in events}


def _row_of(event: Event) -> int | None:
    return event.after.get("queue") if event.noun == "ready_check" else event.subject_id


def _look_up(visit: Visit, model: type[Model], ids: Collection[int]) -> Iterator[tuple[int, Subject]]:
    modes = {mode.pk: mode for mode in visit.modes}
    rows = model._base_manager.filter(pk__in=ids, mode__in=list(modes))
    if model is Lobby:
        for pk, mode, number, court in rows.values_list("pk", "mode", "number", "court"):
            yield pk, Subject(court or modes[mode].lobby_name(number, pk).lower(), modes[mode], "lobby")
    elif model is Cup:
        for pk, mode, name in rows.values_list("pk", "mode", "name"):
            yield pk, Subject(name, modes[mode], "cup")
    elif model is Night:
        for pk, mode, planned, begun in rows.values_list("pk", "mode", "starts_at", "started_at"):
            day = formats.date_format(timezone.localtime(planned or begun), "D j M")
            yield pk, Subject(f"the night of {day}", modes[mode], "night")
    else:
        for pk, mode in rows.values_list("pk", "mode"):
            yield pk, Subject("", modes[mode])
