import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audit", "0025_incidents")]

    operations = [
        migrations.AddField(
            model_name="approval",
            name="incident",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="approvals", to="audit.incident"
            ),
        ),
        migrations.AlterField(
            model_name="approval",
            name="session",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="approvals", to="audit.session"
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="incident",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="payments", to="audit.incident"
            ),
        ),
        migrations.AlterField(
            model_name="payment",
            name="session",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="payments", to="audit.session"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("incident", None), ("session", None), _negated=True), name="payment_has_a_subject"
            ),
        ),
    ]
