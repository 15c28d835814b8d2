"""Reading a custody log of dice and cards, and finding its breaches."""
