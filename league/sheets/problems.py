"""What a reader has to say about a file: problems to mend, questions to answer, rows it passed over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.errors import Refusal, listed, some_of

# More than a screenful in one message helps nobody; `SheetRefusal.problems` still has them all.
_PROBLEMS_IN_MESSAGE = 50
_LINES_IN_SENTENCE = 5
_QUOTED_CHARACTERS = 40


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    code: str
    line: int | None = None
    # The column's heading, or its letter where it has none.
    column: str = ""
    # Named only in a workbook with several.
    worksheet: str = ""

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        column = f", column {self.column}" if self.column else ""
        start = f"Worksheet {quoted(self.worksheet)}, line" if self.worksheet else "Line"
        return f"{start} {self.line}{column}: {self.message}"


@dataclass(frozen=True, slots=True)
class Answer:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class Question:
    """Something the file leaves open. `choice` names the field of `Choices` that settles it.

    With no answers to choose from, it takes columns' letters.
    """

    choice: str
    text: str
    answers: tuple[Answer, ...]

    def __str__(self) -> str:
        options = listed((f"“{answer.value}” ({answer.label})" for answer in self.answers), "or")
        return f"{self.text} Set the {self.choice.replace('_', ' ')} to {options or 'letters such as B,C'}."


@dataclass(frozen=True, slots=True)
class Skipped:
    """Rows passed over for one reason."""

    reason: str
    lines: Sequence[int]

    def __str__(self) -> str:
        count = len(self.lines)
        return f"Skipped {count:,} {'row' if count == 1 else 'rows'} ({on_lines(self.lines)}): {self.reason}."


class SheetRefusal(Refusal):
    """Everything that is wrong with a file, at once. The message has one problem on each line."""

    def __init__(self, problems: Iterable[Problem] = (), questions: Iterable[Question] = ()) -> None:
        self.problems = tuple(problems)
        self.questions = tuple(questions)
        sentences = [*map(str, self.questions), *map(str, self.problems[:_PROBLEMS_IN_MESSAGE])]
        if len(self.problems) > _PROBLEMS_IN_MESSAGE:
            sentences.append(f"There are {len(self.problems) - _PROBLEMS_IN_MESSAGE:,} more problems.")
        code = "open_question" if self.questions else "bad_sheet"
        super().__init__("\n".join(sentences), code=code, field="file")


def on_lines(lines: Sequence[int]) -> str:
    return f"{'line' if len(lines) == 1 else 'lines'} {some_of(lines, _LINES_IN_SENTENCE)}"


def quoted(text: str) -> str:
    """A cell as a message shows it: short, on one line, and with nothing that a terminal would obey."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_QUOTED_CHARACTERS])
    return f"“{shown}{'…' if len(text) > _QUOTED_CHARACTERS else ''}”"
