from allauth.account.forms import LoginForm  # noqa: F401
