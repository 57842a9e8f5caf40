from django.urls import path

from curation.pairs.views import pairs, people

app_name = "pairs"
urlpatterns = [
    path("pairs/new/", pairs.create, name="create"),
    path("pairs/<slug:slug>/", pairs.overview, name="overview"),
    path("pairs/<slug:slug>/settings/", pairs.settings, name="settings"),
    path("pairs/<slug:slug>/delete/", pairs.delete, name="delete"),
    path("pairs/<slug:slug>/me/", people.me, name="me"),
    path("pairs/<slug:slug>/people/", people.index, name="people"),
    path("pairs/<slug:slug>/people/<int:pk>/", people.member, name="member"),
    path("pairs/<slug:slug>/people/<int:pk>/reset-link/", people.reset_link, name="reset_link"),
    path("pairs/<slug:slug>/people/invitations/<int:pk>/", people.invitation, name="invitation"),
    path("join/<slug:key>/", people.join, name="join"),
]
