"""The search for a line of plays in one step, against an opponent who does nothing."""
