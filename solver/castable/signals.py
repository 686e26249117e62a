"""Lets Ctrl-C be heard inside compiled code. This module itself must never be compiled."""


def heed_signals() -> None:
    """Handlers run, and other threads get their turn, only when interpreted code does, as here."""
