from django.urls import path

from curation.rules import views

app_name = "rules"
urlpatterns = [
    path("pairs/<slug:slug>/rules/", views.index, name="index"),
    path("pairs/<slug:slug>/rules/new/", views.workbench, name="new"),
    path("pairs/<slug:slug>/rules/trial/", views.trial, name="trial"),
    path("pairs/<slug:slug>/rules/preset/", views.preset, name="preset"),
    path("pairs/<slug:slug>/rules/suggestions/", views.suggestions, name="suggestions"),
    path("pairs/<slug:slug>/rules/suggestions/adopt/", views.adopt, name="adopt"),
    path("pairs/<slug:slug>/rules/<slug:rule_id>/", views.workbench, name="edit"),
    path("pairs/<slug:slug>/rules/<slug:rule_id>/move/", views.move, name="move"),
    path("pairs/<slug:slug>/rules/<slug:rule_id>/delete/", views.delete, name="delete"),
]
