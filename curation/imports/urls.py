from django.urls import path

from curation.imports import views

app_name = "imports"
urlpatterns = [
    path("pairs/<slug:slug>/imports/", views.index, name="index"),
    path("pairs/<slug:slug>/imports/<int:pk>/", views.detail, name="detail"),
    path("pairs/<slug:slug>/imports/<int:pk>/undo/", views.undo, name="undo"),
    path("pairs/<slug:slug>/imports/<int:pk>/discard/", views.discard, name="discard"),
    path("pairs/<slug:slug>/imports/<int:pk>/rejected/", views.rejected, name="rejected"),
]
