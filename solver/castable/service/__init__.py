"""The questions for other programs, over standard input or HTTP, and the page for players."""
