from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0025_incidents")]

    operations = []
