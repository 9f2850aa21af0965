"""Honours in words."""

from collections.abc import Callable, Iterator, Sequence

from evenside.presenters.tables import short_number, with_unit
from league.errors import listed
from matchmaking.honours.queries import Award, Roll
from matchmaking.models import Honour
from ratings.tables.rules import RATING


def title_of(award: Award) -> str:
    return "Joint champions" if award.is_title and award.is_shared else award.honour.get_kind_display()


def reason_for(award: Award) -> str:
    """Such as "14 goals"."""
    honour = award.honour
    # Rating scales differ, and three figures say enough on any of them.
    rating = f"{honour.figure:z.{max(0, 3 - len(str(int(abs(honour.figure)))))}f}"
    if honour.kind == Honour.Kind.MOST_IMPROVED:
        return f"rating up {rating}"
    if honour.kind == Honour.Kind.PLAYERS_PLAYER:
        return f"best player of {with_unit(short_number(honour.figure), 'nights')}"
    if honour.out_of:
        return f"won {short_number(honour.figure)} of {honour.out_of}"
    return with_unit(rating if honour.unit == RATING else short_number(honour.figure), honour.unit)


def season_lines(rolls: Sequence[Roll], escape: Callable[[str], str]) -> Iterator[str]:
    """For a chat, in which `escape` keeps users' text as text. Beside an overall roll, titles are brief."""
    has_overall = any(roll.mode is None for roll in rolls)
    for roll in rolls:
        where = f"{escape(roll.mode.name)} · " if roll.mode and len(rolls) > 1 else ""
        for award in roll.awards:
            if award.is_title or not (has_overall and roll.mode):
                holders = listed(" & ".join(escape(player.name) for player in each) for each in award.holders)
                yield f"{where}{title_of(award)}: {holders} ({escape(reason_for(award))})"
