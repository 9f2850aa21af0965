from evenside.web.queues import settings, waiting

urlpatterns = [*waiting.urlpatterns, *settings.urlpatterns]
