from django.urls import path

from evenside.web.rounds import making, pages

urlpatterns = [
    path("rounds/", pages.rounds, name="rounds"),
    path("rounds/new/", making.new_round, name="new_round"),
    path("rounds/leaders/", making.choose_leaders, name="round_leaders"),
    path("rounds/jobs/<id:pk>/", making.round_job, name="round_job"),
    path("rounds/<id:pk>/", pages.round_page, name="round"),
    path("rounds/<id:pk>/teams/", pages.rearrange, name="round_teams"),
    path("rounds/<id:pk>/methods/", pages.methods, name="round_methods"),
    path("rounds/<id:pk>/publish/", pages.publish, name="publish_round"),
    path("rounds/<id:pk>/cancel/", pages.cancel, name="cancel_round"),
]
