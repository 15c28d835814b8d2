"""The custody of dice and cards: its log, its breaches and its holds."""
