import io
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from league.errors import Refusal
from league.sheets import limits
from league.sheets.dates import parse_date, possible_orders
from league.sheets.problems import SheetRefusal
from league.sheets.roster import read_roster
from league.sheets.table import read_table
from league.sheets.writer import write_csv, write_xlsx
from tests.league.sheets.helpers import rows, told, workbook

PLAIN = "player,rating\nSøren,1500\nJosé,950\n"


def content(data):
    table = read_table(data)
    return [table.header[:2], *(row.cells[:2] for row in table.rows)]


def refusal_code(data):
    with pytest.raises(Refusal) as caught:
        read_table(data)
    return caught.value.code


@pytest.mark.parametrize(
    "data",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        *(PLAIN.replace(",", separator).encode() for separator in (";", "\t", " | ", ", ", "    ")),
        *(PLAIN.replace("\n", end).encode() for end in ("\r\n", "\r", ",\n", "\n\n", "\n-----\n")),
        *(
            f"{start}\n{PLAIN}".encode()
            for start in ("sep=,", "Ratings", "# made on Monday, by hand", "Ratings,\n,")
        ),
        *(f"{PLAIN}{end}".encode() for end in ("Total,2450", "player,rating", "# the end", ",\n,", "\x1a")),
        f"```\n{PLAIN}```".encode(),
        f"Exported,2026-01-02\nLeague,Office\n\n{PLAIN}".encode(),
        '"player" ,"rating"\n"Søren" ,1500\nJosé,="950"'.encode(),
        workbook(Notes=[["Read me"]], Pool=[["player", "rating"], ["Søren", 1500.0], ["José", 950]]),
    ],
)
def test_one_table_however_it_was_saved(data):
    assert content(data) == [("player", "rating"), ("Søren", "1500"), ("José", "950")]


NAMES = ["Søren", "É", "ß", "O’Neil", "§", "™", "Bo", "Łukasz", "Иван", "李", "たなか", "محمد", "🔥Ace🔥"]


@given(
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_short_list_in_unicode_keeps_its_letters(names, encoding):
    assert list(read_table("\n".join(names).encode(encoding), has_header=False).columns[0]) == names


@given(st.lists(st.sampled_from(NAMES[:7]), min_size=1, max_size=4))
def test_a_short_list_in_windows_1252_keeps_its_letters(names):
    assert list(read_table("\n".join(names).encode("cp1252"), has_header=False).columns[0]) == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    table = read_table(("Ana Silva,Bo Chen\n" * 20_000 + "Søren,Bo").encode(encoding))
    assert (table.columns[0][-1], table.encoding) == ("Søren", encoding)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Ana Bo 11 6 // Ana Cy 8 11", "Ana 11 > Bo 6; Cy 11 > Ana 8"),
        ("Ana Bo 11-6  // Ana Cy 8-11", "Ana 11 > Bo 6; Cy 11 > Ana 8"),
        ("2026-03-02 Ana 11 Bo 6 // 2026-03-03 Ana 8 Cy 11", "Ana 11 > Bo 6; Cy 11 > Ana 8"),
        ('"Ana Silva" Bo 11 6 // Bo Cy 8 11', "Ana Silva 11 > Bo 6; Cy 11 > Bo 8"),
        ("Ana Bo Cy Di 10 6 // Ana Cy Bo Di 3 10", "Ana+Bo 10 > Cy+Di 6; Bo+Di 10 > Ana+Cy 3"),
        ("Winner Loser // Ana Bo // Cy Ana", "Ana > Bo; Cy > Ana"),
        ("Ana Silva beat Bo Chen // Bo Chen beat Cy Holm", "Ana Silva > Bo Chen; Bo Chen > Cy Holm"),
        ("Ana beat Bo 11-6 // Bo beat Cy 11-9", "Ana 11 > Bo 6; Bo 11 > Cy 9"),
        (
            "Ana Silva 11-6 Bo Chen // Bo Chen 2-1 Ana Silva",
            "Ana Silva 11 > Bo Chen 6; Bo Chen 2 > Ana Silva 1",
        ),
        ("Ana & Bo vs Cy & Di 10-7 // Ana & Cy vs Bo & Di 3-10", "Ana+Bo 10 > Cy+Di 7; Bo+Di 10 > Ana+Cy 3"),
    ],
)
def test_single_spaces_part_cells_but_not_sentences(text, games):
    assert told(text) == games


@pytest.mark.parametrize(
    "text", ["Ana Silva // Bo Chen", "Player name // Ana Silva // Bo Chen", "Ana Silva 1500 // Bo Chen 900"]
)
def test_single_spaces_do_not_part_the_names_of_a_roster(text):
    assert [entry.name for entry in read_roster(rows(text)).entries] == ["Ana Silva", "Bo Chen"]


def test_full_names_between_single_spaces_do_not_pass_for_teams():
    with pytest.raises(SheetRefusal, match="Is “Ana Silva” one player or two"):
        told("Ana Silva 11 Bo Chen 6 // Bo Chen 3 Cy Holm 11")


def test_a_name_with_a_space_does_not_shift_its_line():
    with pytest.raises(SheetRefusal, match="“Ana Silva Cy 11 3” has 5 words"):
        told("Ana Bo 11 6 // Ana Silva Cy 11 3 // Bo Cy 11 2")


def test_lines_count_from_the_top_of_the_file():
    table = read_table(b'Title\n\nname,note\nAna,"two\nlines"\nBo,x\n', has_header=True)
    assert list(table.lines) == [4, 6]
    assert {s.reason: list(s.lines) for s in table.skipped} == {"blank": [2], "above the table": [1]}


def test_a_player_called_total_is_kept():
    assert content(b"player,rating\nAna,3\nBo,4\nTotal,5")[-1] == ("Total", "5")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1,5 // 1.234,5 // 2", [1.5, 1234.5, 2]),
        ("1.5 // 1,234 // −2", [1.5, 1234, -2]),
        ("1 234,5 // n/a // ", [1234.5, None, None]),
        ("1.500 // 950 // 1e3", [1500, 950, 1000]),
    ],
)
def test_a_column_has_one_decimal_convention(cells, numbers):
    text = "name;value // " + " // ".join(f"p{row};{cell}" for row, cell in enumerate(cells.split(" // ")))
    assert read_table(rows(text)).numbers(1) == numbers


def test_bad_numbers_are_all_named():
    with pytest.raises(SheetRefusal) as caught:
        read_table(rows("name,value // a,1 // b,ten // c,inf // d,2 // e,3")).numbers(1)
    assert [str(problem) for problem in caught.value.problems] == [
        "Line 3, column “value”: “ten” is not a number.",
        "Line 4, column “value”: “inf” is not a number.",
    ]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b" \n\n", "empty_file"),
        (lambda: b"a,b\n\x81\x8d,1\n", "not_a_sheet"),
        (lambda: b'{"players": ["Ana"]}', "not_a_sheet"),
        (lambda: b"%PDF-1.7", "not_a_sheet"),
        (lambda: bytes(range(256)), "not_a_sheet"),
        (lambda: b'a,b\n"Ana,1\nBo,2\n', "bad_sheet"),
        (lambda: b"a," * (limits.MAX_COLUMNS + 1), "file_too_large"),
        (lambda: b"a\n" * (limits.MAX_ROWS + 1), "file_too_large"),
        (lambda: bytes(limits.MAX_BYTES + 1), "file_too_large"),
    ],
)
def test_what_is_no_table_is_refused(make, code):
    assert refusal_code(make()) == code


@pytest.mark.parametrize(
    "text",
    [
        "2026-04-03", "2026/4/3", "2026.04.03", "20260403", "3/4/26", "03-04-2026", "3. 4. 2026",
        "3 April 2026", "Apr 3rd, 2026", "03-Apr-26", "Fri, 3 Apr 2026", "3 de abril de 2026",
        "ven. 3 avr. 2026", "2026年4月3日", "46115",
    ],
)  # fmt: skip
def test_spellings_of_a_day(text):
    assert parse_date(text, "day_first") == date(2026, 4, 3)


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("4/3/2026 12:05 AM", datetime(2026, 4, 3, 0, 5)),
        ("April 3, 2026 at 6pm", datetime(2026, 4, 3, 18)),
        ("46115.75", datetime(2026, 4, 3, 18)),
        ("1775239200", datetime(2026, 4, 3, 18, tzinfo=UTC)),
        ("2026-04-03 18:00:00 UTC", datetime(2026, 4, 3, 18, tzinfo=UTC)),
        (
            "Fri Apr 03 2026 18:00:00 GMT+0200 (CEST)",
            datetime(2026, 4, 3, 18, tzinfo=timezone(timedelta(hours=2))),
        ),
    ],
)
def test_spellings_of_a_time(text, when):
    assert parse_date(text, "month_first") == when


@pytest.mark.parametrize(
    "text", ["2026-02-30", "2026-04", "31/31", "last week", "0001-01-01T00:00+05:00", "3/4/202", "7"]
)
def test_no_such_date(text):
    with pytest.raises(Refusal, match="no such date"):
        parse_date(text)


@pytest.mark.parametrize(
    ("texts", "orders"),
    [
        (["3/4/2026", "13/4/2026", "2025-04-03"], ["day_first"]),
        (["3/4/2026", "4/13/2026", "31/31/2026"], ["month_first"]),
        (["3/4/2026", "5/4/2026"], ["day_first", "month_first"]),
        (["13/4/2026", "4/13/2026"], ["day_first", "month_first"]),
        (["26-03-02", "26-03-09"], ["day_first", "year_first"]),
    ],
)
def test_a_column_has_one_order_of_day_and_month(texts, orders):
    assert possible_orders(texts)[0] == orders


@pytest.mark.parametrize("text", ["3 April", "Fri, Apr 3rd", "3/4", "4/13", "29.2.", "3-Apr", "3/4 19:30"])
def test_a_date_without_a_year_is_refused_for_that(text):
    with pytest.raises(Refusal, match="has no year"):
        parse_date(text)


def test_a_formula_stays_text():
    assert list(write_csv(["name", "change"], [["=1+1", -2.0]])) == ["name,change\n", "'=1+1,-2\n"]
    cell = load_workbook(io.BytesIO(write_xlsx(["name"], [["=1+1"]]))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@given(
    st.lists(st.text("=+-@'\",;|#/ a1é_x0", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5)
)
def test_any_text_comes_back_the_same(names):
    header, body = ["name", "games"], [[name, 1] for name in names]
    for data in ("".join(write_csv(header, body)).encode(), write_xlsx(header, body)):
        assert list(read_table(data).columns[0]) == names
