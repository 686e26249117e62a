"""Total costs (CR 601.2f) and mana sources, turned into numbers."""
