import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("dictionary", "0001_initial"),
        ("pairs", "0001_initial"),
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="origin",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="origins",
                to="training.modelrun",
            ),
        ),
        migrations.AddField(
            model_name="recording",
            name="speaker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="recordings", to="pairs.membership"
            ),
        ),
        migrations.AddField(
            model_name="translation",
            name="dialects",
            field=models.ManyToManyField(blank=True, related_name="translations", to="pairs.dialect"),
        ),
        migrations.AddField(
            model_name="translation",
            name="labels",
            field=models.ManyToManyField(blank=True, related_name="translations", to="pairs.usagelabel"),
        ),
        migrations.AddField(
            model_name="translation",
            name="pair",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="translations",
                to="pairs.pair",
            ),
        ),
        migrations.AddField(
            model_name="origin",
            name="translation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="origins", to="dictionary.translation"
            ),
        ),
        migrations.AddField(
            model_name="word",
            name="pair",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="words", to="pairs.pair"
            ),
        ),
        migrations.AddField(
            model_name="translation",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="as_source",
                to="dictionary.word",
            ),
        ),
        migrations.AddField(
            model_name="translation",
            name="target",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="as_target", to="dictionary.word"
            ),
        ),
        migrations.AddField(
            model_name="recording",
            name="word",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="recordings", to="dictionary.word"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="word",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="examples", to="dictionary.word"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="word",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="dictionary.word",
            ),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("batch__isnull", False), ("kind", "import")),
                    models.Q(models.Q(("kind", "import"), _negated=True), ("batch__isnull", True)),
                    _connector="OR",
                ),
                name="origin_import_has_batch",
            ),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("kind", "model"), _negated=True), ("run__isnull", False), _connector="OR"),
                name="origin_model_has_run",
            ),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(fields=["pair", "side", "search_key"], name="word_search"),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(fields=["pair", "side", "sort_key"], name="word_order"),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(
                condition=models.Q(("wanted", True)), fields=["pair", "-commonness"], name="word_wanted"
            ),
        ),
        migrations.AddIndex(
            model_name="word",
            index=models.Index(condition=models.Q(("restricted", True)), fields=["pair"], name="word_restricted"),
        ),
        migrations.AddConstraint(
            model_name="word",
            constraint=models.UniqueConstraint(
                fields=("pair", "side", "key", "part_of_speech", "gender", "sense"), name="word_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="word",
            constraint=models.CheckConstraint(condition=models.Q(("key", ""), _negated=True), name="word_not_empty"),
        ),
        migrations.AddConstraint(
            model_name="word",
            constraint=models.CheckConstraint(
                condition=models.Q(("wanted", False), ("side", "source"), _connector="OR"), name="word_wanted_is_source"
            ),
        ),
        migrations.AddIndex(
            model_name="translation",
            index=models.Index(fields=["pair", "status", "accepted_at"], name="translation_status"),
        ),
        migrations.AddConstraint(
            model_name="translation",
            constraint=models.UniqueConstraint(fields=("source", "target"), name="translation_unique"),
        ),
        migrations.AddConstraint(
            model_name="recording",
            constraint=models.UniqueConstraint(fields=("word", "speaker"), name="recording_unique"),
        ),
    ]
