"""Card names as people type them: with counts and set codes, in blocks, cut at their commas."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.cards.names import TOKEN_LAYOUTS, ReadAs, fold
from castable_models.errors import CastableError, UnknownCardError
from castable_models.position import fields, limits
from castable_models.position.fields import CardNameError, FieldError, Place

Named = tuple[Card | None, int]
"""A card and the face that was named; None is an unknown card."""
Counted = tuple[int, Card | None, int]

UNKNOWN = ("?", "unknown", "unknown card", "unknown cards")
NOT_IN_DECKS = TOKEN_LAYOUTS | {"vanguard"}
"""Many of these are named for a legend: the token Ragavan is not "Ragavan, Nimble Pilferer"."""
MOST_COMMAS = 3
MOST_REMEMBERED = 20_000

_LINES: WeakKeyDictionary[catalog.Catalog, dict[str, dict[str, Counted]]] = WeakKeyDictionary()

_COUNT_FIRST = re.compile(r"([-−]?[0-9]+)(?:\s*[x×]\s+|\s+|[x×]?(?=\?$))(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?)\s+[x×]\s*([-−]?[0-9]+)", re.I)
# What deck sites add: (THB) 252, [THB], *F*, #tag. A note such as (tapped) is not to be dropped.
_SET = r"(?!(?:tap|tapped|sick|used|token|copy|flip|back|x?[0-9]+|[0-9]x)\b)[a-z0-9]{2,5}"
_PRINTING = re.compile(
    rf"(?: (?:\({_SET}\)|\[{_SET}(?::\w+)?\])(?: [a-z-]*[0-9][\w★†-]*)?)?(?: \*[fe]\*)?(?: #.*)?$",
    re.I,
)
_HEADING = re.compile(r"(?:#|//).*|(?:deck|main ?(?:deck|board)?):?", re.I)
_SIDEBOARD = re.compile(r"(?://\s*)?sideboard:?|sb:.*", re.I)


@lru_cache(maxsize=8192)
def readings(line: str) -> tuple[tuple[int, str], ...]:
    """The counts and names that a decklist line could mean, likeliest first."""
    line = " ".join(line.split()).strip("“”")
    found = []
    for text in dict.fromkeys((line, _PRINTING.sub("", line))):
        if match := _COUNT_FIRST.fullmatch(text):
            found.append((int(match[1].replace("−", "-")), match[2]))
        elif match := _COUNT_LAST.fullmatch(text):
            found.append((int(match[2].replace("−", "-")), match[1]))
        found.append((1, text))
    return tuple(found)


def plainest(line: str) -> tuple[int, str]:
    """A line's count and its name without any set code."""
    return min(readings(line), key=lambda reading: len(reading[1]))


def face_named(card: Card, name: str) -> int | None:
    """The face with this name, in English or else in any other language."""
    folded = fold(name)
    faces = [i for i, face in enumerate(card.faces) if fold(face.name) == folded]
    if not faces:
        english = english_names(name)
        faces = [i for i, face in enumerate(card.faces) if face.name in english]
    return faces[0] if faces else None


def english_names(name: str) -> set[str]:
    """The names that this one translates, in whichever language."""
    return {row.english for row in catalog.current().translations.named(name)}


def has_comma(english: str, typed: str) -> bool:
    """Whether the name has a comma of its own, in the language in which it was typed."""
    if "," in english:
        return True
    rows = catalog.current().translations.of(english)
    return any("," in row.name and row.key in fold(typed) for row in rows)


def _lines_read(cards: catalog.Catalog, lang: str) -> dict[str, Counted]:
    languages = _LINES.setdefault(cards, {})
    # Any two or three letters are a code, so only those that have names are remembered.
    if lang not in languages and lang != "en" and lang not in cards.translations.languages:
        return {}
    return languages.setdefault(lang, {})


class CardFinder:
    """Finds the cards of one position: its own custom cards first, then the catalog's."""

    def __init__(self, cards: object = None, lang: str = "en") -> None:
        self.catalog, self.lang = catalog.current(), lang
        self.lines = _lines_read(self.catalog, lang) if not cards else {}
        """What each line read so far meant; shared by the positions for which that is the same."""
        self.read_as: dict[str, ReadAs] = {}
        """The names that are not in `lang`, or that another card has too."""
        self._custom: dict[str, tuple[Card, int]] = {}
        for index, item in enumerate(fields.listed(cards, ("cards",))):
            self._add(item, ("cards", index))

    def _add(self, item: object, place: Place) -> None:
        card = described_card(item, place)
        key = fold(fields.name(card.name, (*place, "name")))
        if key in self._custom and self._custom[key][0].name == card.name:
            raise FieldError(place, f"the card {fields.shown(card.name)} is defined twice")
        for index, face in enumerate(card.faces):
            self._custom.setdefault(fold(face.name), (card, index))
        self._custom[key] = (card, 0)

    def custom(self, name: str) -> tuple[Card, int] | None:
        return self._custom.get(fold(name)) if self._custom else None

    def custom_cards(self) -> list[Card]:
        return [card for card, _ in self._custom.values()]

    def find(self, name: str) -> Named | None:
        if name.lower() in UNKNOWN:
            return None, 0
        if custom := self.custom(name):
            return custom
        found = self.catalog.read(name, self.lang)[0]
        # A custom card stands in for the real one under its translated names too.
        return found and (self._custom_for(found, name) or found)

    def _custom_for(self, real: tuple[Card, int], name: str) -> tuple[Card, int] | None:
        if not self._custom or self.catalog.lookup(name) == real:
            return None
        return self.custom(real[0].faces[real[1]].name)

    def in_english(self, name: str) -> str:
        """A name in English, or as it is if no known card has it."""
        if self.custom(name):
            return name
        found, read_as = self.catalog.read(name, self.lang)
        if read_as:
            self.read_as[name] = read_as
        if found is None or found == self.catalog.lookup(name):
            return name
        return found[0].faces[found[1]].name

    def find_counted(self, line: str, taken: bool = False) -> Counted | None:
        """A line's count and card, or None. With `taken`, how its name was read is noted."""
        if found := self.lines.get(line):
            return found
        if own := self.custom(line):  # Its name may begin as a count does.
            return 1, *own
        for count, name in readings(line):
            if named := self.find(name):
                found = count, named[0], named[1]
                if not self.custom(name) and (read_as := self.catalog.read(name, self.lang)[1]):
                    if taken:
                        self.read_as[name] = read_as
                    return found  # not remembered, so that each position notes it
                if len(self.lines) > MOST_REMEMBERED:
                    self.lines.clear()
                if count >= 0:
                    self.lines[line] = found
                return found
        return None

    def one(self, value: object, place: Place) -> Named:
        """The card that `value` names, with no count."""
        count, card, face = self.counted(fields.name(value, place), place)
        if count != 1:
            raise FieldError(place, f"expected one card's name, got {fields.shown(value)}")
        return card, face

    def counted(self, line: str, place: Place) -> Counted:
        """The count and card of a line such as `4x Swamp (THB) 252`."""
        found = self.lines.get(line) or self.find_counted(
            fields.text(line, place, limits.MAX_NAME), taken=True
        )
        if found is None:
            count, name = plainest(fields.name(line, place))
            try:
                found = (count, *self.catalog.find_card(name, self.lang))
            except UnknownCardError as error:
                raise CardNameError(place, str(error)) from None
        if found[0] < 0:
            raise FieldError(place, f"a count cannot be negative: {fields.shown(line)}")
        return found

    def items(
        self, value: object, place: Place, keys: frozenset[str]
    ) -> Iterator[tuple[Place, Counted | dict[str, Any]]]:
        """Each item of a list of cards, as a counted card or as a mapping with these keys."""
        items = fields.listed(value, place)
        if isinstance(value, str):
            yield from self.block(value, place)
            return
        index = 0
        while index < len(items):
            item, here = items[index], (*place, index)
            index += 1
            if not isinstance(item, str):
                line = _line_in(item, keys)
                if line is None or not self._probe(line, here):
                    yield here, fields.mapping(item, here, keys)
                    continue
                item = line
            if "\n" in item or ";" in item:
                yield from self.block(item, here)
            elif joined := self._rejoin(item, items, index, here):
                index += joined[1]
                yield here, self.counted(joined[0], here)
            else:
                yield here, self.counted(item, here)

    def _probe(self, line: str, place: Place) -> Counted | None:
        """The count and card of text that may be no name at all, or None."""
        if len(line) > limits.MAX_NAME:
            return None
        return self.lines.get(line) or self.find_counted(fields.text(line, place))

    def _is_card(self, line: str, place: Place) -> bool:
        found = self._probe(line, place)
        return found is not None and (found[1] is None or found[1].layout not in NOT_IN_DECKS)

    def _rejoin(
        self, first: str, items: list[Any] | tuple[Any, ...], start: int, place: Place
    ) -> tuple[str, int] | None:
        """The longest name that a list cut at its commas, and how many further items it takes."""
        if start == len(items) or not isinstance(second := items[start], str):
            return None
        # "Venom" and "Eddie Brock" are cards too: they are one name only if typed as one.
        if isinstance(items, fields.InlineList):
            if start in items.quoted or start - 1 in items.quoted:
                return None
        elif self._is_card(first, place) and self._is_card(second, place):
            return None
        found, line = None, first
        for taken, piece in enumerate(items[start : start + MOST_COMMAS], 1):
            if not isinstance(piece, str) or len(line) + len(piece) > limits.MAX_NAME:
                break
            line += f", {piece}"
            # Lookups ignore punctuation, but `[Fire, Ice]` is two cards and not "Fire // Ice".
            _, card, face = self._probe(line, place) or (0, None, 0)
            if card and any(has_comma(part.name, line) for part in card.faces[face:]):
                found = line, taken
        return found

    def block(self, block: str, place: Place) -> Iterator[tuple[Place, Counted]]:
        """A pasted decklist, or names on one line between semicolons or commas."""
        fields.text(block, place, limits.MAX_BYTES)
        if sum(map(block.count, "\n;,")) > 3 * limits.MAX_OBJECTS:
            raise FieldError(place, limits.TOO_MANY_OBJECTS)
        for row in map(str.strip, block.splitlines()):
            if _SIDEBOARD.fullmatch(row):
                raise FieldError(place, "a sideboard is not part of this zone; leave it out")
            if _HEADING.fullmatch(row):
                continue
            for line in filter(None, map(str.strip, row.split(";"))):
                yield from self._between_commas(line, place)

    def _between_commas(self, line: str, place: Place) -> Iterator[tuple[Place, Counted]]:
        pieces = fields.InlineList(filter(None, map(str.strip, line.split(","))))
        index = 0
        while index < len(pieces):
            piece, taken = self._rejoin(pieces[index], pieces, index + 1, place) or (
                pieces[index],
                0,
            )
            # A misspelt name with a comma in it is better reported whole.
            if (
                not taken
                and len(pieces) == 2
                and not any(self._probe(part, place) for part in pieces)
            ):
                piece, taken = line, 1
            yield place, self.counted(piece, place)
            index += 1 + taken


def _line_in(item: object, keys: frozenset[str]) -> str | None:
    """The line that YAML took for a mapping: `?`, `Summon: Bahamut` or `Swamp: 4`."""
    if not isinstance(item, Mapping) or len(item) != 1:
        return None
    ((key, value),) = item.items()
    if not key and value is None:
        return "?"
    if not isinstance(key, str) or key in keys:
        return None
    if type(value) is int and abs(value) <= limits.MAX_NUMBER:
        return f"{value} {key}"
    return f"{key}: {value}" if isinstance(value, str) else None


def described_card(item: object, place: Place) -> Card:
    """The card that a position gives as a Scryfall object."""
    from castable_models.cards.scryfall import card_from_scryfall

    if not isinstance(item, Mapping):
        raise FieldError(place, f"expected a Scryfall card object, got {fields.shown(item)}")
    try:
        return card_from_scryfall(_as_scryfall(item, place))
    except FieldError:
        raise
    except (CastableError, ValueError) as error:
        raise FieldError(place, str(error)) from None


def _as_scryfall(item: Mapping[Any, Any], place: Place, nested: bool = False) -> dict[str, Any]:
    """A card object with its sizes as text, as Scryfall has them and people rarely type them."""
    card = dict(item)
    card["mana_cost"] = fields.unbraced(card.get("mana_cost"))
    for key in ("power", "toughness", "loyalty", "defense"):
        size = card.get(key)
        if isinstance(size, int | float) or (isinstance(size, str) and size.isdecimal()):
            card[key] = str(fields.number(size, (*place, key)))
    for key in ("name", "mana_cost", "type_line", "oracle_text", "power", "toughness", "loyalty"):
        if card.get(key) is not None:
            limit = limits.MAX_TEXT if key == "oracle_text" else limits.MAX_NAME
            fields.text(card[key], (*place, key), limit)
    if card.get("type_line"):
        card["type_line"] = fields.type_line(card["type_line"], (*place, "type_line"))
    if not nested and isinstance(faces := card.get("card_faces"), list):
        card["card_faces"] = [
            _as_scryfall(face, (*place, "card_faces", i), True) if isinstance(face, dict) else face
            for i, face in enumerate(faces)
        ]
    return card
