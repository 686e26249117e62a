"""What an answer says that it came from."""

VERSION = "0.1.0"
FORMAT = 1
RULES = "2026-06-19, with CR 605.1a of 2026-08-07"
