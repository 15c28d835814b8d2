"""Hides the packages that only developers have, so that one which users would lack fails a test."""

import os
import sys

sys.modules.update({name: None for name in os.environ["HIDDEN_PACKAGES"].split() if name not in sys.modules})
