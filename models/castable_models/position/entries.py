"""The objects of a position: cards and tokens, with their state and their ids."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from castable_models.cards import catalog
from castable_models.cards.card import COPY_LAYOUT, Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS, fold
from castable_models.oracle.phrases.lexicon import singulars
from castable_models.position import fields, limits
from castable_models.position.fields import FieldError, Place
from castable_models.position.keys import ENTRY, FLAGS
from castable_models.position.naming import (
    NOT_IN_DECKS,
    CardFinder,
    Counted,
    Named,
    described_card,
    face_named,
)
from castable_models.position.state import Entry, Id
from castable_models.position.tallies import without_zeros
from castable_models.position.typos import typos
from castable_models.vocabulary.type_words import CREATURE_TYPES, stays_in_command_zone

TWO_SIDED = frozenset({"transform", "modal_dfc", "flip", "battle", "double_faced_token"})
_SIDES = {"front": 0, "back": 1, "left": 0, "right": 1}


class EntryReader:
    """Reads the objects of one position, numbering and counting them as it goes.

    Ids are told apart by their text, so that `7` and `"7"` are one id.
    """

    def __init__(self, names: CardFinder, players: list[Id], known: dict[str, Id] | None) -> None:
        self.names = names
        self.players = players
        self.known = known
        """The caller's ids, on a second reading; see `needs_second_reading`."""
        self.given: dict[str, Id] = {}
        self.made: list[str] = []
        self.references: list[Id] = []
        self.warnings: list[str] = []
        self.clock = 0
        self._others = 0

    def player(self, value: object, place: Place) -> int:
        """The number of the player whom `value` names."""
        word = str(fields.label(value, place))
        if (number := self._player_named(word)) is None:
            hint = fields.nearest(word, list(map(str, self.players)))
            raise FieldError(place, f"no player is called {fields.shown(value)}; {hint}")
        return number

    def _player_named(self, word: str) -> int | None:
        for number, player in enumerate(self.players):
            if word == str(player):
                return number
        return {"you": 0, "opponent": 1}.get(word.lower())

    def reference(self, value: object, place: Place, players: bool = True) -> Id:
        """The id of the object or player that `value` points to."""
        label = fields.label(value, place)
        if (number := self._player_named(str(label))) is not None:
            if not players:
                raise FieldError(place, f"expected a card's id, got the player {label!r}")
            return self.players[number]
        if self.known is None:
            self.references.append(label)
            return label
        if str(label) not in self.known:
            ids = list(self.known)[:20]
            hint = fields.nearest(str(label), ids) if ids else "give that object an `id`"
            raise FieldError(place, f"no object has the id {fields.shown(label)}; {hint}")
        return self.known[str(label)]

    def needs_second_reading(self) -> bool:
        """Whether anything was read wrongly for not knowing the ids that came later."""
        if not {*self.given, *self.players}.isdisjoint(self.made):
            return True
        return any(self.given.get(str(label)) != label for label in self.references)

    def count_others(self, count: int, place: Place) -> None:
        """Counts mana, effects and spells cast against the limit on objects."""
        self._others += count
        if self._others > limits.MAX_OBJECTS:
            raise FieldError(place, limits.TOO_MANY_OBJECTS)

    def zone(self, value: object, place: Place, controller: int, prefix: str) -> tuple[Entry, ...]:
        zone = str(place[-1])
        if type(value) is list and (plain := self._plain(value, zone, controller, prefix)):
            return plain
        found: list[Entry] = []
        for here, item in self.names.items(value, place, ENTRY.names):
            found += self.entries(item, here, zone, controller, prefix, len(found))
        return tuple(found)

    def _plain(self, items: list[Any], zone: str, owner: int, prefix: str) -> tuple[Entry, ...]:
        """The fast path, for a zone of single cards, seen before, with nothing but flags."""
        lines, clock = self.names.lines, self.clock
        if self.known is not None or zone == "command" or clock + len(items) > limits.MAX_OBJECTS:
            return ()
        ids = _ids(prefix, len(items))
        found = []
        on_battlefield = zone == "battlefield"
        for number, item in enumerate(items):
            flags = None
            if type(item) is dict:
                flags = item.copy()
                item = flags.pop("card", None)
                for flag in flags:
                    if flag not in FLAGS or type(flags[flag]) is not bool:
                        return ()
            line = lines.get(item) if type(item) is str else None
            if line is None:
                return ()
            count, card, face = line
            if count != 1:
                return ()
            if card is not None:
                if card.layout in NOT_IN_DECKS:
                    return ()
                if on_battlefield and (len(card.faces) > 1 or card.faces[0].loyalty):
                    flags = flags or {}
                    _fill_in(card, face, zone, flags)
            clock += 1
            key = ids[number]
            found.append(
                Entry(key, card, owner, clock, **flags) if flags else Entry(key, card, owner, clock)
            )
        self.clock = clock
        self.made += ids
        return tuple(found)

    def entries(
        self,
        item: Counted | dict[str, Any],
        place: Place,
        zone: str,
        controller: int,
        prefix: str,
        before: int,
    ) -> list[Entry]:
        """The objects that one item stands for, after `before` others in its zone."""
        state: dict[str, Any] = {"owner": controller}
        if isinstance(item, tuple):
            count, card, face = item
            label = None
        elif item.get("copy_of") is not None:
            count, card, face = self._copy(item, place, zone, state)
            label = item.get("id")
        else:
            count, card, face = self._described(item, place, state)
            label = item.get("id")
        if card is not None and card.layout in TOKEN_LAYOUTS and "token" not in state:
            _check_token_name(card, zone, place)
            state["token"] = True
        if zone not in ("battlefield", "stack") and "token" in state:
            return []  # CR 704.5d: it has ceased to exist
        if card is not None and zone in ("battlefield", "stack"):
            _fill_in(card, face, zone, state)
        else:
            state.pop("face", None)
        if zone == "command" and not (card and stays_in_command_zone(card.faces[0].type_line)):
            state.setdefault("commander", True)
        if "counters" in state:
            state["counters"] = without_zeros(state["counters"])
        if self.clock + count > limits.MAX_OBJECTS:
            raise FieldError(place, limits.TOO_MANY_OBJECTS)
        if label is not None and count != 1:
            raise FieldError((*place, "id"), f"an id names one object, but the count is {count}")
        timestamp = state.pop("timestamp", None)
        found = []
        for number in range(before + 1, before + count + 1):
            self.clock += 1
            key = self._make_id(prefix, number) if label is None else self._take_id(label, place)
            stamp = self.clock if timestamp is None else timestamp
            found.append(Entry(key, card, timestamp=stamp, **state))
        return found

    def _make_id(self, prefix: str, number: int) -> str:
        made = f"{prefix}-{number}"
        while (self.known and made in self.known) or made in self.players:
            made += "'"
        self.made.append(made)
        return made

    def _take_id(self, value: object, place: Place) -> Id:
        place = (*place, "id")
        label = fields.label(value, place)
        if self._player_named(str(label)) is not None:
            raise FieldError(place, f"the id {fields.shown(label)} is a player's")
        if str(label) in self.given:
            raise FieldError(place, f"the id {fields.shown(label)} is used twice")
        self.given[str(label)] = label
        return label

    def _described(self, item: dict[str, Any], place: Place, state: dict[str, Any]) -> Counted:
        """Reads a mapping's card, and its other keys into `state`."""
        state |= ENTRY.read(item, place, self)
        name, token = item.get("card"), item.get("token")
        if name is not None and isinstance(token, bool):
            state |= {"token": True} if token else {}
        elif (name is None) == (token is None):
            raise FieldError(place, "give either `card` or `token`, with a name")
        if name is not None:
            here = (*place, "card")
            count, card, face = self.names.counted(fields.name(name, here), here)
            if item.get("oracle_text") is not None:
                cause = "only a token takes `oracle_text`; use `gains`, or define it under `cards`"
                raise FieldError((*place, "oracle_text"), cause)
        else:
            count, (card, face) = 1, self._token(item, place, state)
        if item.get("count") is not None:
            if count != 1:
                raise FieldError((*place, "count"), "the name already has a count")
            count = fields.count(item["count"], (*place, "count"))
        if item.get("face") is not None:
            state["face"] = _face(card, item["face"], (*place, "face"))
        if item.get("unlocked") is not None:
            state["unlocked"] = _doors(card, item["unlocked"], (*place, "unlocked"))
        for key in ("attached_to", "imprinted"):
            if key in state and str(item[key]) == str(item.get("id", "")):
                raise FieldError((*place, key), "an object cannot point to itself")
        if "chosen" in state:
            state["chosen"] = self.chosen(state["chosen"], card)
        self.check_words(state, card, place)
        return count, card, face

    def _copy(
        self, item: dict[str, Any], place: Place, zone: str, state: dict[str, Any]
    ) -> Counted:
        """As `_described`, for an object with `copy_of`. The card is the one that it copies."""
        here = (*place, "copy_of")
        if zone != "battlefield" and not (zone == "stack" and item.get("ability") is not None):
            raise FieldError(here, "only a permanent, or the source of an ability, can have it")
        if item.get("face") is not None or item.get("unlocked") is not None:
            raise FieldError(here, "a copy has one face; leave out `face` and `unlocked`")
        if isinstance(item["copy_of"], Mapping):
            copied, face = described_card(item["copy_of"], here), 0
        else:
            found, face = self.names.one(fields.name(item["copy_of"], here), here)
            if found is None:
                raise FieldError(here, "expected a known card")
            copied = found
        if (
            len(copied.faces) > 1
            or copied.layout in TOKEN_LAYOUTS
            or not isinstance(item["copy_of"], str)
        ):
            copied = Card(copied.faces[face].name, (copied.faces[face],), COPY_LAYOUT)
        is_made_so = copied.layout == COPY_LAYOUT and copied.name in (
            item.get("token"),
            item.get("ability"),
        )
        if is_made_so:  # A token that was created as this copy is nothing else.
            bare = {**item, "card": "unknown", "token": True}
            return self._described(bare, place, state)[0], copied, 0
        count, state["original"], _ = self._described(item, place, state)
        if state["original"] is None:
            raise FieldError(here, "an unknown card cannot be a copy")
        return count, copied, 0

    def check_words(self, state: dict[str, Any], card: Card | None, place: Place) -> None:
        """Looks for typing slips in `chosen`, `used` and `cast_with`."""
        if "chosen" in state or "used" in state or "cast_with" in state:
            texts = [
                state.get("text") or "",
                *(f.oracle_text for f in (card.faces if card else ())),
            ]
            self.warnings += typos(state, " ".join(texts), self.names, place)

    def chosen(
        self, choices: tuple[str | int, ...], card: Card | None, text: str | None = None
    ) -> tuple[str | int, ...]:
        """`choices` as the rules text means them: numbers, creature types, English names."""
        texts = [text or "", *(face.oracle_text for face in (card.faces if card else ()))]
        if any("chosen number" in rules for rules in texts):
            choices = tuple(int(c) if _is_number(c) else c for c in choices)
        if choices and any("creature type" in rules for rules in texts):
            choices = tuple(_singular_type(c) if isinstance(c, str) else c for c in choices)
        if not any(word in rules for rules in texts for word in _CHOOSING_NAMES):
            return choices
        # YAML cuts `[Uro, Titan of Nature's Wrath]` at its comma.
        if len(choices) > 1 and "," in (whole := self._printed(", ".join(map(str, choices)), "")):
            return (whole,)
        english = (self.names.in_english(c) if isinstance(c, str) else c for c in choices)
        return tuple(self._printed(c, c) if isinstance(c, str) else c for c in english)

    def _printed(self, name: str, otherwise: str) -> str:
        """A face's name as its card spells it."""
        card, _ = self.names.custom(name) or self.names.catalog.lookup(name) or (None, 0)
        faces = [face.name for face in card.faces if fold(face.name) == fold(name)] if card else []
        return faces[0] if faces else otherwise

    def _token(self, item: dict[str, Any], place: Place, state: dict[str, Any]) -> Named:
        state["token"] = True
        name = fields.name(item["token"], (*place, "token"))
        if "type_line" in state:
            return _made_up(name, item.get("oracle_text"), place, state), 0
        if item.get("oracle_text") is not None:
            raise FieldError(place, "a token with `oracle_text` needs a `type_line` too")
        if custom := self.names.custom(name):
            return custom
        if token := catalog.find_token(name):
            return token, 0
        try:
            if token := catalog.find_token(self.names.in_english(name)):
                return token, 0
            return self.names.one(name, (*place, "token"))
        except fields.CardNameError as error:
            cause = f"{error.cause} (a token that is not predefined or a copy needs a `type_line`)"
            raise fields.CardNameError(error.place, cause) from None


_CHOOSING_NAMES = ("card name", "chosen name", "land type")


@lru_cache(maxsize=256)
def _ids(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}-{number}" for number in range(1, count + 1))


def _singular_type(word: str) -> str:
    """`Elves` as `Elf`."""
    if word.lower() in CREATURE_TYPES:
        return word
    return next((one.title() for one in singulars(word.lower()) if one in CREATURE_TYPES), word)


def _is_number(choice: str | int) -> bool:
    return isinstance(choice, str) and choice.isascii() and choice.isdigit() and len(choice) < 10


def _check_token_name(card: Card, zone: str, place: Place) -> None:
    if card.layout == "emblem" and zone != "stack":
        raise FieldError(place, f"{card.name!r} is an emblem; list it under `effects`")
    if zone not in ("battlefield", "stack"):
        raise FieldError(place, f"{card.name!r} is a token, and can only be on the battlefield")


def _made_up(name: str, rules: object, place: Place, state: dict[str, Any]) -> Card:
    """The card for a token that the position describes, from keys taken out of `state`."""
    if rules is None:
        # A Treasure has its ability by its name alone (CR 111.10); "Spirit" says nothing.
        known = catalog.find_token(name)
        predefined = known and "Creature" not in known.faces[0].type_line
        rules = known.faces[0].oracle_text if known and predefined else ""
    power, toughness = state.pop("power", None), state.pop("toughness", None)
    face = Face(
        name,
        type_line=state.pop("type_line"),
        oracle_text="\n".join(fields.lines(rules, (*place, "oracle_text"))),
        colors=state.pop("colors", ""),
        power=None if power is None else str(power),
        toughness=None if toughness is None else str(toughness),
    )
    return Card(name, (face,), "token")


def _face(card: Card | None, value: object, place: Place) -> int:
    faces = card.faces if card else ()
    index: int | None
    if isinstance(value, str) and not value.isdigit():
        name = fields.name(value, place)
        index = face_named(card, name) if card else None
        index = _SIDES.get(name.lower()) if index is None else index
    else:
        index = fields.count(value, place)
    if index is None or index >= max(len(faces), 1):
        known = ", ".join(f"{face.name!r} ({i})" for i, face in enumerate(faces)) or "unknown"
        raise FieldError(place, f"no face is {fields.shown(value)}; its faces are {known}")
    return index


def _doors(card: Card | None, value: object, place: Place) -> tuple[int, ...]:
    if isinstance(value, bool):
        value = [0, 1] if value else []
    doors = {_face(card, door, place) for door in fields.listed(value, place)}
    return tuple(sorted(doors))


def _fill_in(card: Card, named: int, zone: str, state: dict[str, Any]) -> None:
    """Gives a permanent or spell the face, loyalty and defense that the position leaves out."""
    if len(card.faces) > 1 and "face" not in state:
        state["face"] = named if zone == "stack" else side_up(card, named)
    is_face_up = zone == "battlefield" and not state.get("face_down")
    if is_face_up and (printed := printed_counters(card, state.get("face", 0))):
        counters = {**printed, **dict(state.get("counters", ()))}
        state["counters"] = tuple(sorted(counters.items()))


@lru_cache(maxsize=1024)
def side_up(card: Card, named: int) -> int:
    """The face that is up on the battlefield, for a card that was named by face `named`."""
    if card.layout not in TWO_SIDED:
        return 0
    # CR 110.4: an instant or sorcery cannot be on the battlefield, so its land side is.
    front = card.faces[0].type_line
    return 1 if "Instant" in front or "Sorcery" in front else named


def printed_counters(card: Card, index: int) -> dict[str, int]:
    """Those that a planeswalker or a battle enters with (CR 306.5b, 310.4b)."""
    face = card.faces[index]
    if face.defense and face.defense.isdecimal() and "Battle" in face.type_line:
        return {"defense": int(face.defense)}
    loyalty = printed_loyalty(card, index)
    return {"loyalty": loyalty} if loyalty else {}


def printed_loyalty(card: Card, index: int) -> int:
    face = card.faces[index]
    if face.loyalty and face.loyalty.isdecimal() and "Planeswalker" in face.type_line:
        return int(face.loyalty)
    return 0
