"""What the card games share: cards, rounds of many rows, and the shoe."""
