"""The typefaces that specimens and training lines are set in."""
