import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0026_incident_payments"),
    ]

    operations = [
        migrations.CreateModel(
            name="CustodyEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("time", models.DateTimeField()),
                ("event", models.CharField(max_length=10)),
                ("set_id", models.TextField(blank=True)),
                ("set_key", models.TextField(blank=True)),
                ("kind", models.CharField(blank=True, max_length=10)),
                ("table", models.TextField(blank=True)),
                ("count", models.PositiveIntegerField(null=True)),
                ("note", models.TextField(blank=True)),
                ("staff", models.TextField(blank=True)),
                (
                    "staff_known",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("signed_in", "Signed in"),
                            ("typed", "Typed"),
                            ("imported", "Imported"),
                            ("denied", "Denied"),
                        ],
                        max_length=10,
                    ),
                ),
                ("witness", models.TextField(blank=True)),
                (
                    "witness_known",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("signed_in", "Signed in"),
                            ("typed", "Typed"),
                            ("imported", "Imported"),
                            ("denied", "Denied"),
                        ],
                        max_length=10,
                    ),
                ),
                ("line", models.PositiveIntegerField(null=True)),
                ("struck_out", models.BooleanField(default=False)),
                ("time_known", models.CharField(blank=True, max_length=5)),
                (
                    "corrects",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="correction",
                        to="audit.custodyentry",
                    ),
                ),
                (
                    "origin",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.custodyentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "custody entries",
            },
        ),
        migrations.CreateModel(
            name="CustodyFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("read_with", models.JSONField()),
                ("remarks", models.JSONField(default=list)),
                ("row_count", models.PositiveIntegerField()),
                ("first_time", models.DateTimeField()),
                ("last_time", models.DateTimeField()),
                (
                    "sent_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SetsRead",
            fields=[
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="sets_read",
                        serialize=False,
                        to="audit.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("set_key", models.TextField(db_index=True)),
                ("table", models.TextField(blank=True)),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField(null=True)),
                ("is_rough", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="StockCount",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="stock_count",
                        serialize=False,
                        to="audit.custodyentry",
                    ),
                ),
                ("expected", models.IntegerField()),
                ("of_unknown_kind", models.IntegerField()),
                ("not_checked", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Breach",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("identity", models.CharField(max_length=64, unique=True)),
                ("code", models.CharField(max_length=40)),
                ("severity", models.CharField(max_length=10)),
                ("set_id", models.TextField(blank=True)),
                ("set_key", models.TextField(blank=True, db_index=True)),
                ("kind", models.CharField(blank=True, max_length=10)),
                ("table", models.TextField(blank=True)),
                ("time", models.DateTimeField(db_index=True)),
                ("staff", models.TextField(blank=True)),
                ("witness", models.TextField(blank=True)),
                ("message", models.TextField()),
                ("rule", models.TextField(blank=True)),
                ("basis", models.CharField(max_length=20)),
                ("jurisdiction", models.TextField()),
                (
                    "session",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.session"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.jurisdictionversion"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="breaches",
                        to="audit.custodyentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "breaches",
            },
        ),
        migrations.CreateModel(
            name="FileProgress",
            fields=[
                (
                    "file",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="progress",
                        serialize=False,
                        to="audit.custodyfile",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("storing", "Storing"),
                            ("judging", "Judging"),
                            ("closing", "Closing"),
                            ("checked", "Checked"),
                            ("striking", "Striking"),
                        ],
                        db_index=True,
                        default="storing",
                        max_length=10,
                    ),
                ),
                ("failure", models.TextField(blank=True)),
                ("added", models.PositiveIntegerField(default=0)),
                ("repeated", models.PositiveIntegerField(default=0)),
                ("differing", models.JSONField(default=list)),
                ("sets_judged", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="CustodySet",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("kind", models.CharField(blank=True, max_length=10)),
                ("place", models.CharField(blank=True, max_length=10)),
                ("table", models.TextField(blank=True)),
                ("since", models.DateTimeField(null=True)),
                ("on_hold", models.BooleanField(default=False)),
                ("used", models.BooleanField(default=False)),
                ("due_basis", models.CharField(blank=True, max_length=20)),
                ("next_due", models.DateTimeField(null=True)),
                ("due_code", models.CharField(blank=True, max_length=40)),
                ("imported", models.BooleanField(default=False)),
                ("not_checked", models.TextField(blank=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["place", "kind", "on_hold", "since"], name="audit_custo_place_d868e5_idx"),
                    models.Index(fields=["next_due"], name="audit_custo_next_du_af6c9f_idx"),
                    models.Index(condition=models.Q(("on_hold", True)), fields=["since"], name="sets_on_hold"),
                    models.Index(fields=["not_checked", "since"], name="audit_custo_not_che_45fa8d_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="CustodyStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("reason", models.TextField(blank=True)),
                ("awaits", models.TextField(blank=True, db_index=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="audit.custodyfile",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="custodyentry",
            name="step",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="audit.custodystep"
            ),
        ),
        migrations.CreateModel(
            name="BreachNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("comment", "Comment"),
                            ("confirmed", "Confirmed"),
                            ("dismissed", "Dismissed"),
                            ("lost", "No longer found"),
                            ("lost_by_named", "Removed by someone whom it names"),
                            ("lost_by_entry", "Removed by a later entry"),
                            ("found_again", "Found again"),
                        ],
                        max_length=20,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "breach",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="notes", to="audit.breach"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "supersedes",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.breachnote"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.custodystep"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("reason", models.TextField(blank=True)),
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
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.custodyentry"
                    ),
                ),
                (
                    "finding",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.finding"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Judging",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "step",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.custodystep"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="breach",
            name="judging",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="breaches", to="audit.judging"
            ),
        ),
        migrations.CreateModel(
            name="NamedSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("set_id", models.TextField()),
                ("set_key", models.TextField(db_index=True)),
                ("kind", models.CharField(max_length=10)),
                ("table", models.TextField(blank=True)),
                ("line", models.PositiveIntegerField()),
                ("time", models.DateTimeField(db_index=True, null=True)),
                ("first", models.DateTimeField(null=True)),
                ("last", models.DateTimeField(null=True)),
                ("not_checked", models.TextField(blank=True)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="named_sets", to="audit.session"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoreMove",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("set_key", models.TextField(db_index=True)),
                ("kind", models.CharField(blank=True, max_length=10)),
                ("time", models.DateTimeField()),
                ("place", models.PositiveBigIntegerField()),
                ("change", models.SmallIntegerField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["kind", "time", "place", "change"], name="audit_store_kind_4738ff_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="Witnessing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("agrees", models.BooleanField()),
                ("note", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.custodyentry",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="answers", to="audit.custodystep"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BreachCase",
            fields=[
                (
                    "breach",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="case",
                        serialize=False,
                        to="audit.breach",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("confirmed", "Confirmed"), ("dismissed", "Dismissed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("current", models.BooleanField(default=True)),
                ("removed_by_named", models.BooleanField(default=False)),
                ("removed_by_entry", models.BooleanField(default=False)),
                ("waits", models.BooleanField(db_index=True, default=True)),
                (
                    "decision",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="audit.breachnote"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FileStriking",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("reason", models.TextField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "file",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="striking", to="audit.custodyfile"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.AddIndex(
            model_name="custodyentry",
            index=models.Index(fields=["set_key"], name="audit_custo_set_key_38bae5_idx"),
        ),
        migrations.AddIndex(
            model_name="custodyentry",
            index=models.Index(fields=["time", "id"], name="audit_custo_time_efb8b3_idx"),
        ),
        migrations.AddIndex(
            model_name="custodyentry",
            index=models.Index(fields=["event", "time"], name="audit_custo_event_3625a6_idx"),
        ),
    ]
