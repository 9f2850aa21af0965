"""Games and other rows as CSV or xlsx, in which text stays text."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from itertools import chain

from league.numbers import format_number
from league.results import GameResult
from league.sheets.text import guarded

Cell = str | float | date | datetime | None

GAMES_HEADER = ("game", "played_at", "team", "player", "rank", "score")
# Fields of a game, which have columns only where some game uses them.
DETAILS = ("sets", "forfeit", "rated", "map", "notes")
# Those of them that no stat can be called.
RESERVED = ("rated", "map", "notes")
# The team of a game in which everyone won or lost together.
EVERYONE = "all"
_OWN = "own_"
# Any separator that the reader knows is quoted, so that none can be mistaken for the file's own.
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')
# All but tabs and line breaks. A workbook cannot hold them, and they keep CSV from passing for text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f]")


def write_games(
    games: Iterable[GameResult], stat_names: Sequence[str], details: Sequence[str] = ()
) -> Iterator[str]:
    """The games file, line by line."""
    return write_csv(*game_rows(games, stat_names, details))


def game_rows(
    games: Iterable[GameResult], stat_names: Sequence[str], details: Sequence[str] = ()
) -> tuple[list[str], Iterator[list[Cell]]]:
    """The games file's header and rows, with those of `DETAILS` named, for `write_csv` or `write_xlsx`."""

    def rows() -> Iterator[list[Cell]]:
        for number, game in enumerate(games, 1):
            for index, team in enumerate(game.teams):
                side = index + 1 if len(game.teams) > 1 else EVERYONE
                about = [_sets(game, index) if name == "sets" else _detail(game, name) for name in details]
                for seat, player in enumerate(team.players):
                    stats = map((team.stats[seat] if team.stats else {}).get, stat_names)
                    yield [number, game.played_at, side, player, team.rank, team.score, *about, *stats]

    return [*GAMES_HEADER, *details, *(stat_heading(name, details) for name in stat_names)], rows()


def is_games_csv(data: bytes) -> bool:
    """Its first line settles what it is, whatever its notes may look like."""
    return data[:100].removeprefix(BOM_UTF8).startswith(",".join(GAMES_HEADER).encode())


def stat_heading(name: str, details: Sequence[str] = ()) -> str:
    """A player's stat must not pass for a detail of the game, in a file that has these."""
    return _OWN + name if name.lower() in RESERVED or _clashes(name, details) else name


def stat_under(heading: str, details: Sequence[str]) -> str:
    return heading.removeprefix(_OWN) if _clashes(heading, details) else heading


def _clashes(name: str, details: Sequence[str]) -> bool:
    """“own_sets” does too, since that is what “sets” becomes."""
    bare = re.sub(f"^({_OWN})+", "", name).lower()
    return bare in details and bare not in RESERVED


def _sets(game: GameResult, index: int) -> str | None:
    """The team's own scores come first. Without the brackets, a spreadsheet would make a date of 6-4."""
    if not (ours := game.teams[index].sets):
        return None
    pairs = zip(ours, game.teams[1 - index].sets, strict=True)
    return f"[{' '.join(f'{own}-{other}' for own, other in pairs)}]"


def _detail(game: GameResult, name: str) -> str | None:
    value: bool | str = game.is_forfeit if name == "forfeit" else getattr(game, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = _CONTROLS.sub("", re.sub("\r\n?", "\n", value))
    return f'"{text}"' if _has_outer_space(text) else text or None


def detail_text(cell: str) -> str:
    """Readers trim every cell, so text that starts or ends with a space is written in quotation marks."""
    return cell[1:-1] if cell[:1] == cell[-1:] == '"' and _has_outer_space(cell[1:-1]) else cell


def _has_outer_space(text: str) -> bool:
    """Also within quotation marks of its own, which would otherwise be taken for ours."""
    core = text.strip('"')
    return core != core.strip()


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """Any rows as lines of CSV. Text that a spreadsheet would run gets an apostrophe, which readers drop."""
    for row in chain([header], rows):
        yield ",".join(map(_csv_cell, row)) + "\n"


def _csv_cell(value: Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        text = guarded(value)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, date):
        return _timestamp(value)
    return str(value) if isinstance(value, int) else format_number(value)


def _timestamp(when: date) -> str:
    if isinstance(when, datetime) and when.tzinfo:
        return when.astimezone(UTC).isoformat().replace("+00:00", "Z")
    return when.isoformat()


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]], *, title: str = "Sheet") -> bytes:
    """Any rows as a workbook. Excel has no time zones, so an instant is written as text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[^\w -]", " ", title)[:31].strip() or "Sheet")
    sheet.freeze_panes = "A2"

    def cell(value: Cell) -> object:
        if isinstance(value, date) and not _excel_keeps(value):
            value = _timestamp(value)
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "", ILLEGAL_CHARACTERS_RE.sub("", value)))
        # openpyxl would take "=1+1" for a formula and "#N/A" for an error.
        text.data_type = "s"
        return text

    for row in chain([header], rows):
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _excel_keeps(when: date) -> bool:
    """Excel's calendar starts in 1900, and it cannot tell midnight from a day without a time."""
    if isinstance(when, datetime) and (when.tzinfo or when.microsecond or when.time() == datetime.min.time()):
        return False
    return when.year > 1900
