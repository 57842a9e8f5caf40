from django.urls import path

from curation.experiments import views

app_name = "experiments"
urlpatterns = [
    path("pairs/<slug:slug>/experiments/", views.index, name="index"),
    path("pairs/<slug:slug>/experiments/<int:pk>/", views.report, name="report"),
    path("pairs/<slug:slug>/experiments/<int:pk>/sweep.svg", views.sweep, name="sweep"),
    path("pairs/<slug:slug>/experiments/<int:pk>/folds.csv", views.download, name="download"),
    path("pairs/<slug:slug>/experiments/<int:pk>/delete/", views.delete, name="delete"),
]
