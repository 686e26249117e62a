"""Printed card facts, and where they are kept."""
