"""The examples in docs/api.md, against a live server."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.servers import need_program

GUIDE = Path(__file__).parents[3] / "docs" / "api.md"


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.M | re.S)


def test_the_guides_examples_run(live_server, transactional_db, api, monkeypatch):
    monkeypatch.setenv("EVENSIDE_API", live_server.url + api.prefix)
    monkeypatch.setenv("EVENSIDE_KEY", api.secret)
    monkeypatch.setenv("no_proxy", "*")
    session = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "guide", str(GUIDE), 0)
    # The guide waits for as long as it takes; here background work is done within each request.
    monkeypatch.setattr("time.sleep", lambda seconds: pytest.fail("The guide would wait for ever."))
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session)
    assert outcome.failed == 0 and outcome.attempted > 20

    need_program("curl")
    [command] = blocks("sh")
    printed = subprocess.run(command, shell=True, capture_output=True, check=True).stdout
    assert len(json.loads(printed)["results"]) == 4
