"""Which card or token an Arena object is."""

import re
from functools import lru_cache

from castable_models.cards import catalog
from castable_models.cards.card import Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.position.arena import numbers
from castable_models.position.arena.messages import Thing, bare
from castable_models.position.converted import tokens_like, type_line_of
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES, SUBTYPES

Found = tuple[Card, int]

EVERY_TYPE = "SubType_AllCreatureTypes"
QUOTES = r'((?:"[^"]+"(?: and )?)+)'
_SPELLINGS = {re.sub(r"\W", "", word): word for word in SUBTYPES}
_REMINDER = re.compile(r" ?\([^()]*\)")


class Cards:
    """Arena's card ids, as one edition of the card data knows them."""

    def __init__(self) -> None:
        self.catalog = catalog.current()
        self.by_id = lru_cache(maxsize=4096)(self.catalog.find_arena_card)

    def of(self, thing: Thing | None) -> Found | None:
        """The card that it is or copies (CR 707.2), and the face that is up."""
        if thing is None:
            return None
        found = None if thing.is_facedown else self.by_id(thing.overlay_grp_id)
        found = found or self.by_id(thing.grp_id) or self._by_other_side(thing)
        if found and found[0].layout not in TOKEN_LAYOUTS:
            return found
        # Basic lands have more printings than any table lists.
        if "SuperType_Basic" in thing.super_types and len(types := subtypes_of(thing)) == 1:
            snow = "Snow-Covered " if "SuperType_Snow" in thing.super_types else ""
            if types[0].lower() in BASIC_LAND_TYPES:
                return self.catalog.lookup(snow + types[0])
        return None

    def _by_other_side(self, thing: Thing) -> Found | None:
        other = self.by_id(thing.otherside_grp_id)
        return (other[0], 1 - other[1]) if other and len(other[0].faces) == 2 else None

    def predefined(self, thing: Thing) -> Card | None:
        """The token of CR 111.10 that it is."""
        names = subtypes_of(thing)
        if "Role" in names:
            roles = set(re.findall(r"((?:Young )?\w+) Role token", self._makers_text(thing)))
            names = list(roles) if len(roles) == 1 else []
        elif thing.has_type("Creature") and len(names) > 1:
            return None
        return next(filter(None, map(catalog.find_token, names)), None)

    def token(self, thing: Thing, abilities: list[int]) -> tuple[Face, bool]:
        """A token with these abilities of its own, and whether each of them was recognised."""
        lines = [numbers.ABILITIES[id] for id in abilities if id in numbers.ABILITIES]
        name = " ".join(subtypes_of(thing)) or "Token"
        face = Face(name, "", type_line(thing) or "Token", "\n".join(lines), colors_of(thing))
        opaque = len(abilities) - len(lines)
        if not opaque:
            return face, True
        rest = self._quoted_by_maker(thing, opaque) or self._known_text(face, lines)
        return Face(name, "", face.type_line, "\n".join(lines + rest), face.colors), bool(rest)

    def _makers_text(self, thing: Thing) -> str:
        return rules_text(self.by_id(thing.object_source_grp_id))

    def _quoted_by_maker(self, thing: Thing, count: int) -> list[str]:
        """The abilities that the card which made it spells out, if they are just so many."""
        name = re.escape(" ".join(subtypes_of(thing)))
        pattern = rf'{name} [a-z ]*tokens?(?: with [^".]*|\. (?:It has|They have) ){QUOTES}'
        texts = set(re.findall(pattern, self._makers_text(thing)))
        lines = re.findall(r'"([^"]+)"', texts.pop()) if len(texts) == 1 else []
        return lines if len(lines) == count else []

    def _known_text(self, face: Face, keywords: list[str]) -> list[str]:
        """The further text of the one known token that is like this one and has any."""
        plain = {word.lower() for word in numbers.KEYWORDS.values()}
        texts = {
            tuple(
                line
                for line in _REMINDER.sub("", known.oracle_text).splitlines()
                if line and not set(line.lower().split(", ")) <= plain
            )
            for known in tokens_like(self.catalog, face)
            if all(word.lower() in known.oracle_text.lower() for word in keywords)
        } - {()}
        return list(texts.pop()) if len(texts) == 1 else []


def rules_text(found: Found | None) -> str:
    """The text of all its faces, without reminders."""
    faces = found[0].faces if found else ()
    return _REMINDER.sub("", "\n".join(face.oracle_text for face in faces))


def subtypes_of(thing: Thing) -> list[str]:
    words = (bare(word).replace("_", "") for word in thing.subtypes if word != EVERY_TYPE)
    return [_spelt(word) for word in words if word]


def _spelt(word: str) -> str:
    """`Urza's` and `Assembly-Worker`, which Arena writes in letters alone."""
    known = _SPELLINGS.get(word.lower())
    return known.title().replace("'S", "'s") if known else word


def type_line(thing: Thing) -> str:
    words = [bare(word) for word in (*thing.super_types, *thing.card_types)]
    return type_line_of(filter(None, words + subtypes_of(thing)))


def colors_of(thing: Thing) -> str:
    had = {numbers.MANA.get(bare(color)) for color in thing.color}
    return "".join(letter for letter in "WUBRG" if letter in had)
