"""Positions, and the files that hold them."""
