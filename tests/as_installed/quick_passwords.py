"""The real settings, with fewer rounds in a password's hash. Each start of the demo makes seven passwords."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from compliance.settings import *  # noqa: F403


class FewRounds(PBKDF2PasswordHasher):
    iterations = 1000


PASSWORD_HASHERS = [f"{__name__}.FewRounds"]
