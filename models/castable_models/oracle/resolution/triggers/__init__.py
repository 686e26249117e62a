"""Triggered abilities: what sets them off, and what they ask about that event (CR 603)."""
