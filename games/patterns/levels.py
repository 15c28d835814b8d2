"""The most that honest play should raise each kind of alert in one study. Each randomiser states its own besides."""

DEALER_PLAYER = 0.01
DEALER_LEAN = 0.002
LATE_BETS = 0.005
RECORD_REPEATS = 0.003

# These and the randomisers' must not add up to more. A test holds that.
ALL_TOGETHER = 0.05
