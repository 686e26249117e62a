"""Changes to the game, for the referee and the resolver alike. It checks no costs."""
