"""What an answer says that it came from."""

VERSION = "0.1.0"
FORMAT = 1
RULES = "2026-11-06"
