"""What a file's rows would change in games that the league has, and whether to do so unasked.

Three versions of each fact are compared: the row's, the game's, and what the game was given at first or by
its last correction, which the activity log tells. So an edit made here is never taken for the sheet's doing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from league.models import Game, Mode
from league.names import name_key
from league.queries.games import CHUNK, stored_teams
from league.results import GameResult
from league.services.games import logged_facts, logged_teams
from league.services.import_traces import Stored
from league.services.team_facts import Seat, TeamFacts, with_fitting_sets
from league.sheets.alignment import MOST, Alignment, Fit
from league.sheets.choices import ALL_CORRECTIONS, Choices
from league.sheets.repeats import Trace, result_key
from league.work.jobs import Progress

# "result", "sets" and the `_FIELDS`, and each stat by (player, name).
Facts = dict[Hashable, Any]

# How sure it is that a row is the stored game, and what is done if the organizer does not say.
_USUAL_ANSWERS = {"sure": "correct", "doubtful": None, "unlikely": "add"}


@dataclass
class Correction:
    row: int
    # Its index among the stored games.
    index: int
    game: Game
    before: Sequence[TeamFacts]
    teams: Sequence[TeamFacts]
    # New values of the `_FIELDS`.
    fields: dict[str, Any]
    # Those names, "result", "sets" and "stats".
    changed: list[str]
    # Whether it does more than fill in what the game lacks.
    overwrites: bool
    # It would overwrite what was "edited" here, or go back to what an "older" sheet said.
    conflict: str
    likelihood: str = "sure"
    # "correct", "keep" the game as it is, or "add" the row as another game. None while that is a question.
    answer: str | None = "correct"


@dataclass
class _Past:
    """A game's facts that have ever been changed."""

    given: Facts = field(default_factory=dict)
    corrected_from: set[tuple[Hashable, Any]] = field(default_factory=set)


@dataclass(frozen=True)
class Comparison:
    mode: Mode
    rows: Sequence[GameResult]
    file: Sequence[Trace]
    stored: Stored
    player_ids: Mapping[str, int]
    # Those of "rated" and "is_forfeit" that the file has a column for. In a file without one every row has
    # the usual value, which is no reason to change a game.
    flags: Collection[str]

    def corrections(self, alignment: Alignment, choices: Choices, progress: Progress) -> list[Correction]:
        """Matches that would change nothing are left out."""
        matches = {row: game for row, game in alignment.pairs.items() if self._may_differ(row, game)}
        matches |= {row: game for row, (game, _) in alignment.near.items()}
        found = list(self._compared(sorted(matches.items()), progress))
        _weigh(found, self.file, self.stored.traces, alignment)
        for each in found:
            each.answer = choices.corrections.get(str(each.game.pk)) or usual_answer(each, choices)
        return found

    def _may_differ(self, row: int, index: int) -> bool:
        ours, theirs = self.file[row], self.stored.traces[index]
        if ours.details != theirs.details and (ours.details or self.flags):
            return True
        return ours.spelling != theirs.spelling and (
            ours.result != theirs.result or _is_retimed(ours, theirs)
        )

    def _compared(self, matches: list[tuple[int, int]], progress: Progress) -> Iterator[Correction]:
        league = self.mode.league
        forgotten = dict(
            league.events.filter(action="player.anonymised").values_list("subject_id", "subject_name")
        )
        renames = league.events.filter(action="player.changed", before__has_key="name")
        former = {
            (pk, name_key(before["name"])) for pk, before in renames.values_list("subject_id", "before")
        }
        # Dating only some of an undated list would put the others out of order.
        may_date = all(row.day for row in self.file)
        for start in range(0, len(matches), CHUNK):
            chunk = matches[start : start + CHUNK]
            ids = [self.stored.ids[index] for _, index in chunk]
            games = league.games.confirmed().select_related("mode", "league").in_bulk(ids)
            teams, pasts = stored_teams(ids), _pasts(self.mode, ids)
            for (row, index), pk in zip(chunk, ids, strict=True):
                if pk in games and games[pk].mode.high_score_wins == self.mode.high_score_wins:
                    seated = self._seated(row, index, forgotten, former)
                    facts = self._said(
                        row,
                        index,
                        games[pk],
                        seated,
                        forgotten,
                        may_date=may_date,
                        is_one_team=len(teams[pk]) == 1,
                    )
                    if found := self._correction(row, index, games[pk], teams[pk], seated, facts, pasts[pk]):
                        yield found
            progress(start / len(matches))

    def _seated(
        self, row: int, index: int, forgotten: Mapping[Any, str], former: Collection[tuple[Any, str]]
    ) -> list[TeamFacts]:
        """A name that has since been erased, or passed to someone else, still means the game's own player."""
        ours, theirs = self.file[row], self.stored.traces[index]
        gained, lost = set(ours.players) - set(theirs.players), set(theirs.players) - set(ours.players)
        is_same_row = ours.spelling in (theirs.spelling, theirs.first_spelling)
        same: dict[Any, Any] = {}
        keys = [name_key(name) for name in self.rows[row].players]
        was_renamed = any(
            (pk, key) in former and self.player_ids.get(key, key) in gained for pk in lost for key in keys
        )
        if len(gained) == len(lost) == 1 and (is_same_row or was_renamed or lost <= forgotten.keys()):
            same = {gained.pop(): lost.pop()}
        teams: list[TeamFacts] = []
        for team in self.rows[row].teams:
            seats = [self.player_ids.get(key, key) for key in map(name_key, team.players)]
            seats = [same.get(seat, seat) for seat in seats]
            teams.append((seats, team.rank or 1, team.score, team.stats, team.sets))
        return teams

    def _said(
        self,
        row: int,
        index: int,
        game: Game,
        seated: list[TeamFacts],
        forgotten: Mapping[Any, str],
        *,
        may_date: bool,
        is_one_team: bool,
    ) -> Facts:
        """What the row has to say. A blank cell says nothing."""
        result, ours, theirs = self.rows[row], self.file[row], self.stored.traces[index]
        facts = _team_facts(seated)
        if ours.spelling == theirs.spelling:
            del facts["result"]
        elif _is_retimed(ours, theirs) and (theirs.day or may_date):
            facts |= logged_facts({"played_at": result.played_at})
        for name in ("map", "notes"):
            text, stored = getattr(result, name), getattr(game, name)
            # A name that was erased from the text must not come back.
            if text.split() not in ([], stored.split()) and not any(n in stored for n in forgotten.values()):
                facts[name] = text
        if "is_forfeit" in self.flags or result.is_forfeit:
            facts["is_forfeit"] = result.is_forfeit
        was_never_rated = is_one_team or (game.is_forfeit and "is_forfeit" in facts)
        if "rated" in self.flags or not result.rated or was_never_rated:
            facts["rated"] = result.rated
        return facts

    def _correction(
        self,
        row: int,
        index: int,
        game: Game,
        before: Sequence[TeamFacts],
        seated: list[TeamFacts],
        said: Facts,
        past: _Past,
    ) -> Correction | None:
        now = _team_facts(before) | logged_facts({name: getattr(game, name) for name in _FIELDS})
        given = now | past.given
        news = {
            name: value
            for name, value in said.items()
            if not _is_known(name, value, now.get(name)) and not _is_known(name, value, given.get(name))
        }
        teams = seated if "result" in news else before
        playing = {seat for team in teams for seat in team[0]}
        news = {name: value for name, value in news.items() if isinstance(name, str) or _of(name) in playing}
        # The row's sets may not fit a game that was edited here, nor the game's a result that is corrected.
        has_new_sets = news.pop("sets", None) and teams[0][2] is not None
        sources = (seated, before) if has_new_sets else (before, seated if "result" in news else ())
        teams = with_fitting_sets(teams, sources)
        if _sets_of(teams) != now.get("sets"):
            news["sets"] = _sets_of(teams)
        if (now | news)["is_forfeit"] or len(teams) == 1:
            news = {name: value for name, value in news.items() if (name, value) != ("rated", True)}
        if not news:
            return None
        ours, theirs = self.file[row], self.stored.traces[index]
        is_first_version = "result" in news and ours.spelling == theirs.first_spelling != theirs.spelling
        conflict = ""
        if game.mode_id != self.mode.pk or any(now.get(name) != given.get(name) for name in news):
            conflict = "edited"
        elif is_first_version or news.items() & past.corrected_from:
            conflict = "older"
        is_moved = theirs.day is not None and (theirs.moment is not None or ours.day != theirs.day)
        overwrites = any(
            is_moved if name == "played_at" else not _is_gain(name, value, now.get(name))
            for name, value in news.items()
        )
        fields = {name: getattr(self.rows[row], name) for name in _FIELDS if name in news}
        changed = list(dict.fromkeys(name if isinstance(name, str) else "stats" for name in news))
        teams = _with_stats(teams, now | news)
        return Correction(row, index, game, before, teams, fields, changed, overwrites, conflict)


_FIELDS = ("played_at", "map", "notes", "rated", "is_forfeit")


def _of(stat: Any) -> Seat:
    player, _ = stat
    return player


def _is_retimed(row: Trace, game: Trace) -> bool:
    return row.moment != game.moment if row.moment else row.day not in (None, game.day)


def _team_facts(teams: Sequence[TeamFacts]) -> Facts:
    """The result is (with its scores, without them)."""
    scored, unscored = [team[:3] for team in teams], [(players, rank, None) for players, rank, *_ in teams]
    facts: Facts = {"result": (result_key(scored), result_key(unscored))}
    for players, _, _, lines, _ in teams:
        for player, line in zip(players, lines, strict=False):
            facts |= {(player, stat): value for stat, value in line.items()}
    return facts | ({"sets": sets} if (sets := _sets_of(teams)) else {})


def _sets_of(teams: Sequence[TeamFacts]) -> Hashable:
    """The winners' first, so that they are the same sets when a player is corrected."""
    in_order = sorted(teams, key=lambda team: (team[1], sorted(map(str, team[0]))))
    return tuple(sets for *_, sets in in_order if sets) or None


def _is_known(name: Hashable, said: Any, known: Any) -> bool:
    """A result without its scores is no news either."""
    return said[0] in known if name == "result" else said == known


def _is_gain(name: Hashable, said: Any, known: Any) -> bool:
    return known[0] == said[1] if name == "result" else known in (None, "")


def _with_stats(teams: Sequence[TeamFacts], facts: Facts) -> list[TeamFacts]:
    lines = defaultdict[Seat, dict[str, float]](dict)
    for name, value in facts.items():
        if isinstance(name, tuple):
            player, stat = name
            lines[player][stat] = value
    return [
        (players, rank, score, [lines[seat] for seat in players], sets)
        for players, rank, score, _, sets in teams
    ]


def _pasts(mode: Mode, game_ids: Sequence[int]) -> defaultdict[int | None, _Past]:
    pasts = defaultdict[int | None, _Past](_Past)
    edits = mode.league.events.filter(action="game.edited", subject_id__in=game_ids).order_by("id")
    for pk, before, after, is_undone in edits.values_list(
        "subject_id", "before", "after", "batch__is_staged"
    ):
        old, new, past = _logged(before), _logged(after), pasts[pk]
        for name in old.keys() | new.keys():
            if old.get(name) == new.get(name):
                continue
            if is_undone is False:
                past.given[name] = new.get(name)
                past.corrected_from.add((name, old.get(name)))
            else:
                past.given.setdefault(name, old.get(name))
    return pasts


def _logged(snapshot: Mapping[str, Any]) -> Facts:
    facts: Facts = {name: snapshot[name] for name in _FIELDS if name in snapshot}
    if "teams" in snapshot:
        facts |= _team_facts(logged_teams(snapshot))
    return facts


def _weigh(
    found: Sequence[Correction], file: Sequence[Trace], stored: Sequence[Trace], alignment: Alignment
) -> None:
    """A row is surely a correction where the file around it is evidently a later copy of the game's own."""
    days = [row.day for row in file if row.day]
    first, last = min(days, default=None), max(days, default=None)
    expected = Counter(
        game.source for game in stored if not game.day or (first and last and first <= game.day <= last)
    )
    matched = [*alignment.pairs.values(), *(index for index, _ in alignment.near.values())]
    present = Counter(stored[index].source for index in matched)
    differing = Counter(
        stored[each.index].source for each in found if each.overwrites and each.row in alignment.near
    )
    telling = {source for source in alignment.lined_up if _is_telling(source, stored, alignment)}
    for each in found:
        row, game = file[each.row], stored[each.index]
        _, fit = alignment.near.get(each.row, (each.index, None))
        source = game.source
        agreeing, is_whole = present[source] - differing[source], present[source] >= MOST * expected[source]
        # Without dates, the same fixtures in another week can look much alike.
        most_differing = agreeing if game.day else max(1, (1 - MOST) * present[source])
        is_copy = is_whole and present[source] > 1 and differing[source] <= most_differing
        if source in alignment.lined_up:
            is_sure = source in telling
        elif (
            not each.overwrites
            or fit == Fit.MOMENT
            or (fit is None and row.moment and row.moment == game.moment)
        ):
            is_sure = True
        else:
            is_sure = is_copy and bool(source) and fit in (None, Fit.PLACE)
        if not is_sure:
            each.likelihood = "doubtful" if agreeing > 0 or is_whole else "unlikely"


def _is_telling(source: int, stored: Sequence[Trace], alignment: Alignment) -> bool:
    """Whether too much agrees for chance, as two different scores do among different players."""
    agreeing = [stored[index] for index in alignment.pairs.values() if stored[index].source == source]
    scored = {game.result for game in agreeing if game.scores}
    lineups = {frozenset(game.players) for game in stored if game.source == source}
    return len(scored) >= (2 if len(lineups) > 1 else 3)


def usual_answer(correction: Correction, choices: Choices) -> str | None:
    """What is done unless the organizer answers for this very game."""
    if answer := choices.corrections.get(ALL_CORRECTIONS):
        return answer
    answer = _USUAL_ANSWERS[correction.likelihood]
    if correction.likelihood != "sure":
        answer = choices.doubtful_rows or answer
    return "keep" if answer == "correct" and correction.conflict else answer
