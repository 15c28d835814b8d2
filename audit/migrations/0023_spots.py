from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audit", "0022_emptied_sessions")]

    operations = [
        migrations.AddField(model_name="finding", name="spot", field=models.TextField(null=True)),
        migrations.AddField(model_name="dealing", name="winners_only", field=models.BooleanField(db_default=False)),
    ]
