"""Cards, their abilities and positions as plain data. Internal: import `castable` instead."""
