"""What happened at the tables, and who decided what."""

import warnings

warnings.filterwarnings("ignore", "DSA is deprecated")  # pyHanko imports it; no key of ours is DSA
