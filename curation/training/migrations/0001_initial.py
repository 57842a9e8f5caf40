import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("dictionary", "0001_initial"),
        ("jobs", "0001_initial"),
        ("pairs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("engine", models.CharField(max_length=40)),
                ("seed", models.PositiveIntegerField(default=0)),
                (
                    "trigger",
                    models.CharField(
                        choices=[
                            ("button", "Asked for"),
                            ("no_model", "No model was in use"),
                            ("new_pairs", "New word pairs"),
                            ("schedule", "On schedule"),
                        ],
                        default="button",
                        max_length=9,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("ready", "Ready"),
                            ("expired", "Files cleared"),
                            ("damaged", "Damaged"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="ready",
                        max_length=9,
                    ),
                ),
                ("is_serving", models.BooleanField(default=False)),
                ("data", models.JSONField(default=dict)),
                ("pairs_known", models.PositiveIntegerField(default=0)),
                ("data_checksum", models.CharField(blank=True, max_length=64)),
                ("archive", models.FileField(blank=True, upload_to="models")),
                ("archive_checksum", models.CharField(blank=True, max_length=64)),
                ("seconds", models.FloatField(default=0)),
                ("held_out_count", models.PositiveIntegerField(default=0)),
                ("scores", models.JSONField(default=dict)),
                ("comparison", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("served_at", models.DateTimeField(blank=True, null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="HeldOutWord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("import", "Imported"),
                            ("people", "Typed by people"),
                            ("machine", "Began as a proposal"),
                        ],
                        max_length=7,
                    ),
                ),
                ("answers", models.JSONField()),
                ("proposals", models.JSONField()),
                ("rules", models.JSONField(default=dict)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="held_out", to="training.modelrun"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("spelling", models.TextField()),
                ("proposals", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guesses",
                        to="training.modelrun",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ProposedWord",
            fields=[
                (
                    "word",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="proposed_by",
                        serialize=False,
                        to="dictionary.word",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="training.modelrun"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TrainingSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("engine", models.CharField(default="default", max_length=40, verbose_name="engine")),
                (
                    "seed",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(2147483647)],
                        verbose_name="random seed",
                    ),
                ),
                (
                    "after_pairs",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Accepted and imported pairs both count. 0 turns this off.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="retrain after this many new word pairs",
                    ),
                ),
                (
                    "every_days",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="Only if something has changed. 0 turns this off.",
                        validators=[django.core.validators.MaxValueValidator(365)],
                        verbose_name="retrain every so many days",
                    ),
                ),
                ("checked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="training_settings", to="pairs.pair"
                    ),
                ),
                ("siblings", models.ManyToManyField(blank=True, related_name="+", to="pairs.pair")),
            ],
        ),
        migrations.CreateModel(
            name="Triangulation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pivot_code", models.CharField(max_length=35)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("added_words", models.ManyToManyField(related_name="+", to="dictionary.word")),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="triangulations", to="pairs.pair"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Loan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("left_out", models.JSONField(default=list)),
                (
                    "lender",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="pairs.pair"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="loans",
                        to="training.modelrun",
                    ),
                ),
                (
                    "triangulation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="loans",
                        to="training.triangulation",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="modelrun",
            constraint=models.UniqueConstraint(fields=("pair", "number"), name="run_number_unique"),
        ),
        migrations.AddConstraint(
            model_name="modelrun",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_serving", True)), fields=("pair",), name="run_one_serving"
            ),
        ),
        migrations.AddConstraint(
            model_name="modelrun",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_serving", False), ("state", "ready"), _connector="OR"),
                name="run_serving_is_ready",
            ),
        ),
        migrations.AddConstraint(
            model_name="guess",
            constraint=models.UniqueConstraint(fields=("run", "spelling"), name="guess_unique"),
        ),
        migrations.AddConstraint(
            model_name="loan",
            constraint=models.CheckConstraint(
                condition=models.Q(("run__isnull", True), ("triangulation__isnull", True), _connector="XOR"),
                name="loan_has_one_borrower",
            ),
        ),
    ]
