"""Reads a position's `prompt`: what a resolving spell or ability asks of you."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from castable_models.cards.card import Card, Face
from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.state import GameState, Prompt
from castable_models.vocabulary.costs import Costs

if TYPE_CHECKING:
    from castable_models.position.entries import EntryReader
    from castable_models.position.kinds import KeyTable
    from castable_models.position.naming import CardFinder

_CAST_FROM = ("exile", "library", "graveyard", "hand", "command")
"""Where the card of a name is looked for, likeliest first."""


def read_prompt(keys: "KeyTable", value: object, place: Place, reader: "EntryReader") -> Prompt:
    """The prompt, with `cast` still as it is written: see `with_card_found`."""
    data = fields.mapping(value, place, keys.names)
    pay, cast, cost = data.get("pay"), data.get("cast"), data.get("cost")
    if (pay is None) == (cast is None):
        raise FieldError(place, "give either `pay`, with a cost, or `cast`, with a card")
    if pay is not None and cost is not None:
        raise FieldError((*place, "cost"), "it goes with `cast`; the cost to pay is `pay` itself")
    source, face = None, 0
    if data.get("source") is not None:
        source, face = reader.names.one(data["source"], (*place, "source"))
    if pay is not None:
        text, costs = read_cost_field(pay, (*place, "pay"), source.faces[face] if source else None)
        return Prompt(source, face, text, costs)
    cast = fields.label(cast, (*place, "cast"))
    word = cost.strip().lower() if isinstance(cost, str) else None
    if cost is None or word == "normal":
        return Prompt(source, face, "normal", None, cast)
    if word == "free":
        return Prompt(source, face, "free", (), cast)
    return Prompt(source, face, *read_cost_field(cost, (*place, "cost")), cast)


def read_cost_field(value: object, place: Place, source: Face | None = None) -> tuple[str, Costs]:
    """A cost's text and its parts. A number is so much generic mana."""
    # Imported here, so that reading a position with no prompt does not load the grammar.
    from castable_models.oracle.text import NO_FACE
    from castable_models.oracle.written_costs import EXAMPLES, read_written_cost

    written = str(fields.count(value, place)) if type(value) is int else fields.unbraced(value)
    text = fields.name(written, place)
    text = f"{{{text}}}" if text.isascii() and text.isdigit() else text
    costs = read_written_cost(text, source or NO_FACE)
    if costs is None:
        raise FieldError(place, f"cannot read the cost {fields.shown(text)}; {EXAMPLES}")
    return text, costs


def with_card_found(state: GameState, names: "CardFinder") -> GameState:
    """The state with the id of the card that its prompt lets you cast."""
    prompt = state.prompt
    if prompt is None or prompt.cast is None:
        return state
    word, place = str(prompt.cast), ("prompt", "cast")
    entries = [e for zone in _CAST_FROM for player in state.players for e in getattr(player, zone)]
    found = [entry for entry in entries if str(entry.id) == word]
    if not found:
        card: Card | None = (names.find(word) or (None, 0))[0]
        found = [entry for entry in entries if card and entry.card == card]
    if not found:
        zones = "exile, a library, a graveyard, a hand or the command zone"
        raise FieldError(place, f"no card in {zones} has the name or id {fields.shown(word)}")
    if found[0].card is None:
        raise FieldError(place, f"{fields.shown(word)} is an unknown card; say which card it is")
    return replace(state, prompt=replace(prompt, cast=found[0].id))
