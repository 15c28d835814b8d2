"""What simulated card tables share: the shoe, the betting and the paying."""
