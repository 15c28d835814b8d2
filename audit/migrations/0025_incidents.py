import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0024_jurisdictions"),
    ]

    operations = [
        migrations.AddField(
            model_name="alert",
            name="about",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="event",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="topic",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="alertrule",
            name="deadlines",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="notice",
            name="about",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="topic",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="alert",
            name="session",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.session"
            ),
        ),
        migrations.CreateModel(
            name="Incident",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dispute", "Dispute"),
                            ("cheating", "Cheating"),
                            ("discrepancy", "Discrepancy"),
                            ("other", "Other"),
                        ],
                        max_length=12,
                    ),
                ),
                ("occurred", models.DateTimeField(db_index=True)),
                ("notified", models.DateTimeField()),
                ("table", models.CharField(max_length=100)),
                ("game", models.CharField(blank=True, max_length=60)),
                ("summary", models.TextField()),
                ("amount", models.BigIntegerField(null=True)),
                ("patron", models.CharField(blank=True, max_length=150)),
                ("contact", models.TextField(blank=True)),
                ("staff", models.JSONField(default=list)),
                ("witnesses", models.TextField(blank=True)),
                ("attempt", models.TextField(blank=True)),
                ("edition", models.PositiveIntegerField(default=1)),
                ("time_zone", models.CharField(max_length=60)),
                ("video_days", models.PositiveIntegerField()),
                ("confidential", models.BooleanField(default=False)),
                ("with_regulator", models.BooleanField(default=False)),
                ("video_until", models.DateField(null=True)),
                ("video_saved", models.BooleanField(default=False)),
                ("video_released", models.BooleanField(default=False)),
                ("words", models.TextField(blank=True)),
                (
                    "follows",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.session"
                    ),
                ),
                (
                    "jurisdiction_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.jurisdictionversion"
                    ),
                ),
                (
                    "opened_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IncidentLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "alert",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.patternalert",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.case"
                    ),
                ),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="links", to="audit.incident"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.session"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="IncidentOutcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("upheld", "Upheld"),
                            ("partly_upheld", "Upheld in part"),
                            ("not_upheld", "Not upheld"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=20,
                    ),
                ),
                ("found", models.TextField()),
                ("awarded", models.BigIntegerField()),
                ("accepted", models.BooleanField()),
                ("decided", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="outcomes", to="audit.incident"
                    ),
                ),
                (
                    "supersedes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.incidentoutcome",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="IncidentEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("opened", "Opened"),
                            ("corrected", "Corrected"),
                            ("commented", "Note"),
                            ("linked", "Linked"),
                            ("unlinked", "Unlinked"),
                            ("met", "Done"),
                            ("given_up", "Can no longer be done"),
                            ("taken_back", "Not done after all"),
                            ("deadline_changed", "Deadline changed"),
                            ("deadline_dropped", "No longer applies"),
                            ("decided", "Outcome"),
                            ("reopened", "Reopened"),
                            ("video_held", "Video held"),
                            ("video_released", "Video released"),
                            ("hidden", "Made confidential"),
                            ("shown", "No longer confidential"),
                            ("letter", "Letter issued"),
                            ("packet", "Packet issued"),
                            ("payment", "Payment"),
                            ("other_money", "Other money"),
                        ],
                        max_length=20,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("done", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("surveillance", "Surveillance and compliance only"),
                            ("reviewers", "The pit too"),
                            ("everyone", "The pit and the regulator too"),
                        ],
                        default="everyone",
                        max_length=20,
                    ),
                ),
                ("duty", models.CharField(blank=True, max_length=40)),
                ("until", models.DateField(null=True)),
                ("detail", models.JSONField(default=dict)),
                (
                    "attachment",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.attachment"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="audit.incident"
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="audit.incidentlink",
                    ),
                ),
                (
                    "outcome",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.incidentoutcome",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="incident",
            name="outcome",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.incidentoutcome"
            ),
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=40)),
                ("party", models.CharField(max_length=10)),
                ("due", models.DateTimeField(null=True)),
                ("act_by", models.DateTimeField(null=True)),
                ("missed_after", models.DateTimeField(null=True)),
                ("first_due", models.DateTimeField(null=True)),
                ("at_once", models.BooleanField(default=False)),
                ("falls_away", models.BooleanField(default=False)),
                ("needs_approval", models.BooleanField(default=False)),
                ("period", models.CharField(blank=True, max_length=60)),
                ("rule", models.TextField(blank=True)),
                ("basis", models.CharField(blank=True, max_length=20)),
                ("notes", models.JSONField(default=list)),
                ("fell", models.DateTimeField(null=True)),
                ("fall_recorded", models.DateTimeField(null=True)),
                ("ended", models.DateTimeField(null=True)),
                ("shown", models.BooleanField(default=True)),
                ("alerted", models.DateTimeField(null=True)),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="deadlines", to="audit.incident"
                    ),
                ),
                (
                    "met_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.incidententry",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.incidententry",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("act_by__isnull", False), ("ended", None)),
                        fields=["act_by"],
                        name="deadlines_not_ended",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("incident"),
                        models.F("name"),
                        condition=models.Q(("replaced_by", None)),
                        name="deadline_once",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="IncidentRecording",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="recordings", to="audit.incident"
                    ),
                ),
                (
                    "recording",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="for_incident", to="audit.recording"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LetterDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("to", models.TextField(blank=True)),
                ("text", models.TextField()),
                ("appeal", models.TextField()),
                ("signed", models.TextField()),
                ("facts", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="letter_drafts", to="audit.incident"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("to", models.TextField(blank=True)),
                ("text", models.TextField()),
                ("appeal", models.TextField()),
                ("signed", models.TextField()),
                ("facts", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                ("interim", models.BooleanField(default=False)),
                ("pdf", models.BinaryField()),
                ("sha256", models.CharField(max_length=64)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "incident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="letters", to="audit.incident"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(models.F("incident"), models.F("number"), name="letter_once")],
            },
        ),
    ]
