from evenside.web.league_forms import LeagueForm, NewModeForm


def test_a_form_of_a_model_gives_the_changes_and_leaves_the_instance_alone(league):
    form = LeagueForm({"name": "Club", "time_zone": "UTC"}, instance=league)
    assert (form.is_valid(), form.changes, league.name) == (True, {"name": "Club"}, "Crew")
    assert list(form.fields) == LeagueForm.Meta.fields


def test_without_an_instance_it_starts_from_the_models_defaults(mode):
    form = NewModeForm(None, mode)
    assert (form["high_score_wins"].value(), form["is_default"].value()) == (True, False)
    assert form["name"].help_text == NewModeForm.Meta.help_texts["name"]
