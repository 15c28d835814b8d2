from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, post_save


class AuditConfig(AppConfig):
    name = "audit"
    verbose_name = "Boxperson"

    def ready(self) -> None:
        from audit.alerts import registering as alerts
        from audit.core import registering as core
        from audit.core.database import index_searches, send_times_in_utc
        from audit.core.services.signing_in import note_new_password
        from audit.core.services.two_factor import after_right_password
        from audit.core.trail.chain import note_account
        from audit.core.triggers import install_triggers
        from audit.core.turnstile import line_up_writers
        from audit.custody import registering as custody
        from audit.incidents import registering as incidents
        from audit.intake import registering as intake
        from audit.jurisdictions import registering as jurisdictions
        from audit.operations.upgrading import install_after_migrating
        from audit.patterns import registering as patterns
        from audit.programme import registering as programme
        from audit.reports import registering as reports
        from audit.review import registering as review
        from audit.rulebooks import registering as rulebooks

        play = (core, rulebooks, alerts, intake, review, patterns, programme)
        controls = (jurisdictions, incidents, custody)
        for subject in (*play, *controls, reports):
            subject.register()

        # After every migration, as SQLite drops a table's triggers whenever it rebuilds the table.
        post_migrate.connect(install_triggers, sender=self)
        post_migrate.connect(install_after_migrating, sender=self)
        post_migrate.connect(index_searches, sender=self)
        connection_created.connect(send_times_in_utc)
        connection_created.connect(line_up_writers)
        post_save.connect(note_account, sender=self.get_model("Account"))
        post_save.connect(note_new_password, sender=self.get_model("Account"))
        user_logged_in.connect(after_right_password)
