from django.urls import include, path

from curation.reports import views

app_name = "reports"
pages = [
    path("", views.index, name="index"),
    path("earlier/", views.earlier, name="earlier"),
    path("<int:pk>/", views.report, name="report"),
    path("<int:pk>/<slug:name>.csv", views.data, name="data"),
    path("<int:pk>/<slug:name>.svg", views.plot, name="plot"),
]
urlpatterns = [path("pairs/<slug:slug>/reports/", include(pages))]
