"""The page that an organizer posts in the chat."""

import math

from django.http import HttpRequest, HttpResponse

from evenside.presenters.downloads import csv_response
from evenside.web.fairness.filters import Selection, wanted_table
from evenside.web.fairness.panels import share
from evenside.web.fairness.verdict_charts import league_panels
from evenside.web.visits import Visit, league_page
from matchmaking.analysis.fairness.advice import OPINIONS
from matchmaking.fairness import tables
from matchmaking.fairness.reports import FAIRNESS, Row

# The scale runs from even odds to at least here.
SCALE_END = 0.75


@league_page()
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    selection = Selection(visit, FAIRNESS)
    data, league = selection.data, visit.league
    if name := wanted_table(visit, data, tables.FAIRNESS_TABLES):
        table = tables.fairness_table(league, data, name, is_organizer=visit.is_organizer)
        return csv_response(f"{league.slug}-fairness-{name}", table)
    if not data or not (summary := data["summary"]):
        return selection.render("fairness/verdict.html")
    return selection.render(
        "fairness/verdict.html",
        panels=league_panels(visit, data),
        scale=_scale(data),
        opinions_advice=OPINIONS,
        chat_text=_chat_text(selection),
        blowout_share=share(summary["blowouts"], summary["scored_games"]),
        upset_share=share(summary["upsets"], summary["games"]),
        players_url=selection.url("players_fairness"),
    )


def _scale(data: Row) -> Row:
    """The favourite's chance in three lights, with places in percent of one scale."""
    paper = dict.fromkeys(["estimate", "low", "high"], data["summary"]["favourite"])
    shown = {
        "Your teams": data["true_favourite"],
        "Teams by lot": data["random_favourite"],
        "On paper": paper,
    }
    if data["style"] == "solo":
        shown = {"In hindsight": data["true_favourite"], "On paper": paper}
    end = math.ceil(20 * max(SCALE_END, *(each["high"] for each in shown.values()))) / 20
    span = end - 0.5
    bars = [
        {
            "label": label,
            "chance": each["estimate"],
            "at": 100 * (each["estimate"] - 0.5) / span,
            "left": 100 * (each["low"] - 0.5) / span,
            "width": 100 * (each["high"] - each["low"]) / span,
        }
        for label, each in shown.items()
    ]
    return {"bars": bars, "end": end}


def _chat_text(selection: Selection) -> str:
    visit, verdict = selection.visit, selection.data["verdict"]
    about = [visit.league.name, visit.mode.name if len(visit.modes) > 1 else "", selection.words]
    lines = [
        f"{', '.join(filter(None, about))}: {verdict['title']}.",
        verdict["headline"],
        *(f"• {detail}" for detail in verdict["details"]),
        *(f"→ {advice}" for advice in verdict["advice"]),
        visit.link_to_share(selection.url("fairness")),
    ]
    return "\n".join(lines)
