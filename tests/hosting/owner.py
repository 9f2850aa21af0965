"""The site's owner, who gets in by the one-time links that an operator would use."""

import html
import re
import shutil
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.hosting.calls import ask
from tests.hosting.samples import SLUG

USERNAME, PASSWORD = "owner", "correct horse battery"


def log_in(installation, server):
    """The id of a session. A site that has no owner yet gets one."""
    text = server.log.read_text()
    if "/link/" not in text:
        text = installation.run("reset_password", USERNAME).stdout
    url, token = installation.url + re.search(r"/link/\S+", text)[0], "a" * 32
    passwords = re.findall(r'type="password" name="(\w+)"', ask(url).text)
    form = dict.fromkeys(passwords, PASSWORD) | {"username": USERNAME, "csrfmiddlewaretoken": token}
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    answer = ask(url, "POST", urlencode(form), headers)
    assert answer.status == 302, answer.text
    return SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))["sessionid"].value


def walk(installation, session, starts, wanted):
    """The text of these pages and of all that they lead to through matching addresses. Each must open."""
    pages, waiting = {}, list(starts)
    while waiting:
        if (path := waiting.pop()) in pages:
            continue
        answer = ask(installation.url + path, headers={"Cookie": f"sessionid={session}"})
        assert answer.status in (200, 302), f"{path}: {answer.status}"
        pages[path] = html.unescape(answer.text)
        links = [*re.findall(r'href="(/[^"#]*)', pages[path]), *answer.headers.get_all("Location", [])]
        waiting += [link for link in links if re.search(wanted, link)]
    return pages


def open_upgraded(installation, page, database):
    """Serve a copy of an upgraded sample, and show a browser its league, logged in as the owner."""
    shutil.copy(database, installation.database)
    server = installation.serve()
    session = log_in(installation, server)
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": installation.url}])
    page.goto(f"{installation.url}/leagues/{SLUG}/")
    return server
