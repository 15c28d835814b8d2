"""A jurisdiction's figures, its calendar, and the deadlines that follow from them."""
