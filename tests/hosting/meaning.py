"""Whether today's answers say what an earlier release's did. They may say more."""

import math
import re

# Their wording is free, but something that was said must still be said.
WORDED = {"message", "sentences", "text", "wish"}
# What a sentence about how teams were matched must go on naming, and must not begin to.
MATCHED_ON = ("sbatr", "sbipr", "newcomer", "leader", "round")
# The events that the API's guide promises, with what it promises of their `after`.
PROMISED_EVENTS = {
    r"game\.(recorded|edited|voided|restored)": None,
    r"lobby\.(created|changed|cancelled)": {"teams"},
    r"queue\.(joined|left|dropped_from)|ready_check\.(started|passed|failed)": {"players"},
    r"report\.(made|corrected|disputed|confirmed)": {"lobby"},
    r"night\.(started|ended)": set(),
}


def differences(old, new, where=""):
    key = where.rpartition(".")[2]
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and key not in WORDED:
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif not _is_same(key, old, new):
        yield f"{where} was {old!r:.300} and is {new!r:.300}"


def _is_same(key, old, new):
    if type(old) is not type(new):
        return False
    if key in WORDED:
        return bool(new) or not old
    if key == "matched_on":
        named = [[word for word in MATCHED_ON if word in text.lower()] for text in (old, new)]
        return bool(old) == bool(new) and named[0] == named[1]
    return math.isclose(old, new, rel_tol=1e-6, abs_tol=1e-9) if isinstance(old, float) else old == new


def promised_of(event):
    """Any other event must stay in the log, under whatever name."""
    kept = {name: event[name] for name in ("id", "at", "actor")}
    for actions, names in PROMISED_EVENTS.items():
        if re.fullmatch(actions, event["action"]):
            after = {name: value for name, value in event["after"].items() if names is None or name in names}
            kept |= {"action": event["action"], "subject_id": event["subject_id"], "after": after}
    return kept
