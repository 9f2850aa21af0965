"""The bytes of a first visit to each kind of page that a player can reach, in Chromium on a phone."""

import argparse
import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import urldefrag, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.load_site import installed_site
from tests.support.browser import CHROMIUMS, PHONE, QUIET
from tests.support.servers import Installation, need_program
from tests.support.weights import first_visit

VISITS_OF_A_KIND = 2
# Prints a session, and then each league's most active player, whom the visitor is.
LOG_IN = """
from django.db.models import Count
from django.test import Client
from league.models import League, Role, User
user = User.objects.create_user("visitor")
client = Client()
client.force_login(user)
print(client.cookies["sessionid"].value)
for league in League.objects.all():
    league.memberships.create(user=user, role=Role.PLAYER)
    player = league.players.alias(played=Count("participations")).latest("played")
    league.players.filter(pk=player.pk).update(user=user)
    print(f"/leagues/{league.slug}/players/{player.pk}/")
"""


def kind_of(url: str) -> str:
    """Such as "players/ID/?versus"."""
    path, _, query = url.split("/", 5)[5].partition("?")
    keys = "&".join(sorted(re.findall(r"(\w+)=", query)))
    return re.sub(r"\d+", "ID", path) + (keys and f"?{keys}")


def is_page(page: Page, url: str) -> bool:
    """It waits for any report that the page orders, since that is the heavier."""
    # A large league's exports take long to write.
    if not urlsplit(url).path.endswith("/"):
        return False
    answer = page.request.get(url)
    if not answer.ok or "html" not in answer.headers["content-type"]:
        return False
    while re.search(r'data-revision="\d+\?', answer.text()):
        time.sleep(1)
        answer = page.request.get(url)
    return True


def crawl(page: Page, start: str) -> Iterator[tuple[str, int]]:
    league = start.partition("players/")[0]
    waiting, visits = [start], Counter([kind_of(start)])
    for url in waiting:
        if not is_page(page, url):
            continue
        yield url, first_visit(page, url)
        for link in page.eval_on_selector_all("a[href]", "(links) => links.map((link) => link.href)"):
            link = urldefrag(link).url
            is_new = link.startswith(league) and link not in waiting and link.count("=") < 2
            if is_new and visits[kind_of(link)] < VISITS_OF_A_KIND:
                visits[kind_of(link)] += 1
                waiting.append(link)


def weigh(browser: Browser, installation: Installation) -> None:
    session, *starts = installation.run("shell", "--no-imports", "-c", LOG_IN).stdout.split()
    page = browser.new_page(viewport=PHONE)
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": installation.url}])
    for start in starts:
        heaviest: dict[str, int] = {}
        for url, size in crawl(page, installation.url + start):
            path = kind_of(url).partition("?")[0] or "(home)"
            heaviest[path] = max(size, heaviest.get(path, 0))
        print(f"| Page of {start.split('/')[2]} | kB |\n|---|---|")
        for path, size in Counter(heaviest).most_common():
            print(f"| {path} | {size / 1000:.0f} |")
        print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the large league is kept, as for benchmarks.load")
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        chromium = need_program(*CHROMIUMS)
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        with tempfile.TemporaryDirectory() as folder, closing(Installation(Path(folder))) as demo:
            demo.serve("--demo")
            weigh(browser, demo)
        with installed_site(options.folder.resolve(), options.games, hosted=False) as site:
            site.start(broker=False)
            weigh(browser, site.installation)


if __name__ == "__main__":
    main()
