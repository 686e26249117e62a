"""What a player types or pastes into the page, as objects for a position."""

from contextlib import suppress
from typing import Any

from castable_models.cards.card import Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.decks.deck import Deck
from castable_models.decks.reading import parse_deck
from castable_models.oracle.facts import text_to_show
from castable_models.position import limits
from castable_models.position.converted import described_token
from castable_models.position.fields import FieldError
from castable_models.position.naming import UNKNOWN, CardFinder, plainest

Item = str | dict[str, Any]

_COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
_TOKEN = " token: "
_TEXT_IN_LABEL = 60


class Adder:
    """Reads names for one zone. Only on the battlefield does a name mean a token."""

    def __init__(self, names: CardFinder, on_battlefield: bool) -> None:
        self._names, self._catalog, self._on_battlefield = names, names.catalog, on_battlefield

    def completions(self, text: str, limit: int) -> list[str]:
        """Names that go on from the text, each of which `line` takes."""
        found = ["unknown"] if text.lower() in UNKNOWN else []
        for name in self._catalog.search(text, limit, self._names.lang):
            card, _ = self._names.find(name) or (None, 0)
            if card and (self._on_battlefield or card.layout not in TOKEN_LAYOUTS):
                found.append(name)
            elif self._on_battlefield:
                found += list(self._tokens(name))[: limit if name.lower() == text.lower() else 1]
        return found[:limit]

    def line(self, line: str) -> list[Item]:
        """One item for each copy. Raises FieldError."""
        count, label = plainest(line)
        name = label.partition(_TOKEN)[0]
        if self._on_battlefield and not self._names.find_counted(line):
            tokens = self._tokens(name)
            if label in tokens:
                return _copies([(count, described_token(tokens[label]))])
            if tokens:
                raise FieldError((), f"say which token you mean, as in {next(iter(tokens))!r}")
        if self._names.find_counted(line, taken=True) is None:
            return self._block(line)
        count, card, face = self._names.counted(line, ())
        return _copies([(count, self._item(card, face))])

    def pasted(self, text: str) -> dict[str, Any]:
        """The cards of a list's good lines, by part, and what is wrong with each other line."""
        deck, bad_lines, unit = parse_deck(text, "the list", self._names.lang)
        if deck == Deck(name=deck.name, main=deck.main):
            # A zone's list may have what no deck has, such as unknown cards, and its order matters.
            with suppress(FieldError):
                return {"cards": self._block(text), "bad": []}
        cards, bad, lines = list[Item](deck.main), [], text.split("\n")
        for number, message, _ in bad_lines:
            with suppress(FieldError):
                if unit == "line" and number <= len(lines) and lines[number - 1].strip():
                    cards += self.line(lines[number - 1].strip())
                    continue
            bad.append(f"{unit.capitalize()} {number}: {message}")
        _check_size(len(cards))
        parts = {"commanders": deck.commanders, "companion": deck.companion}
        return {"cards": cards, "bad": bad, "sideboard": len(deck.sideboard), **parts}

    def readings(self) -> list[str]:
        """A warning for each name read so far that another card has too."""
        return [
            f"“{each.name}” was read as {each.card}, not {each.instead_of}."
            for each in self._names.read_as.values()
            if each.instead_of
        ]

    def _block(self, text: str) -> list[Item]:
        counted = (each for _, each in self._names.block(text, ()))
        return _copies([(count, self._item(card, face)) for count, card, face in counted])

    def _item(self, card: Card | None, face: int) -> Item:
        if card is None:
            return "unknown"
        # Blood is a token, and also a half of a split card, which is no permanent.
        token = self._catalog.find_token(card.faces[face].name)
        if token and self._on_battlefield and card.layout == "split":
            return {"token": token.name}
        name = card.faces[face].name if face else card.name
        if self._names.find(name) == (card, face):
            return name
        return {"card": f"{card.name} (en)", "face": face}

    def _tokens(self, name: str) -> dict[str, Face]:
        """The tokens of this name by their labels, the plainest first."""
        faces = self._catalog.tokens_named(name)
        faces.sort(key=lambda face: (len(text_to_show(face)), len(face.colors) != 1))
        tokens: dict[str, Face] = {}
        for face in faces:
            tokens.setdefault(_label(face), face)
        return tokens


def _label(face: Face) -> str:
    size = f"{face.power}/{face.toughness} " if face.power else ""
    colors = " and ".join(_COLORS[color] for color in face.colors) or "colorless"
    types = face.type_line.partition(" —")[0].removeprefix("Token ").lower()
    text = " ".join(text_to_show(face).partition(" (")[0].split())[:_TEXT_IN_LABEL].strip()
    return f"{face.name}{_TOKEN}{size}{colors} {types}" + (f", {text}" if text else "")


def _copies(counted: list[tuple[int, Item]]) -> list[Item]:
    _check_size(sum(count for count, _ in counted))
    return [item for count, item in counted for _ in range(count)]


def _check_size(count: int) -> None:
    if count > limits.MAX_OBJECTS:
        raise FieldError((), limits.TOO_MANY_OBJECTS)
