"""Continuous effects (CR 613)."""
