"""A position given in flags, for a quick question that needs no file."""

import argparse
from typing import Any

from castable_models.cards.names import fold
from castable_models.position import fields
from castable_models.position.naming import NOT_IN_DECKS, Names, plainest
from castable_models.position.parse import parse_position
from castable_models.position.state import GameState

_CARD_FLAGS = {
    "--battlefield": ("you", "battlefield"),
    "--hand": ("you", "hand"),
    "--graveyard": ("you", "graveyard"),
    "--exile": ("you", "exile"),
    "--command": ("you", "command"),
    "--library": ("you", "library"),
    "--opponent-battlefield": ("opponent", "battlefield"),
    "--stack": ("stack",),
}
_OTHER_FLAGS = {
    "--life": (("you", "life"), "N"),
    "--mana-pool": (("you", "mana_pool"), "MANA"),
    "--step": (("step",), "STEP"),
    "--active": (("active",), "you|opponent"),
}
_PLACES: dict[str, fields.Place] = {
    **_CARD_FLAGS,
    **{flag: place for flag, (place, _) in _OTHER_FLAGS.items()},
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "a position without a file",
        'CARDS is a list such as "2 Forest; Uro; 4 ?". A unique part of a name is enough.',
    )
    for flag in _CARD_FLAGS:
        group.add_argument(flag, dest=flag, action="append", metavar="CARDS")
    for flag, (_, metavar) in _OTHER_FLAGS.items():
        group.add_argument(flag, dest=flag, metavar=metavar)


def flags_given(args: argparse.Namespace) -> list[str]:
    return [flag for flag in _PLACES if getattr(args, flag) is not None]


def position_from_flags(args: argparse.Namespace) -> GameState:
    data: dict[Any, Any] = {}
    names = _PartialNames()
    try:
        for flag in flags_given(args):
            place, value = _PLACES[flag], getattr(args, flag)
            if flag in _CARD_FLAGS:
                value = names.spelt_out(";".join(value), place)
            holder = data.setdefault(place[0], {}) if len(place) > 1 else data
            holder[place[-1]] = value
        return parse_position(data)
    except fields.FieldError as error:
        flags = (flag for flag, place in _PLACES.items() if error.place[: len(place)] == place)
        raise type(error)((), f"{next(flags, 'the position')}: {error.cause}") from None


class _PartialNames(Names):
    def spelt_out(self, cards: str, place: fields.Place) -> list[dict[str, Any]]:
        found = []
        for _, (count, card, face) in self.block(cards, place):
            name = "unknown" if card is None else card.faces[face].name if face else card.name
            found.append({"card": name, "count": count})
        return found

    def counted(self, line: str, place: fields.Place) -> Any:
        found = self.find_counted(fields.name(line, place))
        card = found and found[1]
        if found is None or (card and card.layout in NOT_IN_DECKS):
            count, part = plainest(line)
            if not self.catalog.find_token(part) and (name := self._only_match(part, place)):
                line = f"{count} {name}"
        return super().counted(line, place)

    def _only_match(self, part: str, place: fields.Place) -> str | None:
        matches: dict[str, str] = {}
        for name in self.catalog.search(part, 200):
            card, _ = self.find(name) or (None, 0)
            if card is None or card.layout in NOT_IN_DECKS:
                continue
            # A face's own name says which side is up, where the full name does not.
            if matches.get(card.name, card.name) == card.name:
                matches[card.name] = name
        whole = [name for name in matches.values() if f" {fold(part)} " in f" {fold(name)} "]
        choices = whole or list(matches.values())
        if len(choices) > 1:
            some = "; ".join(choices[:6]) + ("; ..." if len(choices) > 6 else "")
            raise fields.CardNameError(place, f"{part!r} is part of several names: {some}")
        return choices[0] if choices else None
