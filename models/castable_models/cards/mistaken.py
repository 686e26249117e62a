"""Names the files that people mistake for card data, so that none of them reaches the store."""

import re

from castable_models.decks.tables import headed_layout

_DECK = "a deck, and not card data; `castable cards coverage FILE` reads decks"
_LIST = "a deck or a collection, and not card data; `castable cards coverage FILE` reads those"
_POSITION = "a position, and not card data; `castable legal FILE` reads positions"
_GET_ATOMIC = "import MTGJSON's AtomicCards instead"
_MTGJSON_DECK = f"an MTGJSON file of {_DECK}"
_MTGJSON_SET = f"an MTGJSON file of one set's printings; {_GET_ATOMIC}"

MTGJSON_KEYS = {
    **dict.fromkeys(("mainBoard", "sideBoard", "commander", "displayCommander"), _MTGJSON_DECK),
    **dict.fromkeys(("baseSetSize", "booster", "cards", "tokens"), _MTGJSON_SET),
}
"""What a file is that has this key in `data`, where AtomicCards has a card's name."""

_DATA = r'\A\s*\{\s*(?:"meta"\s*:\s*\{[^{}]*\}\s*,\s*)?"data"\s*:\s*'
_OBJECT = r'\A[\s\[]*\{\s*"object"\s*:\s*'
_SIGNS = {
    r"\A\s*(?:<\?xml[^>]*>\s*)?<(?i:deck|cockatrice_deck)\b": _DECK,
    r"\A\s*(?:<\?xml[^>]*>\s*)?<cockatrice_carddatabase": "Cockatrice's cards, which are not read",
    r"\A\s*<(?i:!doctype html|html)": "a web page; the download may have failed",
    rf'{_OBJECT}"deck"|\A\s*\{{[^\[\]]*"(?:mainboard|boards)"\s*:\s*[\[{{]': _DECK,
    rf'{_OBJECT}"ruling"': "Scryfall's rulings; import its Oracle Cards instead",
    rf'{_OBJECT}"bulk_data"': "Scryfall's listing of a bulk file; `castable cards sync` gets that",
    rf'{_DATA}\{{\s*"\w+"\s*:\s*\{{\s*"(?:baseSetSize|block|booster)"': (
        f"MTGJSON's AllPrintings; {_GET_ATOMIC}"
    ),
    r'(?m)^(?:you|opponent):|\A[\s\[]*\{[^\[\]]*"you"\s*:\s*\{': _POSITION,
    r"(?mi)^(?:\[state\]|activeplayer=|(?:battlefield|hand):[^:\n]+:.+:\d+\s*$)": _POSITION,
    r"\[UnityCrossThreadLogger\]": "an Arena log, and not card data; `castable check` reads logs",
    r"(?mi)^\[main\]\s*$": _DECK,
}
_DECK_LINE = re.compile(r"(?i)\s*(?:sb:\s*)?\d{1,2}x? +[^\s,;|]")
_COUNTED_ROW = re.compile(r'"?([0-9]+)"? *[\t,;](?![0-9]{3}\b)')
_LINES_TO_SNIFF = 200
_MOST_COPIES = 99


def mistaken_for_cards(head: str) -> str | None:
    """What a file that starts so is, if it is known to be something else."""
    if found := next((what for sign, what in _SIGNS.items() if re.search(sign, head)), None):
        return found
    if head.lstrip().startswith(("{", "[")):
        return None
    lines = [line for line in head.splitlines()[:_LINES_TO_SNIFF] if line.strip()]
    if 2 * sum(bool(_DECK_LINE.match(line)) for line in lines) > len(lines):
        return _DECK
    if layout := headed_layout(head):
        return _LIST if "count" in layout.columns else None
    return _LIST if _starts_with_counts(lines) else None


def _starts_with_counts(lines: list[str]) -> bool:
    """Whether the first column has small numbers that are neither ids nor the rows' numbers."""
    numbers = [int(row[1][:9]) for line in lines if (row := _COUNTED_ROW.match(line))]
    return bool(numbers) and max(numbers) <= _MOST_COPIES and numbers != sorted(set(numbers))
