"""Holds another engine's answers against the solver's, and shrinks what differs into cases."""
