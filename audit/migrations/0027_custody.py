from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0026_incident_payments")]

    operations = []
