"""Changing the jurisdiction in a test."""

from django.core.files.uploadedfile import SimpleUploadedFile

from audit.jurisdictions.services import versions
from audit.jurisdictions.services.choosing import choose
from audit.jurisdictions.services.pinning import store_the_first


def change_to(name, by=None):
    """From now. Earlier times keep the jurisdiction that they had."""
    store_the_first()
    return choose(by, name)


def papers():
    return {"reason": "New figures", "reference": "GC-7", "document": SimpleUploadedFile("rule.txt", b"The text")}


def draft(author, days=14):
    """Of the casino's own, in which the patron is answered within so many days."""
    return versions.start(author, f"name: ours\ntitle: Ours\ndisputes: {{answer_patron: {days} days}}\n")


def submitted(author, days=14, starts=None):
    return versions.submit(draft(author, days), author, in_force_from=starts, **papers())


def approved(officers, days=14, starts=None):
    return versions.approve(submitted(officers.author, days, starts), officers.approver)
