"""What the page asks besides the questions. These are no part of the public interface."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from castable.api.replies import Answer
from castable.checking.recording import recorded_case
from castable.checking.wording import flow
from castable.service.adding import Adder
from castable.service.opening import opened
from castable.service.operations import Question, ServiceRequest, Word, entries
from castable.structs import replace
from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.cards.languages import ENGLISH, language_name
from castable_models.oracle.facts import colors_named, text_to_show
from castable_models.position.naming import CardFinder
from castable_models.position.state import Entry, GameState
from castable_models.position.tallies import TURN_FACTS
from castable_models.position.write import to_dict

Language = Annotated[str, Meta(pattern="^[a-z]{2,3}$")]

MAX_NAMES = 8
_SLIP = re.compile(r"[\w.\[\]]+\.(?:chosen|used): ")
"""Each reading finds these warnings anew. Kept in the position, they would outlast the slip."""
_LAND_COLORS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}


class BoardRequest(Question, frozen=True, kw_only=True):
    """The position with every id spelled out, and what is printed on each object."""

    lang: Language | None = None
    """The language to go on in, once the position is read in its own."""

    def _answer(self) -> Answer:
        state = self.parsed()._state
        lasting = tuple(warning for warning in state.warnings if not _SLIP.match(warning))
        state = replace(state, lang=self.lang or state.lang, warnings=lasting)
        codes = sorted({ENGLISH, state.lang, *catalog.current().translations.languages})
        return {
            "position": to_dict(state),
            "cards": [_printed(entry) for entry in entries(state)],
            "names": _translated(state),
            "languages": [(code, language_name(code)) for code in codes],
            "turn_facts": sorted(TURN_FACTS),
            "read_as": [each._asdict() for each in state.spelling.read_as],
        }


def _translated(state: GameState) -> dict[str, str]:
    if state.lang == ENGLISH:
        return {}
    cards = {entry.card for entry in entries(state) if entry.card}
    names = {name for card in cards for name in (card.name, *(face.name for face in card.faces))}
    translate = catalog.current().translations.translate
    return {name: other for name in sorted(names) if (other := translate(name, state.lang))}


def _printed(entry: Entry) -> Answer:
    card = entry.card
    return {
        "id": entry.id,
        "name": card.name if card else "unknown",
        "faces": [
            {
                "name": face.name,
                "mana_cost": face.mana_cost,
                "type_line": face.type_line,
                "oracle_text": text_to_show(face),
            }
            for face in (card.faces if card else ())
        ],
        "face": entry.face,
        "timestamp": entry.timestamp,
        "tint": _tint(card, entry.face) if card else "",
    }


def _tint(card: Card, index: int) -> str:
    """The colour of its frame. A land takes the colours of its mana."""
    face = card.faces[index]
    colors = set(face.colors)
    if not colors and "Land" in face.type_line:
        colors = colors_named(face)
        colors.update(c for kind, c in _LAND_COLORS.items() if kind in face.type_line)
    return "gold" if len(colors) > 1 else "".join(colors)


class _AddingRequest(ServiceRequest, frozen=True, kw_only=True):
    lang: Language = ENGLISH
    battlefield: bool = False
    cards: list[Any] | None = None
    """The position's custom cards."""

    def adder(self) -> Adder:
        return Adder(CardFinder(self.cards, self.lang), self.battlefield)


class NamesRequest(_AddingRequest, frozen=True, kw_only=True):
    """Card names that go on from this text."""

    text: Word

    def answer(self) -> Answer:
        return {"names": self.adder().completions(self.text, MAX_NAMES)}


class CardsRequest(_AddingRequest, frozen=True, kw_only=True):
    """The objects that one typed line means, or a pasted list."""

    text: str
    pasted: bool = False

    def answer(self) -> Answer:
        adder = self.adder()
        found = adder.pasted(self.text) if self.pasted else {"cards": adder.line(self.text)}
        return found | {"readings": adder.readings()}


class ReadRequest(ServiceRequest, frozen=True, kw_only=True):
    """The positions in a file's content, or its deck. The name only hints at the format."""

    name: Word
    content: bytes

    def answer(self) -> Answer:
        return opened(self.name, self.content)


class CaseRequest(Question, frozen=True, kw_only=True):
    """The text of a case file that expects today's answers."""

    def _answer(self) -> Answer:
        return {"text": "".join(f"{line}\n" for line in _yaml(recorded_case(self.parsed())))}


def _yaml(data: Answer, indent: str = "") -> Iterator[str]:
    """One line for each object and each expectation."""
    for key, value in data.items():
        if key in ("you", "opponent"):
            yield from (f"{key}:", *_yaml(value, "  "))
        elif isinstance(value, list) and value:
            yield from (f"{indent}{key}:", *(f"{indent}  - {flow(item)}" for item in value))
        else:
            yield f"{indent}{key}: {flow(value)}"


PAGE_OPERATIONS: dict[str, type[ServiceRequest]] = {
    "board": BoardRequest,
    "names": NamesRequest,
    "cards": CardsRequest,
    "read": ReadRequest,
    "case": CaseRequest,
}
