"""Conflicts, fixes and cost breakdowns, in English."""
