"""Runs cases: positions with the answers that are expected of them."""
