"""Changing the jurisdiction in a test."""

from audit.jurisdictions.services.choosing import choose
from audit.jurisdictions.services.pinning import store_the_first


def change_to(name, by=None):
    """From now. Earlier times keep the jurisdiction that they had."""
    store_the_first()
    return choose(by, name)
