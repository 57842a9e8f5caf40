import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("pairs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Experiment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("engines", models.JSONField()),
                (
                    "split",
                    models.CharField(
                        choices=[
                            ("headword", "By headword: the model has never seen the words that it is tested on"),
                            ("pair", "By word pair, as in the paper: it may know a test word's other translations"),
                        ],
                        max_length=8,
                    ),
                ),
                ("folds", models.PositiveSmallIntegerField()),
                ("tested", models.PositiveSmallIntegerField()),
                ("pair_count", models.PositiveIntegerField(default=0)),
                ("snapshot", models.JSONField(null=True)),
                ("trials", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="experiments", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tested__gte", 1), ("tested__lte", models.F("folds"))),
                        name="experiment_tests_its_folds",
                    )
                ],
            },
        ),
    ]
