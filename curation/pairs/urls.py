from django.shortcuts import render
from django.urls import path

from curation.pairs.access import Ability, pair_view

app_name = "pairs"
urlpatterns = [
    path("pairs/<slug:slug>/", pair_view(Ability.VISIT)(lambda r, p: render(r, "pair.html")), name="overview")
]
