"""Settings, URLs, the Celery app and the launcher. No domain logic lives here."""
