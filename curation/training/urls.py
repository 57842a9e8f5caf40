from django.urls import include, path

from curation.training import views

app_name = "training"
pages = [
    path("", views.index, name="index"),
    path("proposing/", views.proposing, name="proposing"),
    path("proposals/", views.proposals, name="proposals"),
    path("settings/", views.settings, name="settings"),
    path("triangulate/", views.triangulate, name="triangulate"),
    path("plot.svg", views.plot, name="plot"),
    path("plot.csv", views.plot_data, name="plot_data"),
    path("<int:number>/", views.run, name="run"),
    path("<int:number>/use/", views.use, name="use"),
]
urlpatterns = [path("pairs/<slug:slug>/models/", include(pages))]
