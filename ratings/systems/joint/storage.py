"""The joint rating's state, and its stored form. Loading gives back every number exactly."""

import io
import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from ratings.systems.joint.bank import SPREAD, Floats
from ratings.systems.joint.beliefs import Beliefs
from ratings.systems.joint.margins import Margins
from ratings.systems.joint.results import Results
from ratings.systems.joint.roster import Record, Resting, Roster
from ratings.systems.joint.stats import StatWeights

# Change this with the layout or with any constant of the model, since a stored state then needs a replay.
# A field that is added to the end of a record need not change it, if zero is right until the replay.
VERSION = b"joint 1\n"


@dataclass
class State:
    roster: Roster = field(default_factory=Roster)
    results: Results = field(default_factory=Results)
    stats: StatWeights = field(default_factory=StatWeights)
    merit: Floats = field(default_factory=lambda: np.zeros_like(SPREAD))


def pack(state: State) -> bytes:
    """The version, a line of JSON, then arrays in numpy's own format. Resting players are left out."""
    roster, results = state.roster, state.results
    header = {"games": results.games, "draws": results.draws, "stats": asdict(state.stats)}
    header["has_heard"] = roster.has_heard
    stream = io.BytesIO()
    stream.write(VERSION + json.dumps(header).encode() + b"\n")
    for array in (
        state.merit,
        results.squared_gaps,
        results.margins.margins,
        results.margins.sizes,
        np.array(list(roster.rows), dtype=np.int64),
        roster.records,
        roster.idle,
        roster.beliefs.mean,
        roster.beliefs.covariance[:, np.tri(roster.beliefs.mean.shape[1], dtype=bool)],
    ):
        np.save(stream, np.ascontiguousarray(array), allow_pickle=False)
    return stream.getvalue()


def unpack(data: bytes) -> State:
    stream = io.BytesIO(data)
    if stream.readline() != VERSION:
        raise ValueError("This state was stored by another version of the joint rating. Replay the games.")
    header = json.loads(stream.readline())

    def read() -> np.ndarray:
        return np.load(stream, allow_pickle=False)

    merit = read()
    results = Results(header["games"], header["draws"], read(), Margins(read(), read()))
    players, records, idle, mean, triangle = read(), read(), read(), read(), read()
    filters, size = mean.shape
    covariance, lower = np.empty((filters, size, size)), np.tri(size, dtype=bool)
    covariance[:, lower] = covariance.mT[:, lower] = triangle
    rows = {player: row for row, player in enumerate(players.tolist())}
    records = np.pad(records, [(0, 0), (0, len(Record._fields) - records.shape[1])])
    roster = Roster(Beliefs(mean, covariance), rows, records, idle, has_heard=header.get("has_heard", False))
    return State(roster, results, StatWeights(**header["stats"]), merit)


def pack_player(state: Resting) -> list[list[Any]]:
    record = [None if math.isnan(value) else value for value in state.record]
    return [record, state.means.tolist(), state.variances.tolist()]


def unpack_player(data: list[list[Any]]) -> Resting:
    record, means, variances = data
    return Resting(
        Record(*(math.nan if value is None else value for value in record)),
        np.array(means),
        np.array(variances),
    )
