"""The few prevention and replacement effects that change what a mana ability does."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from castable.board.context import Context
from castable.board.evaluate import holds, players
from castable.board.objects import GameObject
from castable_models.cards.card import Card
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.terms import ANYTHING, Zone

if TYPE_CHECKING:
    from castable.board.board import Board

_WARDS = r"(?m)^Prevent all (?:noncombat )?damage that would be dealt to you(?: and [\w ]+)?\.$"
_STOPS_GAIN = r"(?m)^If (a player|an opponent) would gain life, that player gains no life instead\."
_CHANGES_COUNTERS = r"would (?:be )?put [^.]*counters[^.]* instead|Counters can't be put on"


@lru_cache(maxsize=8192)
def _says(card: Card | None, face: int, words: str) -> re.Match[str] | None:
    return re.search(words, card.faces[face].oracle_text) if card else None


def _saying(objects: list[GameObject], words: str) -> list[tuple[GameObject, re.Match[str]]]:
    found = [(obj, _says(obj.entry.card, obj.entry.face, words)) for obj in objects]
    return [(obj, match) for obj, match in found if match and not obj.entry.face_down]


def is_warded(board: "Board") -> bool:
    """Whether all the damage that your own permanents would deal you is prevented (CR 615.1)."""
    if is_warded not in board.memo:
        yours = board.zone(YOU, Zone.BATTLEFIELD)
        board.memo[is_warded] = bool(_saying(yours, _WARDS)) or _is_protected(board)
    return bool(board.memo[is_warded])


def _is_protected(board: "Board") -> bool:
    """CR 702.16j."""
    for source, shield in board.statics(Shield):
        if shield.kind == "protection" and shield.player and shield.against == ANYTHING:
            context = Context(board, source)
            if YOU in players(shield.player, context) and holds(shield.condition, context):
                return True
    return False


def stops_gain(board: "Board") -> bool:
    """Whether the life that you would gain is replaced by none (CR 614.1a)."""
    found = _saying(board.objects(Zone.BATTLEFIELD), _STOPS_GAIN)
    return any(match[1] == "a player" or obj.controller != YOU for obj, match in found)


def changes_counters(board: "Board") -> GameObject | None:
    """A permanent that may change how many counters are put on another."""
    found = _saying(board.objects(Zone.BATTLEFIELD), _CHANGES_COUNTERS)
    return found[0][0] if found else None
