import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("dictionary", "0002_initial"),
        ("pairs", "0001_initial"),
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("headword", models.TextField(default="")),
                ("options", models.JSONField(default=list)),
                ("is_control", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("state", models.CharField(blank=True, max_length=8)),
                ("turns", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("client_id", models.UUIDField(unique=True)),
                ("turn", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("answer", "Answered"),
                            ("none", "None of these"),
                            ("skip", "Skipped"),
                            ("no_word", "There is no word for this"),
                            ("report", "Reported"),
                            ("add", "Added unasked"),
                            ("undo", "Undone"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ticked", models.JSONField(default=list)),
                ("typed", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "typist",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="pairs.membership"
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="review.card",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="policy",
                        serialize=False,
                        to="pairs.pair",
                    ),
                ),
                (
                    "min_speakers",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "confidence",
                    models.FloatField(
                        default=0.95,
                        validators=[
                            django.core.validators.MinValueValidator(0.5),
                            django.core.validators.MaxValueValidator(0.9999),
                        ],
                    ),
                ),
                (
                    "audit_share",
                    models.FloatField(
                        default=0.1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "recheck_share",
                    models.FloatField(
                        default=0.02,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                ("spoken_dialects", models.JSONField(default=list, editable=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("min_speakers__gte", 1)), name="policy_needs_a_speaker")
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.CharField(max_length=400)),
                ("is_open", models.BooleanField(default=True)),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="report", to="review.answer"
                    ),
                ),
                (
                    "word",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="dictionary.word"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "word",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="task",
                        serialize=False,
                        to="dictionary.word",
                    ),
                ),
                ("questions", models.JSONField(default=dict)),
                ("audience", models.TextField(blank=True)),
                ("priority", models.FloatField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_paused", models.BooleanField(default=False)),
                ("is_given_up", models.BooleanField(default=False)),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tasks", to="pairs.pair"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="card",
            name="task",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.RESTRICT, related_name="cards", to="review.task"
            ),
        ),
        migrations.CreateModel(
            name="Voter",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="voter",
                        serialize=False,
                        to="pairs.membership",
                    ),
                ),
                ("hit_rate", models.FloatField(default=0.8784)),
                ("false_tick_rate", models.FloatField(default=0.0844)),
                (
                    "standing",
                    models.CharField(
                        choices=[("untested", "New"), ("trusted", "Counted"), ("doubted", "Not counted")],
                        default="untested",
                        max_length=8,
                    ),
                ),
                ("rated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_vouched", models.BooleanField(default=False)),
                ("is_excluded", models.BooleanField(default=False)),
                ("cards_dealt", models.PositiveIntegerField(default=0)),
                ("device", models.CharField(blank=True, max_length=40)),
                (
                    "dialect",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="pairs.dialect",
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="pairs.membership"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "purpose",
                    models.CharField(
                        choices=[("work", "Work"), ("control", "Control"), ("recheck", "Recheck"), ("decoy", "Decoy")],
                        default="work",
                        max_length=7,
                    ),
                ),
                ("ticked", models.BooleanField()),
                ("typed", models.BooleanField(default=False)),
                ("probability", models.FloatField(blank=True, null=True)),
                ("is_undone", models.BooleanField(default=False)),
                ("hit_rate", models.FloatField(blank=True, null=True)),
                ("false_tick_rate", models.FloatField(blank=True, null=True)),
                (
                    "answer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="votes", to="review.answer"
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="pairs.usagelabel",
                    ),
                ),
                (
                    "translation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="votes",
                        to="dictionary.translation",
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="review.voter",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="card",
            name="voter",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="review.voter"
            ),
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "translation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="assessment",
                        serialize=False,
                        to="dictionary.translation",
                    ),
                ),
                ("prior", models.FloatField(blank=True, null=True)),
                ("is_audit", models.BooleanField(default=False)),
                ("in_review", models.BooleanField(default=False)),
                (
                    "decision",
                    models.CharField(
                        blank=True, choices=[("accepted", "Accepted"), ("rejected", "Rejected")], max_length=8
                    ),
                ),
                ("decided_marks", models.JSONField(blank=True, null=True)),
                ("is_imported", models.BooleanField(default=False)),
                ("marks", models.JSONField(blank=True, null=True)),
                ("is_rechecked", models.BooleanField(default=False)),
                ("survived", models.BooleanField(blank=True, null=True)),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="variants",
                        to="dictionary.translation",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="training.modelrun",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_audit", True)), fields=["translation"], name="assessment_audit"
                    ),
                    models.Index(
                        condition=models.Q(("is_rechecked", True)), fields=["translation"], name="assessment_recheck"
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("merged_into", models.F("translation")), _negated=True),
                        name="merged_into_another",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("card", "turn"), name="answer_once_a_turn"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("priority__isnull", False)), fields=["pair", "-priority", "word"], name="task_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(fields=["voter", "-id"], name="vote_latest"),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.CheckConstraint(
                condition=models.Q(("typed", False), ("ticked", True), _connector="OR"), name="vote_typed_is_for"
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["task", "voter"], name="card_seen"),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(condition=models.Q(("state", "")), fields=["voter"], name="card_unanswered"),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("voter", "number"), name="card_number_unique"),
        ),
    ]
