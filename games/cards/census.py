"""What the card games have in common for the patterns."""

NO_TEST_OF_BIAS = "The cards are not tested for bias over many shoes. Each shoe is checked in its own session."
