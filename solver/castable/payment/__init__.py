"""Solves payment problems. Sees numbers, never card text."""
