from django.urls import path

from evenside.discord.views import interactions

urlpatterns = [path("interactions/", interactions, name="discord_interactions")]
