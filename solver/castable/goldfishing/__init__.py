"""How often a deck can cast its cards, from games against an opponent who does nothing.

`roles` says what each card does for the mana, `playing` plays one line of a `dealt` game, `odds`
deals and counts the games, and `running` shares them among workers.
"""
