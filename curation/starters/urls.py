from django.urls import path

from curation.starters import views

app_name = "starters"
urlpatterns = [
    path("demo/", views.demo, name="demo"),
    path("catalogue/", views.catalogue, name="catalogue"),
    path("pairs/<slug:slug>/tour/", views.tour, name="tour"),
]
