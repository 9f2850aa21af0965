import subprocess
import sys
from pathlib import Path

from tests.hosting.calls import ask

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_serves_outside_the_checkout(installation, tmp_path):
    """The database is migrated already, so `serve` refuses it if the wheel lacks a migration."""
    target = tmp_path / "installed"
    # pip builds the wheel and installs it. The dependencies are this environment's.
    options = ["--no-deps", "--no-compile", "--disable-pip-version-check", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, CHECKOUT], check=True)
    for source, packed in [("templates", "evenside/templates"), ("evenside/static", "evenside/static")]:
        files = [path.relative_to(CHECKOUT / source) for path in (CHECKOUT / source).rglob("*.*")]
        assert files
        assert [path for path in files if not (target / packed / path).exists()] == []

    installation.program = target / "bin" / "evenside"
    installation.env["PYTHONPATH"] = str(target)
    where = "from django.conf import settings; print(settings.TEMPLATE_FOLDER)"
    assert str(target.resolve()) in installation.run("shell", "-c", where).stdout
    installation.serve()
    for path in ["/", "/login/", "/api/v1/docs/", "/static/evenside/site.css", "/static/admin/css/base.css"]:
        assert ask(installation.url + path).status == 200, path
