"""The roles given to a table's columns so far, and what the guessing has to tell or ask."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from league.errors import listed
from league.sheets.choices import Choices
from league.sheets.layouts.cells import outcomes
from league.sheets.layouts.columns import Column
from league.sheets.layouts.roles import IGNORE, ROW_ROLES, Role
from league.sheets.problems import Answer, Question, quoted
from league.sheets.table import Table, column_letter
from league.sheets.words import FLAGS, fold

# The same side wins this many games running, or two columns agree on them, by chance in one sheet in thirty.
TELLING_GAMES = 6
# Of the games. The rest may be slips of the pen.
NEARLY_ALL = 0.9
_COLUMNS_IN_SENTENCE = 12
_OPPOSITES = {"win": "loss", "loss": "win", "draw": "draw"}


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
    # Whether the better score is written first, whichever side won.
    scores_follow_winner: bool = False
    # What a column's own words for a win, a loss and a draw are, as other columns bear out.
    meanings: dict[int, dict[str, str]] = field(default_factory=dict)
    # The one who keeps the sheet, plays on the first side and is never named.
    diarist: str = ""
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

    def lettered(self, letters: str | None) -> list[Column]:
        wanted = (letters or "").split(",")
        return [column for column in self.columns if column_letter(column.index) in wanted]

    @property
    def is_by_player(self) -> bool:
        return bool(self.having(*ROW_ROLES))

    def is_chosen(self, columns: Iterable[Column]) -> bool:
        """Whether the organizer has said what one of these columns holds."""
        pointed = self.lettered(self.choices.players_in) + self.lettered(self.choices.result_in)
        return any(column.index in self.choices.roles or column in pointed for column in columns)

    def named(self, columns: list[Column]) -> str:
        labels = [self.table.label(column.index) for column in columns[:_COLUMNS_IN_SENTENCE]]
        if len(columns) > len(labels):
            labels.append(f"{len(columns) - len(labels)} more")
        return f"{'column' if len(columns) == 1 else 'columns'} {listed(labels)}"

    def side_of(self, column: Column) -> int:
        """The side whose mark the column's heading has, if only by its initial."""
        heading = column.heading
        # "Team 1 wins" is about side 1, whoever won.
        mark = heading.marks[0] if heading.marks and self.having("players") else heading.side
        exact = [side for side, known in self.side_marks.items() if known == mark]
        initial = [side for side, known in self.side_marks.items() if mark.isalpha() and known[:1] == mark]
        if heading.says("conceded") and len(self.side_marks) == 2:
            plain = replace(heading, concepts=heading.concepts - {"conceded"})
            return 3 - (self.side_of(replace(column, heading=plain)) or 1)
        if heading.says("team") and list(self.side_marks.values()) == ["", ""]:
            return {"1": 1, "a": 1, "2": 2, "b": 2}.get(mark, 0)
        return (exact or initial)[0] if mark and len(exact or initial) == 1 else 0

    def outcomes_in(self, column: Column) -> dict[str, str]:
        """What its cells say. Under "Lost", a yes is a loss."""
        cells = self.table.columns[column.index]
        meanings = self.meanings.get(column.index) or outcomes(cells)
        if (
            column.heading.side == "loser"
            and column.index not in self.meanings
            and all(not cell or fold(cell) in FLAGS for cell in meanings)
        ):
            return {cell: _OPPOSITES[meaning] for cell, meaning in meanings.items()}
        return meanings

    def is_asking(self, *choices: str) -> bool:
        return any(question.choice in choices for question in self.questions)

    def ask(self, choice: str, text: str, /, **answers: str) -> None:
        if not self.is_asking(choice):
            self.questions.append(Question(choice, text, tuple(Answer(*pair) for pair in answers.items())))

    def settle_unused(self, roles: dict[Column, Role]) -> None:
        """For columns that may have these roles: the organizer says whether they do."""
        if roles and not self.choices.unused_results:
            columns = list(roles)
            text = f"What is in {self.named(columns)}, such as {quoted(columns[0].filled[0])}?"
            labels = listed(dict.fromkeys(role.label[0].lower() + role.label[1:] for role in roles.values()))
            answers = {"use": labels} | (
                {"loser": "which side lost"} if Role("winner") in roles.values() else {}
            )
            self.ask("unused_results", text, **answers, ignore="something that does not decide the games")
        for column, role in roles.items() if self.choices.unused_results in ("use", "loser") else ():
            is_reversed = self.choices.unused_results == "loser" and role == Role("winner")
            self.give(column, Role("loser") if is_reversed else role)

    def ask_which_word_wins(self, column: Column) -> None:
        """For two words that we do not know, and that no score explains."""
        known = outcomes(column.filled)
        words = sorted({fold(cell) for cell in column.filled if known.get(cell) != "draw"})
        if column.index in self.meanings or len(words) != 2 or {"win", "loss"} <= set(known.values()):
            return
        order = ("loss", "win") if self.choices.winner == "last" else ("win", "loss")
        meanings = dict(zip(words, order, strict=True))
        cells = set(self.table.columns[column.index])
        self.meanings[column.index] = known | {c: meanings[fold(c)] for c in cells if fold(c) in meanings}
        if not self.choices.winner:
            who = "player" if self.is_by_player else "first side"
            text = f"Which word in {self.named([column])} says that the {who} won?"
            self.ask("winner", text, first=quoted(words[0]), last=quoted(words[1]))

    def ask_numbers(self, where: str, whose: str = "") -> None:
        text = f"Are the numbers in {where} {whose}scores or places?"
        self.ask("numbers", text, scores="scores", places="places, or anything else of which the lowest wins")
