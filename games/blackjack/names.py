"""The names that both a log and an export use."""

DEALER = "dealer"
MAIN = "main"
INSURANCE = "insurance"
MAIN_SPELLINGS = (MAIN, "main_wager", "main_bet", "blackjack", "box")
