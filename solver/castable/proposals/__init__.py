"""Every way to begin a play, with its timing, prohibitions and targets (CR 601.2a-e)."""
