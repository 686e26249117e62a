"""A position given in flags, for a quick question that needs no file."""

import argparse
import re
from typing import Any

from castable.structs import replace
from castable_models.cards.names import fold
from castable_models.position import fields
from castable_models.position.naming import NOT_IN_DECKS, CardFinder, plainest
from castable_models.position.parse import parse_position
from castable_models.position.state import GameState, Spelling

_CARD_FLAGS = {
    "--battlefield": ("you", "battlefield"),
    "--hand": ("you", "hand"),
    "--graveyard": ("you", "graveyard"),
    "--exile": ("you", "exile"),
    "--command": ("you", "command"),
    "--library": ("you", "library"),
    "--opponent-battlefield": ("opponent", "battlefield"),
    "--opponent-graveyard": ("opponent", "graveyard"),
    "--stack": ("stack",),
    "--cast-this-turn": ("you", "cast_this_turn"),
}
_OTHER_FLAGS = {
    "--life": (("you", "life"), "N"),
    "--lands-played": (("you", "lands_played"), "N"),
    "--mana-pool": (("you", "mana_pool"), "MANA"),
    "--step": (("step",), "STEP"),
    "--active": (("active",), "you|opponent"),
}
_MARKS = {
    "tapped": "tapped",
    "sick": "summoning_sick",
    "summoning sick": "summoning_sick",
    "attacking": "attacking",
    "blocking": "blocking",
    "face down": "face_down",
    "phased out": "phased_out",
    "used": "used",
    "commander": "commander",
}
_MARKED = re.compile(r"(.*)\(([^()]*)\)\s*")
_LONGEST_SET_CODE = 4
_COUNTERS = re.compile(r"([0-9]{1,6}) (\S+) counters?")
_CASTS = re.compile(r"([0-9]{1,6}) casts?|casts?:? ?([0-9]{1,6})")
_CHOSEN = re.compile(r"chosen(?: ?[:=] ?| )(.+)", re.I)
_PLACES: dict[str, fields.Place] = {
    **_CARD_FLAGS,
    **{flag: place for flag, (place, _) in _OTHER_FLAGS.items()},
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "a position without a file",
        'CARDS is a list such as "2 Forest; Uro; 4 ?". A unique part of a name is enough. '
        'Marks follow in brackets: "Island (tapped); Llanowar Elves (sick, 2 +1/+1 counters)", '
        '"Cavern of Souls (chosen Elf)", and for a commander "Uro (2 casts)".',
    )
    for flag in _CARD_FLAGS:
        group.add_argument(flag, dest=flag, action="append", metavar="CARDS")
    for flag, (_, metavar) in _OTHER_FLAGS.items():
        group.add_argument(flag, dest=flag, metavar=metavar)


def flags_given(args: argparse.Namespace) -> list[str]:
    return [flag for flag in _PLACES if getattr(args, flag) is not None]


def position_from_flags(args: argparse.Namespace) -> GameState:
    data: dict[Any, Any] = {}
    names = _PartialNames(lang=args.lang or "en")
    try:
        for flag in flags_given(args):
            place, value = _PLACES[flag], getattr(args, flag)
            if flag in _CARD_FLAGS:
                value = names.spelt_out(";".join(value), place)
            holder = data.setdefault(place[0], {}) if len(place) > 1 else data
            holder[place[-1]] = value
        state = parse_position(data)
        return replace(state, lang=names.lang, spelling=Spelling(tuple(names.read_as.values())))
    except fields.FieldError as error:
        flags = (flag for flag, place in _PLACES.items() if error.place[: len(place)] == place)
        raise type(error)((), f"{next(flags, 'the position')}: {error.cause}") from None


class _PartialNames(CardFinder):
    def spelt_out(self, cards: str, place: fields.Place) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for item in re.split(r"[;\n]", cards):
            names, marks = self._unmarked(item, place)
            before = len(found)
            for _, (count, card, face) in self.block(names, place):
                name = "unknown" if card is None else card.faces[face].name if face else card.name
                found.append({"card": name, "count": count})
            if marks and len(found) == before:
                raise fields.FieldError(place, f"{item.strip()!r} follows no card's name")
            if marks:
                found[-1] |= marks
        return found

    def _unmarked(self, item: str, place: fields.Place) -> tuple[str, dict[str, Any]]:
        """Takes the marks off an entry. Other brackets stay, as a set code or part of a name."""
        match = _MARKED.fullmatch(item)
        if match is None or self.find(item.strip().lstrip("0123456789 ")):
            return item, {}
        marks: dict[str, Any] = {}
        for written in self._split(match[2]):
            word = written.lower().replace("_", " ")
            if chosen := _CHOSEN.fullmatch(written):
                is_number = re.fullmatch("[0-9]{1,6}", chosen[1])
                marks.setdefault("chosen", []).append(int(chosen[1]) if is_number else chosen[1])
            elif casts := _CASTS.fullmatch(word):
                marks |= {"commander": True, "casts": int(casts[1] or casts[2])}
            elif counters := _COUNTERS.fullmatch(word):
                marks.setdefault("counters", {})[counters[2]] = int(counters[1])
            elif word.replace("-", " ") in _MARKS:
                marks[_MARKS[word.replace("-", " ")]] = True
            elif len(word) <= _LONGEST_SET_CODE and not marks and "," not in match[2]:
                return item, {}
            else:
                known = ", ".join([*_MARKS, "N KIND counters", "N casts", "chosen VALUE"])
                raise fields.FieldError(place, f"{word!r} is not a mark; there are: {known}")
        return match[1], marks

    def _split(self, marks: str) -> list[str]:
        """Cuts at each comma that is not part of a chosen card's name."""
        found: list[str] = []
        for part in (" ".join(part.split()) for part in marks.split(",")):
            chosen = _CHOSEN.fullmatch(found[-1]) if found else None
            if chosen and self.catalog.read(f"{chosen[1]}, {part}", self.lang)[0]:
                found[-1] += f", {part}"
            else:
                found.append(part)
        return found

    def counted(self, line: str, place: fields.Place) -> Any:
        found = self.find_counted(fields.name(line, place))
        card = found and found[1]
        if found is None or (card and card.layout in NOT_IN_DECKS):
            count, part = plainest(line)
            if not self.catalog.find_token(part) and (name := self._only_match(part, place)):
                line = f"{count} {name}"
        elif card and (name := self._before_foreign(plainest(line)[1])):
            line = f"{found[0]} {name}"
        return super().counted(line, place)

    def _before_foreign(self, part: str) -> str | None:
        """Whole words of just one name beat a name in a language that was not asked for."""
        read_as = self.catalog.read(part, self.lang)[1]
        found = read_as and not read_as.instead_of and self.catalog.lookup_part(part, self.lang)
        name = found[0].faces[found[1]].name if found else ""
        return name if f" {fold(part)} " in f" {fold(name)} " else None

    def _only_match(self, part: str, place: fields.Place) -> str | None:
        matches: dict[str, str] = {}
        for name in self.catalog.search(part, 200, self.lang):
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
