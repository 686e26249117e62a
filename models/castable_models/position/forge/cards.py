"""An entry of a Forge card list: a card or a token, then its flags between bars."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from castable_models.cards.card import Card
from castable_models.cards.catalog import Catalog, current
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.errors import UnknownCardError
from castable_models.position import limits
from castable_models.position.converted import Data, Warnings, quoted
from castable_models.position.entries import printed_loyalty
from castable_models.position.forge import scripts, tokens
from castable_models.position.forge.text import Setting, seat_of
from castable_models.position.naming import face_named

_MORPH = re.compile(r"^(?:Morph|Megamorph|Disguise)\b", re.M)
_PRINTING = re.compile(r"(?:Set|Art)(?::.*)?|NoETBTrigs|[A-Z0-9]{2,5}|[0-9]+|", re.S)
"""Flags that say nothing about the game. People write a set's code without `Set:`."""
_SWITCHES = {
    **{"Tapped": "tapped", "SummonSick": "summoning_sick", "PhasedOut": "phased_out"},
    **{"IsCommander": "commander", "ForetoldThisTurn": "entered_this_turn"},
}
_DESIGNATIONS = {
    **{word: word.lower() for word in ("Renowned", "Monstrous", "Solved", "Saddled", "Suspected")},
    "IsRingBearer": "ring-bearer",
}
_MOST_FLAGS = 100


@dataclass
class FileContext:
    """What the entries of one file share."""

    players: dict[int, str]
    in_combat: bool
    abilities: dict[str, str]
    warnings: Warnings = field(default_factory=Warnings)
    catalog: Catalog = field(default_factory=current)

    def find(self, name: str) -> tuple[Card, int] | None:
        """The card of this name. Without a card store, an unknown name is an error."""
        name = name.strip()
        found = self.catalog.lookup(name) or self.catalog.lookup(name.removesuffix("+"))
        if found is None and self.catalog.store is None:
            return self.catalog.find_card(name)
        return found

    def player(self, word: str) -> str | None:
        seat = seat_of(word)
        return self.players.get(seat[0]) if seat and not seat[1] else None


class ForgeObject:
    """One object. Its references to others stay in `links` until all have been read."""

    def __init__(self, text: str, zone: str, setting: Setting, context: FileContext) -> None:
        self.zone, self.setting, self.context = zone, setting, context
        self.card: Card | None = None
        self.id: int | None = None
        self.links: list[tuple[str, int]] = []
        head, *flags = map(str.strip, text.split("|", _MOST_FLAGS))
        self.data = self._named(head)
        self.name = self.data.get("card") or self.data["token"]
        for flag in flags:
            self._flag(flag)
        if self.card and zone == "battlefield":
            self._check_loyalty(self.card)
        if zone == "command":
            self.data.setdefault("commander", False)

    @property
    def is_emblem(self) -> bool:
        return self.zone == "command" and self.card is not None and self.card.layout == "emblem"

    def warn(self, text: str) -> None:
        self.context.warnings.add(f"{self.name}: {text}")

    def _named(self, head: str) -> Data:
        context = self.context
        if head.startswith("T:"):
            return tokens.scripted(head[2:].strip(), context.catalog, context.warnings)
        if head.startswith("t:"):
            return tokens.inline(head[2:], self.setting, context.catalog, context.warnings)
        try:
            found = context.find(head)
        except UnknownCardError as error:
            raise self.setting.error(str(error)) from None
        if found is None:
            context.warnings.add(f"no card is named {quoted(head)}; it is taken as an unknown card")
            return {"card": "unknown"}
        self.card, face = found
        is_token = self.card.layout in TOKEN_LAYOUTS
        return {
            "token" if is_token else "card": self.card.faces[face].name if face else self.card.name
        }

    def _flag(self, flag: str) -> None:
        word, _, value = map(str.strip, flag.partition(":"))
        if word in _SWITCHES:
            self.data[_SWITCHES[word]] = True
        if word in _DESIGNATIONS:
            self._count({_DESIGNATIONS[word]: 1})
        elif word in _READERS:
            _READERS[word](self, value)
        elif word == "ExecuteScript":
            self.warn(f"the script {quoted(value)} was not run")
        elif word not in _SWITCHES and not _PRINTING.fullmatch(flag):
            self.warn(f"the flag {quoted(flag)} is not carried over")

    def _count(self, counters: dict[str, int]) -> None:
        self.data["counters"] = self.data.get("counters", {}) | counters

    def add(self, key: str, *values: object) -> None:
        self.data.setdefault(key, []).extend(values)

    def _check_loyalty(self, card: Card) -> None:
        printed = printed_loyalty(card, self.data.get("face", 0))
        if (
            printed
            and "loyalty" not in self.data.get("counters", {})
            and "face_down" not in self.data
        ):
            self.warn(f"the file gives no loyalty, so it has its printed {printed}")

    def _take_id(self, value: str) -> None:
        self.id = self.setting.number(value)

    def _counters(self, value: str) -> None:
        self._count(self.setting.counters(value))

    def _number(self, key: str, value: str) -> None:
        self.data[key] = self.setting.number(value)

    def _link(self, key: str, value: str) -> None:
        self.links += [(key, self.setting.number(id)) for id in value.split(",") if id.strip()]

    def _player(self, key: str, value: str) -> None:
        if player := self.context.player(value):
            self.data[key] = player
        else:
            self.warn(f"no player is called {quoted(value)}")

    def _attacking(self, _: str) -> None:
        if self.context.in_combat:
            self.data["attacking"] = True
        else:
            self.warn("it is not attacking, since Forge sets up attacks only as they are declared")

    def _face_down(self, how: str) -> None:
        self.data["face_down"] = True
        front = self.card.faces[0] if self.card and self.zone == "battlefield" else None
        if how and self.zone == "battlefield":
            self.add("cast_with", "cloak" if how.lower().startswith("cloak") else "manifest")
        elif front and "Creature" in front.type_line and not _MORPH.search(front.oracle_text):
            self.warn("it has no morph, so it is taken to be manifested")

    def _back_face(self, _: str) -> None:
        if self.card and len(self.card.faces) > 1:
            self.data["face"] = 1
        else:
            self.warn("it has no other face to turn up")

    def _meld(self, _: str) -> None:
        text = self.card.faces[0].oracle_text if self.card else ""
        into = re.search(r"meld them into (.+?)\.(?: |$)", text, re.M)
        if into and (found := self.context.catalog.lookup(into[1])):
            self.card = found[0]
            self.data["card"] = found[0].faces[found[1]].name
        else:
            self.warn("what it melded into is not carried over")

    def _merged(self, value: str) -> None:
        """Gives it the abilities of the cards under it (CR 702.140e)."""
        for name in value.split(",", _MOST_FLAGS):
            if found := self.context.catalog.lookup(name.replace("^", ",").strip()):
                face = found[0].faces[0]
                self.add(
                    "gains", *face.oracle_text.replace(face.name, "this creature").splitlines()
                )
            else:
                self.warn(f"no card is named {quoted(name)}, so it lacks that card's abilities")

    def _door(self, side: str) -> None:
        if self.card is None or len(self.card.faces) < 2:
            self.warn("it has no door to unlock")
            return
        index = {"leftsplit": 0, "left": 0, "rightsplit": 1, "right": 1}.get(side.lower())
        index = face_named(self.card, side) if index is None else index
        if index is None:
            self.warn(f"it has no door {quoted(side)}")
        else:
            self.add("unlocked", index)

    def _token_copy(self, _: str) -> None:
        if "card" in self.data:
            self.data["token"] = self.data.pop("card")

    def _chosen(self, value: str) -> None:
        words = (word.strip()[: limits.MAX_NAME] for word in value.split(","))
        self.add("chosen", *filter(None, words))

    def _named_cards(self, value: str) -> None:
        """Reads the chosen card names, joining those that Forge cut at a comma."""
        if self.context.catalog.lookup(value):
            self.add("chosen", value[: limits.MAX_NAME])
        else:
            self._chosen(value)

    def _exiled_by(self, how: str) -> None:
        self.data["exiled_by"] = how

    def _ability(self, name: str) -> None:
        if line := scripts.mana_ability(self.context.abilities.get(name.lower(), "")):
            self.add("gains", line)
        else:
            self.warn(f"the scripted ability {quoted(name)} is not carried over")


_READERS: dict[str, Callable[[ForgeObject, str], None]] = {
    "Id": ForgeObject._take_id,
    "Counters": ForgeObject._counters,
    "Damage": lambda it, value: it._number("damage", value),
    "ClassLevel": lambda it, value: it._number("level", value),
    "AttachedTo": lambda it, value: it._link("attached_to", value),
    "Attaching": lambda it, value: it._link("attached_to", value),
    "ExiledWith": lambda it, value: it._link("imprinted", value),
    "Imprinting": lambda it, value: it._link("imprinting", value),
    "ChosenCards": lambda it, value: it._link("chosen", value),
    "EnchantingPlayer": lambda it, value: it._player("attached_to", value),
    "Owner": lambda it, value: it._player("owner", value),
    "Attacking": ForgeObject._attacking,
    "FaceDown": ForgeObject._face_down,
    **dict.fromkeys(("Transformed", "Modal", "Flipped"), ForgeObject._back_face),
    "Meld": ForgeObject._meld,
    "MergedCards": ForgeObject._merged,
    "UnlockedRoom": ForgeObject._door,
    "IsToken": ForgeObject._token_copy,
    **dict.fromkeys(("ChosenColor", "ChosenType", "ChosenType2"), ForgeObject._chosen),
    "NamedCard": ForgeObject._named_cards,
    "OnAdventure": lambda it, _: it._exiled_by("adventure"),
    "Foretold": lambda it, _: it._exiled_by("foretell"),
    "ForetoldThisTurn": lambda it, _: it._exiled_by("foretell"),
    "Ability": ForgeObject._ability,
}
