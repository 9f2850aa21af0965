from itertools import chain

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from league.sheets.writer import write_csv
from matchmaking.fairness.tables import Table

# Without it, Excel takes UTF-8 for the computer's own encoding and garbles names. Programs prefer none.
BYTE_ORDER_MARK = "\ufeff"


def csv_response(name: str, table: Table, *, for_excel: bool = True) -> HttpResponse:
    return HttpResponse(
        "".join(chain(BYTE_ORDER_MARK * for_excel, write_csv(*table))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )
