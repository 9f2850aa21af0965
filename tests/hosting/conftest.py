import os

import pytest

from tests.hosting.samples import SLUG, Sample
from tests.support.servers import Installation, copy_once

# No sample has one. Its greeting is still to be sent.
WITH_A_WEBHOOK = """
INSERT INTO league_event VALUES
    (9000, datetime(), 'owner', 'discord_channel.set', NULL, '', '{}', '{}', 1, NULL, 1, NULL);
INSERT INTO evenside_discordwebhook VALUES (1, '700000000000000001', 'old-token', 9000, 0, 1);
INSERT INTO evenside_announcement VALUES (1, 'waiting', datetime(), 1, 0, '', 9000, 1);
"""


@pytest.fixture(scope="session")
def upgraded_database(tmp_path_factory):
    """Gives the file of a sample with its own dates, which is upgraded once in a run."""
    own = tmp_path_factory.getbasetemp()
    folder = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def upgrade(name):
        source = Installation(tmp_path_factory.mktemp("upgraded"))
        Sample(name, moved=False).load(source, then=WITH_A_WEBHOOK * (name == "0.1.0"))
        # Word of the upgrade must stay out of a command's own output.
        assert source.run("export_games", "--league", SLUG).stdout.startswith("game,")
        return source

    return lambda name="0.1.0": copy_once(folder / f"upgraded-{name}.sqlite3", lambda: upgrade(name))
