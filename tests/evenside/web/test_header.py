"""The tabs and the three menus stay on the screen, whatever its width and the reader's font."""

from itertools import product

from league.models import League
from league.services.leagues import create_mode
from matchmaking.queues.services import create_queue
from tests.support.leagues import ACTOR

WIDTHS = [320, 390, 641, 850, 1280]
# The last is wider than any real font.
FONTS = [("DejaVu Sans", "normal"), ("serif", "normal"), ("monospace", ".15em")]
NAMES = [("A", "B"), ("The Wednesday Evening Table Football Society", "Doubles with the long handles " * 2)]

SET_TYPE = """([family, spacing, size]) => {
  document.documentElement.style.fontSize = size;
  Object.assign(document.body.style, { fontFamily: family, letterSpacing: spacing });
}"""
OFF_SCREEN = """() => [...document.querySelectorAll(".menu")].flatMap((menu) => {
  menu.open = true;
  const parts = [...document.querySelectorAll(".bar > *, .tabs > *"), ...menu.querySelectorAll(".items, a")];
  const outside = parts.filter((part) => {
    const { left, right, top } = part.getBoundingClientRect();
    return left < 0 || right > document.documentElement.clientWidth + 0.1 || top < 0;
  });
  menu.open = false;
  return outside.map((part) => part.textContent.trim().slice(0, 20));
})"""


def test_the_header_fits_any_width_font_and_text_size(owner_page, league, mode):
    page, faults = owner_page, {}
    create_queue(mode, ACTOR, name="Doubles")
    create_mode(league, ACTOR, "Other")
    for league_name, mode_name in NAMES:
        League.objects.update(name=league_name, is_demo=len(league_name) > 1)
        league.modes.filter(pk=mode.pk).update(name=mode_name)
        page.reload()
        assert page.locator(".tabs > a:visible").count() == 5
        assert page.locator(".menu").count() == 3
        for width, font, size in product(WIDTHS, FONTS, ["100%", "200%"]):
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate(SET_TYPE, [*font, size])
            if outside := page.evaluate(OFF_SCREEN):
                faults[league_name, width, font[0], size] = outside
    assert faults == {}
