from django.urls import include, path

from curation.moderation import views

app_name = "moderation"
pages = [
    path("", views.disputed, name="index"),
    path("reported/", views.reported, name="reported"),
    path("stuck/", views.stuck, name="stuck"),
    path("restricted/", views.restricted, name="restricted"),
    path("imports/", views.review_imports, name="imports"),
    path("respell/", views.respell, name="respell"),
    path("policy/", views.policy, name="policy"),
    path("previews/<int:pk>/", views.preview, name="preview"),
    path("history/", views.history, name="history"),
    path("history/<int:pk>/undo/", views.undo, name="undo"),
    path("speakers/", views.speakers, name="speakers"),
    path("speakers/<int:pk>/", views.speaker, name="speaker"),
    path("translations/<int:pk>/decide/", views.decide, name="decide"),
    path("words/", views.search, name="search"),
    path("words/<int:pk>/", views.word, name="word"),
    path("words/<int:pk>/translations/", views.add_translation, name="add_translation"),
    path("words/<int:pk>/merge/", views.merge, name="merge"),
    path("words/<int:pk>/restrict/", views.restrict, name="restrict"),
    path("words/<int:pk>/reports/", views.close_reports, name="close_reports"),
    path("words/<int:pk>/review/", views.review_word, name="review_word"),
]
urlpatterns = [path("pairs/<slug:slug>/moderation/", include(pages))]
