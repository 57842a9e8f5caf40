import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import curation.pairs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("source_code", models.CharField(max_length=35)),
                ("target_code", models.CharField(max_length=35)),
                (
                    "source_name",
                    models.CharField(blank=True, max_length=80, verbose_name="Name of the source language"),
                ),
                (
                    "target_name",
                    models.CharField(blank=True, max_length=80, verbose_name="Name of the community's language"),
                ),
                ("description", models.TextField(blank=True, max_length=2000, verbose_name="Description")),
                (
                    "licence",
                    models.CharField(
                        choices=[
                            ("CC BY-SA 4.0", "CC BY-SA 4.0: anyone may use it, with credit, and must share alike"),
                            ("CC BY 4.0", "CC BY 4.0: anyone may use it, with credit"),
                            (
                                "CC BY-NC-SA 4.0",
                                "CC BY-NC-SA 4.0: anyone may use it, with credit, but not to make money",
                            ),
                            ("CC0 1.0", "CC0 1.0: anyone may use it for anything"),
                            ("All rights reserved", "All rights reserved: others must ask the community first"),
                        ],
                        default="CC BY-SA 4.0",
                        max_length=40,
                        verbose_name="Licence",
                    ),
                ),
                ("is_public", models.BooleanField(default=False, verbose_name="Anyone may read the dictionary")),
                (
                    "lends_to_models",
                    models.BooleanField(default=False, verbose_name="Other pairs' models may learn from it"),
                ),
                ("is_demo", models.BooleanField(default=False)),
                (
                    "source_alphabet",
                    models.CharField(blank=True, max_length=1000, verbose_name="Alphabet of the source language"),
                ),
                (
                    "target_alphabet",
                    models.CharField(blank=True, max_length=1000, verbose_name="Alphabet of the community's language"),
                ),
                ("special_letters", models.CharField(blank=True, max_length=200, verbose_name="Special letters")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["slug"],
                "constraints": [
                    models.UniqueConstraint(fields=("source_code", "target_code", "is_demo"), name="pair_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("source_code", models.F("target_code")), _negated=True),
                        name="pair_has_two_languages",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=curation.pairs.models.new_invitation_key, max_length=40, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("speaker", "Speaker"),
                            ("researcher", "Researcher"),
                            ("moderator", "Moderator"),
                            ("admin", "Administrator"),
                        ],
                        default="speaker",
                        max_length=12,
                        verbose_name="Role",
                    ),
                ),
                ("max_uses", models.PositiveIntegerField()),
                ("uses", models.PositiveIntegerField(default=0)),
                ("expires_at", models.DateTimeField()),
                ("revoked", models.BooleanField(default=False)),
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
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Dialect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dialects", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="UsageLabel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="labels", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("speaker", "Speaker"),
                            ("researcher", "Researcher"),
                            ("moderator", "Moderator"),
                            ("admin", "Administrator"),
                        ],
                        max_length=12,
                        verbose_name="Role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("consented_licence", models.CharField(blank=True, max_length=40)),
                ("consented_at", models.DateTimeField(blank=True, null=True)),
                ("credit_by_name", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dialect",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="speakers",
                        to="pairs.dialect",
                    ),
                ),
                (
                    "facilitator",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="guests",
                        to="pairs.membership",
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="pairs.invitation",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="pairs.pair"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("pair", "user"), name="membership_unique")],
            },
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.CheckConstraint(
                condition=models.Q(("uses__lte", models.F("max_uses"))), name="invitation_within_uses"
            ),
        ),
        migrations.AddConstraint(
            model_name="dialect",
            constraint=models.UniqueConstraint(fields=("pair", "name"), name="dialect_unique"),
        ),
        migrations.AddConstraint(
            model_name="usagelabel",
            constraint=models.UniqueConstraint(fields=("pair", "name"), name="usage_label_unique"),
        ),
    ]
