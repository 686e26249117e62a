"""The `init.txt` of XMage's test mode. Each group of commands is one position."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from castable_models.cards.card import Card
from castable_models.cards.catalog import current
from castable_models.cards.names import TOKEN_LAYOUTS, fold
from castable_models.errors import CastableError
from castable_models.position import limits
from castable_models.position.converted import (
    Data,
    LineError,
    Warnings,
    described_token,
    given,
    quoted,
)
from castable_models.position.documents import Document
from castable_models.position.entries import printed_loyalty

_COMMAND = re.compile(r"(\w+):([^:]+):(.+):\s*([0-9]{1,9})")
_SET = re.compile(r"^[0-9A-Z]{2,7}-|:[0-9A-Z]{2,7}$")
_AS_IT_ENTERS = re.compile(
    r"\benters (?:the battlefield )?(?:tapped|with|as)\b|^As .* enters", re.M
)
_ZONES = {
    **{zone: zone for zone in ("battlefield", "hand", "graveyard", "library", "exile")},
    **{"exiled": "exile", "commander": "command"},
}
_REST_OF_DECK = 53
"""The cards go on top of a deck that the file does not list: 60, less an opening hand."""
_YOU = ("human", "me")
_OPPONENT = re.compile(r"(?:computer|opponent|ai)(?: ?\d+)?")

Line = tuple[int, str]


class InitCommand(NamedTuple):
    line: int
    kind: str
    player: str
    name: str
    copies: int


def read_init(text: str, source: str) -> Iterator[Document]:
    groups = _groups(text)
    named = {f"@{name}": lines for name, lines in reversed(groups)}
    for name, lines in groups:
        head = given(name=name[: limits.MAX_NAME])
        try:
            data = _InitGroup(_commands(lines, named)).data()
        except LineError as error:
            yield Document(source, error.line, head, str(error))
        else:
            yield Document(source, lines[0][0], head | data, is_converted=True)


def _groups(text: str) -> list[tuple[str, list[Line]]]:
    """The groups that have commands. One named `[@...]` is a menu item of XMage's own."""
    groups: list[tuple[str, list[Line]]] = [("", [])]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("[") and line.endswith("]"):
            groups.append((line[1:-1], []))
        elif line and not line.startswith(("#", "//")):
            groups[-1][1].append((number, line))
    return [(name, lines) for name, lines in groups if lines and not name.startswith("@")]


def _commands(lines: list[Line], groups: dict[str, list[Line]]) -> list[InitCommand]:
    """As in XMage, `@name` stands for that group's commands, which may not refer further."""
    found = []
    for line in lines:
        for number, text in groups.get(line[1], [line]):
            match = _COMMAND.fullmatch(text) if len(text) <= 2 * limits.MAX_NAME else None
            if text.startswith("@"):
                cause = (
                    "is in a group that is itself referred to" if text in groups else "is no group"
                )
                raise LineError(f"{quoted(text)} {cause}", number)
            if match is None or not int(match[4]):
                expected = "a command such as `hand:Human:Opt:1`"
                raise LineError(f"expected {expected}, got {quoted(text)}", number)
            kind, player, name, copies = map(str.strip, match.groups())
            found.append(InitCommand(number, kind.lower(), player.lower(), name, int(copies)))
            if len(found) > limits.MAX_OBJECTS:
                raise LineError(limits.TOO_MANY_OBJECTS, number)
    return found


class _InitGroup:
    """The position that one group's commands make of an empty game."""

    def __init__(self, commands: list[InitCommand]) -> None:
        self._catalog, self._warnings = current(), Warnings()
        self._stack: list[Data] = []
        self._ids = _player_ids([command.player for command in commands])
        self._players: dict[str, Data] = {id: {} for id in ("you", *self._ids.values())}
        total = 0
        for command in commands:
            total += command.copies * (command.kind != "loyalty")
            if total > limits.MAX_OBJECTS:
                raise LineError(limits.TOO_MANY_OBJECTS, command.line)
            try:
                self._run(command, self._players[self._ids[command.player]])
            except CastableError as error:
                raise LineError(str(error), command.line) from None

    def data(self) -> Data:
        you, *others = self._players.values()
        opponents = {"opponents": others} if others[1:] else given(opponent=others and others[0])
        return given(warnings=self._warnings.listed(), stack=self._stack) | {"you": you} | opponents

    def _run(self, command: InitCommand, player: Data) -> None:
        count = {"count": command.copies} if command.copies > 1 else {}
        if command.kind == "library":
            player.setdefault("library", []).insert(0, self._card(command) | count)
            player["library_size"] = player.get("library_size", _REST_OF_DECK) + command.copies
        elif command.kind in _ZONES:
            player.setdefault(_ZONES[command.kind], []).append(self._card(command) | count)
        elif command.kind == "token":
            player.setdefault("battlefield", []).append(self._token(command.name) | count)
        elif command.kind == "stack":
            spell = self._card(command) | {"controller": self._ids[command.player]}
            self._stack += [dict(spell) for _ in range(command.copies)]
        elif command.kind == "loyalty":
            self._add_loyalty(command, player.get("battlefield", []))
        elif command.kind == "emblem" and (emblem := self._emblem(command.name)):
            player.setdefault("effects", []).append(emblem)
        elif command.kind in ("emblem", "plane", "sideboard", "outside"):
            self._warnings.add(f"line {command.line}: {quoted(command.name)} is not carried over")
        else:
            raise LineError(f"XMage has no zone called {quoted(command.kind)}")

    def _find(self, name: str) -> tuple[Card, int] | None:
        """The card of a name that may have a set's code. With no store, an unknown one raises."""
        found = self._catalog.lookup(name) or self._catalog.lookup(_SET.sub("", name))
        if found is None and self._catalog.store is None:
            return self._catalog.find_card(_SET.sub("", name))
        return found

    def _card(self, command: InitCommand) -> Data:
        found = self._find(command.name)
        if found is None or found[0].layout in TOKEN_LAYOUTS:
            name = quoted(command.name)
            self._warnings.add(f"no card is named {name}; it is taken as an unknown card")
            return {"card": "unknown"}
        card, index = found
        face = card.faces[index]
        if command.kind == "battlefield" and _AS_IT_ENTERS.search(face.oracle_text):
            self._warnings.add(f"{face.name}: what happens as permanents enter was not applied")
        return {
            "card": face.name if index and command.kind in ("battlefield", "stack") else card.name
        }

    def _add_loyalty(self, command: InitCommand, battlefield: list[Data]) -> None:
        found = self._find(command.name)
        printed = printed_loyalty(*found) if found else None
        names = (found[0].name, found[0].faces[found[1]].name) if found else ()
        walkers = [entry for entry in battlefield if printed and entry.get("card") in names]
        for entry in walkers:
            counters = entry.setdefault("counters", {"loyalty": printed})
            counters["loyalty"] += command.copies
        if not walkers:
            self._warnings.add(f"line {command.line}: no such planeswalker is on the battlefield")

    def _token(self, java_class: str) -> Data:
        """A token is given by its class, such as `ZombieArmyToken`."""
        name = " ".join(re.findall("[A-Z][a-z]+", java_class.removesuffix("Token")))
        if predefined := self._catalog.find_token(name):
            return {"token": predefined.name}
        if len(known := set(self._catalog.tokens_named(name))) == 1 and java_class.endswith(
            "Token"
        ):
            return described_token(known.pop())
        self._warnings.add(f"the token {quoted(java_class)} is taken as an unknown token")
        return {"token": "unknown"}

    def _emblem(self, java_class: str) -> str | None:
        first_word = re.match("[A-Z]?[a-z]*", java_class)
        names = self._catalog.search(first_word[0] if first_word else "", limits.MAX_OBJECTS)
        same = (name for name in names if fold(name).replace(" ", "") == java_class.lower())
        return next((name for name in same if name.endswith("Emblem")), None)


def _player_ids(names: list[str]) -> dict[str, str]:
    """Human is you; with no Human, so is the first player who is no computer."""
    names = list(dict.fromkeys(names))
    yours = [name for name in names if name in _YOU]
    yours = yours or [name for name in names if not _OPPONENT.fullmatch(name)][:1]
    others = [name for name in names if name not in yours]
    ids = {name: f"opponent{n}" if n > 1 else "opponent" for n, name in enumerate(others, 1)}
    return dict.fromkeys(yours, "you") | ids
