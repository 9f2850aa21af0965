"""The roles given to a table's columns so far, and what the guessing has to tell or ask."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from league.errors import listed
from league.sheets.choices import Choices
from league.sheets.layouts.columns import Column
from league.sheets.layouts.roles import IGNORE, Role
from league.sheets.problems import Answer, Question
from league.sheets.table import Table

_COLUMNS_IN_SENTENCE = 12


@dataclass
class Plan:
    table: Table
    choices: Choices
    columns: list[Column]
    roles: dict[int, Role] = field(default_factory=dict)
    # What the headings call each side, such as "red" or "a", by the side's number.
    side_marks: dict[int, str] = field(default_factory=dict)
    is_games_file: bool = False
    first_side_won: bool = False
    notices: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def role(self, column: Column) -> Role:
        return self.roles.get(column.index, IGNORE)

    def give(self, column: Column, role: Role) -> None:
        """The first role given stands, and the organizer's are given first."""
        self.roles.setdefault(column.index, role)

    def give_first(self, columns: Iterable[Column], kind: str, side: int = 0) -> None:
        """For a role that only one column can have."""
        column = next((column for column in columns if column.index not in self.roles), None)
        if column and Role(kind, side) not in self.roles.values():
            self.give(column, Role(kind, side))

    def free(self, *kinds: str) -> list[Column]:
        """The columns without a role; if kinds of content are named, only those."""
        return [c for c in self.columns if c.index not in self.roles and (not kinds or c.kind in kinds)]

    def having(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if self.role(column).kind in kinds]

    def named(self, columns: list[Column]) -> str:
        labels = [self.table.label(column.index) for column in columns[:_COLUMNS_IN_SENTENCE]]
        if len(columns) > len(labels):
            labels.append(f"{len(columns) - len(labels)} more")
        return f"{'column' if len(columns) == 1 else 'columns'} {listed(labels)}"

    def ask(self, choice: str, text: str, **answers: str) -> None:
        if all(question.choice != choice for question in self.questions):
            self.questions.append(Question(choice, text, tuple(Answer(*pair) for pair in answers.items())))

    def ask_numbers(self, where: str) -> None:
        text = f"Are the numbers in {where} scores or places?"
        self.ask("numbers", text, scores="they are scores", places="1 is the winner")
