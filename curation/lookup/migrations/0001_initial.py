import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("pairs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="WordRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("stranger", models.CharField(blank=True, max_length=40)),
                ("day", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "pair",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_requests",
                        to="pairs.pair",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["pair", "day"], name="word_request_day")],
                "constraints": [
                    models.UniqueConstraint(fields=("pair", "key", "stranger", "day"), name="word_request_unique")
                ],
            },
        ),
    ]
