"""Deals seeded positions: from decks (`games`), or around one card (`around`)."""
