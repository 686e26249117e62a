"""The creature types that a changeling has, newer ones included (CR 205.3m, 702.73a)."""

from castable.board.context import Context, Undecided
from castable_models.cards import subtypes
from castable_models.cards.card import Card
from castable_models.position.state import PLAYER_ZONES, Entry, GameState
from castable_models.vocabulary.type_words import CREATURE_TYPES

_KEY = "creature types"


def every_creature_type(context: Context) -> frozenset[str]:
    """Those of the rules, and any other that a creature of the position has."""
    board = context.board
    found: frozenset[str] | None = board.memo.get(_KEY)
    if found is None:
        entries = _entries(board.state)
        lines = [face.type_line for card in _cards(entries) for face in card.faces]
        lines += [entry.type_line for entry in entries if entry.type_line]
        pairs = [pair for line in lines for pair in subtypes.unlisted_in(line)]
        new = {word for word, kind in pairs if kind == "creature"}
        new -= {word for word, kind in pairs if kind != "creature"}
        found = board.memo[_KEY] = CREATURE_TYPES | new if new else CREATURE_TYPES
    return found


def is_creature_type(word: str, context: Context) -> bool:
    """Undecided for a word that neither the rules nor any card has as a subtype."""
    if word in CREATURE_TYPES or word in every_creature_type(context):
        return True
    answer = subtypes.is_creature_type(word, _cards(_entries(context.board.state)))
    if answer is None:
        raise Undecided("unread", context.source.name, f"whether {word} is a creature type")
    return answer


def _entries(state: GameState) -> list[Entry]:
    entries = [item.entry for item in state.stack]
    for player in state.players:
        for zone in PLAYER_ZONES:
            entries += getattr(player, zone.value)
    return entries


def _cards(entries: list[Entry]) -> list[Card]:
    return [entry.card for entry in entries if entry.card is not None]
