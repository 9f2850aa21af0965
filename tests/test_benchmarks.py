"""Benchmarks are too slow to run here, but a move of the source must not leave them unable to start."""

import subprocess
import sys

from tests.support.servers import MANAGE


def test_every_benchmark_loads_before_django_is_set_up():
    names = [f"benchmarks.{path.stem}" for path in MANAGE.parent.glob("benchmarks/[a-z]*.py")]
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    done = subprocess.run(command, cwd=MANAGE.parent, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
