from evenside.web.queues import reports, settings, waiting

urlpatterns = [*waiting.urlpatterns, *reports.urlpatterns, *settings.urlpatterns]
