"""The findings of procedure at blackjack."""
