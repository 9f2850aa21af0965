"""How a planned night looks in a channel."""

from collections.abc import Sequence

from evenside.presenters.discord.messages import GREEN, RED, Button, Message, bold, name_lines, plain
from evenside.presenters.sign_ups import headcount
from matchmaking.models import Night, SignUp
from matchmaking.sign_ups.queries import list_of


def title(night: Night) -> str:
    """Each reader's Discord shows the time on their own clock."""
    place = f", {plain(night.place)}" if night.place else ""
    return f"{bold(night.league.name)}, <t:{int(night.time.timestamp())}:F>{place}"


def night_card(night: Night, lead: Sequence[str] = ()) -> Message:
    listed = list_of(night)
    night = listed.night
    if night.is_called_off:
        return Message([f"{title(night)} is called off."])
    lines = [*lead, title(night), *([f"Note: {plain(night.note)}"] if night.note else [])]
    lines += name_lines(f"In ({headcount(listed)}):", _names(listed.signed_up))
    if listed.waiting:
        lines += name_lines("Waiting:", _names(listed.waiting))
    options = {"night_id": night.pk}
    buttons = [
        Button("In", "signup", options | {"answer": "in"}, GREEN),
        Button("Out", "signup", options | {"answer": "out"}, RED),
    ]
    return Message(lines, buttons, again=("night", options), commands=["-# Answer with `/signup`."])


def _names(rows: Sequence[SignUp]) -> list[str]:
    return [plain(row.player.name) for row in rows]
