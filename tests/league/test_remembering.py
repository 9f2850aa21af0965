import weakref
from datetime import UTC, datetime

from league.models import League
from league.queries.remembering import remembered


class Answer:
    def __init__(self, question):
        self.question = question


def test_an_answer_is_kept_until_its_version_changes_and_then_let_go():
    league = League(pk=1, created_at=datetime(2026, 1, 1, tzinfo=UTC))
    first = weakref.ref(remembered(league, 1, Answer, "table"))
    assert remembered(league, 1, Answer, "form").question == "form"
    assert remembered(league, 1, Answer, "table") is first()

    reborn = League(pk=1, created_at=datetime(2026, 1, 2, tzinfo=UTC))
    assert remembered(reborn, 1, Answer, "table") is not first()

    assert remembered(league, 2, Answer, "table").question == "table"
    assert first() is None
