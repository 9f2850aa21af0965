import itertools
import random
import re

import numpy as np
import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from evenside.web.charts import Axis, Bars, Dots, Figure, Labels, Point, Rows, Series
from evenside.web.charts.axes import NARROWEST_PLOT
from league.services.players import create_player, update_player
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, add_history

HOSTILE = "</script><img src=x>"
# The words of every chart that lie over each other, outside their card, or in type too small to read.
UNREADABLE = """() => [...document.querySelectorAll(".chart-frame")].flatMap((chart) => {
    const card = chart.closest(".card").getBoundingClientRect();
    const words = [...chart.querySelectorAll("text, span")]
        .map((each) => [each, each.getBoundingClientRect()])
        .filter(([each, box]) => each.textContent && box.width);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    return words.filter(([each, box]) => box.left < card.left || box.right > card.right || box.height < 12
        || words.some(([other, its]) => other !== each && overlap(box, its)))
        .map(([each]) => each.textContent);
})"""


@pytest.mark.parametrize("unit", ["number", "count", "percent"])
def test_each_tick_lies_where_its_label_says(unit):
    rng = random.Random(0)
    for _ in range(500):
        if unit == "count":
            low = rng.randrange(10 ** rng.randint(1, 5))
            high = low + rng.randrange(10 ** rng.randint(0, 5))
        else:
            size = 1 if unit == "percent" else 10 ** rng.randint(-3, 4)
            low, high = sorted(rng.uniform(0 if unit == "percent" else -size, size) for _ in "ab")
        for width in (None, NARROWEST_PLOT):
            scale = Axis("Title", unit).scale([low, high], width)
            assert 0 < scale.place(low) < 100 and 0 < scale.place(high) < 100
            assert 2 <= len(scale.ticks) <= 7, (low, high)
            ends = sorted([(scale.start, 0), (scale.end, 100)])
            for place, label in scale.ticks:
                value = float(re.sub("[,%]", "", label)) / (100 if unit == "percent" else 1)
                assert place == pytest.approx(np.interp(value, *zip(*ends, strict=True)), abs=0.01)
                assert unit != "count" or value.is_integer()
            if width:
                for left, right in itertools.pairwise(scale.ticks):
                    assert (right.place - left.place) / 100 * width > 7 * len(right.label)


@pytest.mark.parametrize("values", [[], [0], [1500], [0.1 + 0.2, 0.3]])
def test_an_axis_with_no_spread_still_has_ticks(values):
    assert len(Axis("Title").scale(values).ticks) >= 2


def test_a_bar_starts_at_zero_and_is_as_long_as_its_value():
    bars = Bars([Point(10, 0), Point(40, 1)], 0.5)
    figure = Figure([Series([bars])], Axis("Wins", covers=[0], margin=0.25), Rows("Team", ["A", "B"]))
    assert 'd="M0 12.5H20V37.5H0zM0 62.5H80V87.5H0z"' in figure.layers[0].drawings[0]


def test_whatever_a_chart_says_stays_text():
    points = [Point(1, 0, HOSTILE, HOSTILE)]
    series = Series(
        [Dots(points), Labels(points, [HOSTILE]), Labels(points, [HOSTILE], beside=True)], name=HOSTILE
    )
    figure = Figure([series], Axis(HOSTILE), Rows(HOSTILE, [HOSTILE]))
    page = render_to_string("parts/chart.html", {"figure": figure, "label": HOSTILE})
    assert "<img" not in page
    assert page.count("&lt;img src=x&gt;") == 7


def test_charts_can_be_read_at_every_width(mode, players, owner_page, live_server):
    add_history(mode, 45)
    update_player(players["Bo"], ACTOR, name="Bartholomew the Younger")
    page = owner_page
    for path in (f"players/{players['Ana'].pk}/", "fairness/", "fairness/network/", "compare/"):
        page.goto(f"{live_server.url}/leagues/crew/{path}")
        expect(page.locator(".chart").first).to_be_visible()
        for width in (320, 390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(UNREADABLE) == [], (path, width)
            assert fits_the_screen(page)


def test_a_finger_reads_a_point_before_it_opens_it(mode, players, owner_page, live_server):
    add_history(mode, 8)
    update_player(players["Ana"], ACTOR, name=HOSTILE)
    page, network = owner_page, f"{live_server.url}/leagues/crew/fairness/network/"
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def tap(target, above=0):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - above}
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    reading = page.locator(".chart-reading")
    page.goto(f"{live_server.url}/leagues/crew/players/{players['Ana'].pk}/")
    latest = page.locator("#rating-numbers tbody tr").first
    day, rating = latest.locator("td").all_text_contents()[:2]
    game = latest.locator("a").get_attribute("href")
    # The reading appears under this finger.
    tap(page.locator(".chart-plot circle").last, above=30)
    expect(reading).to_have_text(f"{rating} on {day}")
    assert "/players/" in page.url
    tap(page.get_by_role("heading", name="Rating", exact=True))
    expect(reading).to_have_count(0)
    tap(page.locator(".chart-plot circle").last)
    tap(reading)
    expect(page).to_have_url(live_server.url + game)

    page.goto(network)
    names = page.locator("#picture tbody th")
    expect(names).to_have_count(8)
    tap(page.locator(".chart-bubble").nth(names.all_text_contents().index(HOSTILE)))
    expect(reading).to_contain_text(HOSTILE)


def test_a_series_that_was_shown_stays_so_when_the_page_refreshes(mode, owner_page, live_server):
    add_history(mode, 20)
    page = owner_page
    page.goto(f"{live_server.url}/leagues/crew/compare/")
    chart = page.locator(".chart").last
    tick = chart.locator("input:not(:checked)").first
    name, hidden = tick.locator("..").inner_text(), chart.locator(".chart-off").count()
    tick.click()
    expect(chart.locator(".chart-off")).to_have_count(hidden - 1)
    chart.evaluate("(chart) => chart.dataset.old = ''")
    create_player(mode.league, ACTOR, "Newcomer")
    expect(page.locator("[data-old]")).to_have_count(0)
    expect(chart.get_by_label(name, exact=True)).to_be_checked()
    expect(chart.locator(".chart-off")).to_have_count(hidden - 1)
