"""How large a file may be. The sizes leave room for 100,000 games of ten players with stats."""

from league.errors import Refusal

MAX_BYTES = 128 * 2**20
MAX_ROWS = 2_000_000
# Wide enough for a matrix of a thousand players, or a hundred seats with their stats.
MAX_COLUMNS = 1_024
# Eight bytes each in memory.
MAX_CELLS = 30_000_000
# A workbook is read about twenty times slower than CSV, so it has a limit of its own.
MAX_UNZIPPED_BYTES = 100 * 2**20
MAX_WORKSHEETS = 100
# JSON is held whole, at several times its size. This is about 25,000 plays of BG Stats.
MAX_JSON_BYTES = 48 * 2**20


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        message = f"The file is too large: the limit is {limit:,} {unit}. Split it into smaller files."
        raise Refusal(message, code="file_too_large", field="file")
