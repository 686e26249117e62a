"""Takes one step at a time by the rules and replays payments. Knows no solver."""
