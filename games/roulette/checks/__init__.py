"""What is judged at a roulette table besides the payments."""
