"""Every colour on offer, as Chromium draws it."""

import re

from django.contrib.staticfiles import finders
from django.template.loader import get_template

from evenside.web.tags.pages import kits
from league.models import Mode
from league.models.leagues import NAMED_TEAMS, Colour

COLOURS_OF = """(team) => {
    const of = (element, name) => getComputedStyle(element)[name].match(/\\d+/g).slice(0, 3).map(Number);
    const [words, button] = team.children;
    const pair = (text, behind) => [of(text, "color"), of(behind, "backgroundColor")];
    return [pair(words, team), pair(button, button)];
}"""


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = [each / 255 for each in colour]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_each_colour_is_readable_and_unlike_the_others_in_both_themes(page):
    page.set_content(
        "".join(
            f'<div class="{kits(Mode(team_colours=[""] * team + [colour]))}">'
            f'<div class="card team team-{team + 1}">'
            '<h2>Bibs</h2><button class="solid">Won</button></div></div>'
            for team in range(NAMED_TEAMS)
            for colour in Colour.values
        )
    )
    for sheet in re.findall(r"evenside/\w+\.css", get_template("base.html").template.source):
        page.add_style_tag(path=finders.find(sheet))
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        drawn = page.locator(".team").evaluate_all(f"(teams) => teams.map({COLOURS_OF})")
        assert min(contrast(*pair) for pairs in drawn for pair in pairs) >= 4.5
        assert drawn == drawn[: len(Colour)] * NAMED_TEAMS
        assert len({tuple(fill) for _, (_, fill) in drawn}) == len(Colour)
