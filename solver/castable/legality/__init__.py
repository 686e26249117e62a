"""The verdict on each proposal, the range of its X, its best payment, and why it has none."""
