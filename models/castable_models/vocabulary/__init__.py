"""The words in which the Oracle reader tells the solver what a card does."""
