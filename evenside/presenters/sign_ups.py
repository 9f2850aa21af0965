"""A planned night in words: its list for a chat, and its entry in a calendar."""

from collections.abc import Iterable, Mapping
from datetime import UTC, timedelta

from django.utils import formats, timezone

from evenside.presenters.chat import chat_text
from league.models import League
from matchmaking.models import Night, SignUp
from matchmaking.sign_ups.queries import SignUpList

# Beyond this many, numbered empty lines would only make the message long.
EMPTY_SLOTS_SHOWN = 10
# A plan has no end, and a calendar needs one.
CALENDAR_LENGTH = timedelta(hours=2)
_ANSWERS = {"in": "you are in", "waiting": "you are on the wait list", "out": "you are out"}


def when(night: Night) -> str:
    return formats.date_format(night.time.astimezone(night.league.zone), "l j F, H:i")


def headcount(listed: SignUpList) -> str:
    capacity = listed.night.capacity
    return f"{len(listed.signed_up)} of {capacity}" if capacity else str(len(listed.signed_up))


def list_text(listed: SignUpList, link: str) -> str:
    night = listed.night
    lines = [f"{chat_text(night.league.name)}, {when(night)}"]
    if night.is_called_off:
        return f"{lines[0]} is called off.\n{link}"
    details = {"Place": night.place, "Note": " / ".join(filter(str.strip, night.note.splitlines()))}
    lines += [f"{label}: {chat_text(' '.join(text.split()))}" for label, text in details.items() if text]
    empty = (
        [""] * listed.places_left if listed.places_left and listed.places_left <= EMPTY_SLOTS_SHOWN else []
    )
    lines += [f"In ({headcount(listed)}):", *_numbered(listed.signed_up, empty)]
    if listed.waiting:
        lines += ["Waiting:", *_numbered(listed.waiting, [])]
    return "\n".join([*lines, f"Sign up: {link}"])


def calendar_of(league: League, nights: Iterable[tuple[Night, str]], answers: Mapping[int, str]) -> bytes:
    """Each night comes with its page's address, and the answers are by night."""
    # Few sites are asked for one, so the others' processes do not load it.
    import icalendar

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Evenside//Nights//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", league.name)
    calendar.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    has_modes = league.modes.count() > 1
    for night, address in nights:
        title, answer = (
            f"{league.name}, {night.mode.name}" if has_modes else league.name,
            answers.get(night.pk),
        )
        note = "called off" if night.is_called_off else _ANSWERS.get(answer or "")
        # Each week is an instant of its own, so no calendar has to know the league's daylight saving.
        start = night.time.astimezone(UTC)
        facts = {
            "uid": f"night-{night.pk}-{league.created_at:%Y%m%d%H%M%S%f}@evenside",
            "dtstamp": timezone.now(),
            "dtstart": start,
            "dtend": start + CALENDAR_LENGTH,
            "summary": f"{title} ({note})" if note else title,
            "location": night.place,
            "description": f"{night.note}\n{address}".strip(),
            "url": address,
            "status": "CANCELLED" if night.is_called_off else "CONFIRMED",
            "transp": "OPAQUE" if answer == SignUp.Status.IN else "TRANSPARENT",
        }
        event = icalendar.Event()
        for name, value in facts.items():
            if value:
                event.add(name, value)
        calendar.add_component(event)
    return calendar.to_ical()


def _numbered(rows: Iterable[SignUp], empty: list[str]) -> list[str]:
    names = [chat_text(row.player.name) for row in rows] + empty
    return [f"{number}. {name}".strip() for number, name in enumerate(names, 1)]
