from django.urls import path

from curation.aligning import views

app_name = "aligning"
urlpatterns = [
    path("pairs/<slug:slug>/alignments/", views.index, name="index"),
    path("pairs/<slug:slug>/alignments/<int:pk>/", views.detail, name="detail"),
    path("pairs/<slug:slug>/alignments/<int:pk>/choose/", views.choose, name="choose"),
    path("pairs/<slug:slug>/alignments/<int:pk>/file/", views.download, name="download"),
    path("pairs/<slug:slug>/alignments/<int:pk>/keep/", views.keep, name="keep"),
    path("pairs/<slug:slug>/alignments/<int:pk>/delete/", views.delete, name="delete"),
]
