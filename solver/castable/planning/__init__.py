"""The search for a line of plays."""
