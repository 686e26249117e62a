"""Decks, from the files of deck builders, game clients and other engines."""
