"""Answers that need no constraint model: Hall's condition, matching, and a search."""
