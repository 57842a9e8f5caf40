from allauth.account import views as allauth
from django.urls import path

urlpatterns = [
    path("sign-in/", allauth.login, name="account_login"),
    path("account/", allauth.login, name="account"),
    path("", allauth.login, name="home"),
]
