from django.urls import path

from curation.operations import views

app_name = "operations"
urlpatterns = [
    path("health/", views.health, name="health"),
    path("ready/", views.ready, name="ready"),
    path("status/", views.status, name="status"),
]
