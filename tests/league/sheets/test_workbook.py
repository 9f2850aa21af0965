import io
import zipfile

import pytest

from league.errors import Refusal
from league.sheets import limits
from league.sheets.roster import read_roster
from league.sheets.table import read_table, read_tables
from league.sheets.workbook import is_workbook
from tests.league.sheets.helpers import SAMPLES, told, workbook

FORMATS = ["xlsx", "xls", "ods"]


def sample(extension):
    """One workbook as LibreOffice saves it in each format. Its table starts at B3."""
    return (SAMPLES / f"cells.{extension}").read_bytes()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def changed(data, member, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {member: change(members[member])})


def xlsx(change):
    return changed(workbook(Games=[["name"], [1]]), "xl/worksheets/sheet1.xml", change)


def ods(*sheets):
    tables = "".join(f'<table:table table:name="S{i}">{rows}</table:table>' for i, rows in enumerate(sheets))

    def change(xml):
        start, end = xml.index(b"<table:table "), xml.index(b"</office:spreadsheet>")
        return xml[:start] + tables.encode() + xml[end:]

    return changed(sample("ods"), "content.xml", change)


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text="", times=1, attributes=""):
    start = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


@pytest.mark.parametrize("extension", FORMATS)
def test_every_format_gives_the_same_cells(extension):
    assert is_workbook(sample(extension))
    games, notes = read_tables(sample(extension))
    assert (games.worksheet, notes.worksheet) == ("Games", "Notes")
    assert games.header[:7] == ("", "When", "Clock", "Red", "Blue", "Score", "Points")
    assert [(line, *cells[1:7]) for line, cells in games.rows] == [
        (4, "2026-03-02", "19:30", "Søren", "李 伟", "10:07", "1.5"),
        (5, "2026-03-02T19:45:00", "", "#N/A", "Ana\nBo", "25:23", "3"),
        (7, "2026-03-09", "", "#REF!", "#REF!", "#DIV/0!", "0"),
        (8, "", "", "Cy", "Di", "3-3", "3"),
    ]
    assert games.columns[8] == ["76561197960265729", "7.65611979602657e+16", "007", ""]


@pytest.mark.parametrize("extension", FORMATS)
def test_a_worksheet_is_found_by_name_unless_it_is_hidden(extension):
    assert read_table(sample(extension), worksheet="Notes", has_header=False).columns == (["Read me"],)
    with pytest.raises(Refusal, match="only “Games” and “Notes”"):
        read_table(sample(extension), worksheet="Hidden")


def test_ods_repeats_are_written_out_but_for_the_blank_ones_at_the_end():
    data = ods(
        row(cell("Winner"), cell("Loser"), cell(times=16_382))
        + row(cell("Ana<text:s/><text:span>Silva</text:span>"), cell("Bo"), times=2)
        + row(cell(times=16_384), times=1_048_573)
    )
    assert told(data) == "Ana Silva > Bo; Ana Silva > Bo"
    assert read_table(data).skipped == ()


def test_ods_errors_in_any_language_are_errors():
    error = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    data = ods(row(cell("#BEZUG!", attributes=error), cell("Err:502", attributes=error)))
    assert read_table(data, has_header=False).columns == (["#VALUE!"], ["#VALUE!"])


def test_a_roster_comes_from_the_longest_worksheet():
    data = ods(row(cell("Read me")), row(cell("Ana")) + row(cell("Bo")), row(cell("Old")))
    assert [entry.name for entry in read_roster(data).entries] == ["Ana", "Bo"]


@pytest.mark.parametrize("first", [["Cy"], ["Name", "Rating"]])
def test_an_error_is_no_name_in_a_roster(first):
    with pytest.raises(Refusal, match=r"Line 3.*“#REF!” is a formula’s error"):
        read_roster(workbook(Players=[first, ["Ana", 1500], ["#REF!"], ["Bo", 900]]))


def xls_with_a_loop():
    """The chain of short sectors, whose table the header points to, leads back to its start."""
    data = bytearray(sample("xls"))
    table = 512 + 512 * int.from_bytes(data[60:64], "little")
    data[table + 4 : table + 8] = bytes(4)
    return bytes(data)


FAR_CELL = b'<row r="9"><c r="XFD9"><v>1</v></c></row></sheetData>'
WIDE_AND_LONG = row(cell("x", times=1_000)) + row(cell("y"), times=29_999)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: (SAMPLES / "password.xlsx").read_bytes(), "password"),
        (
            lambda: changed(
                sample("ods"),
                "META-INF/manifest.xml",
                lambda xml: xml.replace(b"/>", b"><manifest:encryption-data/></manifest:file-entry>", 1),
            ),
            "password",
        ),
        (lambda: zipped({"readme": "hello"}), "not an xlsx, xls or ods"),
        *((lambda extension=extension: sample(extension)[:3000], "damaged") for extension in FORMATS),
        (xls_with_a_loop, "damaged"),
        (lambda: xlsx(lambda xml: xml[:-30]), "damaged"),
        (lambda: ods(row(cell("Ana")) + "<table:table-row>"), "damaged"),
        (lambda: xlsx(lambda xml: b'<!DOCTYPE x [<!ENTITY e "1">]>' + xml), "damaged"),
        (lambda: zipped({"big": bytes(limits.MAX_UNZIPPED_BYTES + 1)}), "once unzipped"),
        (lambda: xlsx(lambda xml: xml.replace(b"</sheetData>", FAR_CELL)), "1,024 columns"),
        (lambda: ods(row(cell("x", times=10**12))), "1,024 columns"),
        (lambda: ods(row(cell(times=16_000), cell("x"))), "1,024 columns"),
        (lambda: ods(row(cell("x"), times=10**12)), "2,000,000 rows"),
        (lambda: ods(row(cell(), times=10**12) + row(cell("x"))), "2,000,000 rows"),
        (lambda: ods(row(cell("x", times=1_000), times=1_000_000)), "30,000,000 cells"),
        (lambda: ods(row(cell("x")), WIDE_AND_LONG), "30,000,000 cells"),
        (lambda: ods(*[row(cell("x"))] * 101), "100 worksheets"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(make())
