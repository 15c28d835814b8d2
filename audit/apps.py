from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class AuditConfig(AppConfig):
    name = "audit"
    verbose_name = "Boxperson"

    def ready(self) -> None:
        from audit.database import index_searches
        from audit.services.shipped import install_after_migrating
        from audit.trail.chain import note_account
        from audit.triggers import install_triggers

        # After every migration, as SQLite drops a table's triggers whenever it rebuilds the table.
        post_migrate.connect(install_triggers, sender=self)
        post_migrate.connect(install_after_migrating, sender=self)
        post_migrate.connect(index_searches, sender=self)
        post_save.connect(note_account, sender=self.get_model("Account"))
