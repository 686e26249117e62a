"""The names and ids in a position: all that an expectation or a payment may mention."""

from collections import Counter
from functools import cached_property

from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.cards.names import fold
from castable_models.oracle.facts import text_to_show
from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.naming import MOST_COMMAS, has_comma, readings
from castable_models.position.state import PLAYER_ZONES, Entry, GameState, Id


class Roster:
    def __init__(self, state: GameState) -> None:
        self.state = state
        self.entries: list[Entry] = [item.entry for item in state.stack]
        others: list[Card | None] = [state.prompt.source] if state.prompt else []
        for player in state.players:
            for zone in PLAYER_ZONES:
                self.entries += getattr(player, zone)
            self.entries += [*player.shuffled, *filter(None, [player.companion])]
            others += [effect.card for effect in player.effects]
        cards = [entry.card for entry in self.entries] + others
        self.cards = [card for card in dict.fromkeys(cards) if card]
        self.names = {face.name: card for card in self.cards for face in card.faces}
        self.names |= {card.name: card for card in self.cards}

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}

    def find(self, word: str) -> str | None:
        """The printed name of the card or face in the position that the word means."""
        if word in self.names:
            return word
        if name := self._folded.get(fold(word)):
            return name
        if found := catalog.current().read(word, self.state.lang)[0]:
            card, face = found
            word = card.faces[face].name if face or "//" not in word else card.name
        return self._folded.get(fold(word))

    def translations(self, lang: str) -> dict[str, str | None]:
        """The name in that language, if it has one, of each card and face."""
        translate = catalog.current().translations.translate
        return {name: translate(name, lang) for name in self.names}

    def name(self, value: object, place: Place) -> str:
        word = fields.name(value, place)
        return self.find(word) or self._refuse(word, place)

    def _refuse(self, word: str, place: Place) -> str:
        from difflib import get_close_matches

        close = [name for key, name in self._folded.items() if f" {fold(word)} " in f" {key} "]
        close += get_close_matches(word, self.names, n=1)
        hint = f"; did you mean {close[0]!r}?" if close else ""
        raise FieldError(place, f"no card named {fields.shown(word)} is in the position{hint}")

    def counted(self, value: object, place: Place, unknown: str | None = None) -> Counter[str]:
        """A list such as `[2 Swamp, Opt]`. `unknown` is what to call a card written as `?`."""
        items = [fields.name(item, place) for item in fields.listed(value, place)]
        found: Counter[str] = Counter()
        while items:
            # YAML cuts an unquoted name at its commas.
            for taken in range(min(len(items), MOST_COMMAS + 1), 0, -1):
                line = self._line(", ".join(items[:taken]), unknown)
                if line and (taken == 1 or has_comma(line[1], ", ".join(items[:taken]))):
                    break
            else:
                line = 1, self._refuse(readings(items[0])[0][1], place)
            found[line[1]] += line[0]
            del items[:taken]
        return +found

    def _line(self, line: str, unknown: str | None) -> tuple[int, str] | None:
        for count, word in readings(line):
            name = unknown if word.lower() in ("?", "unknown", "unknown card") else self.find(word)
            if name and count >= 0:
                return count, name
        return None

    def id(self, value: object, place: Place) -> Id:
        """The id as the position spells it, since `7` and `"7"` are one; or the word as it is."""
        label = fields.label(value, place)
        return next((entry.id for entry in self.entries if str(entry.id) == str(label)), label)

    def entry(self, value: object, place: Place) -> Entry:
        label: Id = fields.label(value, place)
        for entry in self.entries:
            if str(entry.id) == str(label):
                return entry
        raise FieldError(place, f"no object in the position has the id {fields.shown(label)}")

    def mentions(self, words: str) -> bool:
        """Whether any rules text in the position has these words."""
        texts = [text_to_show(face) for card in self.cards for face in card.faces]
        texts += [line for entry in self.entries for line in entry.gains]
        texts += [e.text or "" for player in self.state.players for e in player.effects]
        return any(has_words(text, words) for text in texts)


def has_words(text: str | None, words: str) -> bool:
    return text is not None and _plain(words) in _plain(text)


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("−", "-").replace("’", "'").split())
