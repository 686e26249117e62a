"""The text files of the cards and names that come built in."""

import os


def read_pool_file(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
