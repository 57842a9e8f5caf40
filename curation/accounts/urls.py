from allauth.account import views as allauth
from django.urls import path, reverse_lazy

from curation.accounts import views
from curation.core.access import Audience, site_view

open_to_all = site_view(Audience.ANYONE)
change_password = allauth.PasswordChangeView.as_view(success_url=reverse_lazy("account"))

# No namespace: allauth looks its own pages up by these names.
urlpatterns = [
    path("sign-in/", open_to_all(allauth.login), name="account_login"),
    path("sign-out/", open_to_all(allauth.logout), name="account_logout"),
    path("setup/<slug:key>/", views.setup, name="setup"),
    path("reset/<slug:uidb64>/<slug:token>/", open_to_all(views.ResetPassword.as_view()), name="reset_password"),
    path("account/", views.account, name="account"),
    path("account/password/", site_view(Audience.SIGNED_IN)(change_password), name="account_change_password"),
    path("account/tokens/<slug:token_key>/revoke/", views.revoke_token, name="revoke_token"),
    path("account/delete/", views.delete_account, name="delete_account"),
]
