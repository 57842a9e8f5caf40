from django.urls import path

from curation.jobs import views

app_name = "jobs"
urlpatterns = [path("pairs/<slug:slug>/jobs/<int:pk>/", views.progress, name="progress")]
