"""A Forge game state as a position."""

import re

from castable_models.position import limits
from castable_models.position.converted import Data, LineError, given, lasts, quoted
from castable_models.position.forge.cards import FileContext, ForgeObject
from castable_models.position.forge.text import Setting, seat_of

_STEPS = {
    **{"untap": "upkeep", "upkeep": "upkeep", "draw": "draw", "main1": "main1", "main2": "main2"},
    **dict.fromkeys(("combatbegin", "begincombat"), "begin_combat"),
    **dict.fromkeys(("combatdeclareattackers", "declareattackers"), "declare_attackers"),
    **dict.fromkeys(("combatdeclareblockers", "declareblockers"), "declare_blockers"),
    **dict.fromkeys(("combatfirststrikedamage", "firststrikedamage"), "first_strike_damage"),
    **dict.fromkeys(("combatend", "endcombat"), "end_combat"),
    **{"combatdamage": "combat_damage", "endofturn": "end", "cleanup": "cleanup"},
}
_ZONES = ("battlefield", "hand", "graveyard", "exile", "command", "library")
_PLAYER_KEYS = (
    *(*_ZONES, "play", "sideboard", "life", "landsplayed", "counters", "manapool"),
    *("persistentmana", "speed", "numringtemptedyou", "precast", "putonstack"),
    "landsplayedlastturn",
)
_GAME_KEYS = (
    "turn",
    "activeplayer",
    "activephase",
    "activephaseadvance",
    "removesummoningsickness",
)

Seat = dict[str, Setting]


def convert(settings: list[Setting]) -> Data:
    """The position of a Forge state. Raises PositionError for a value that Forge would refuse."""
    game, seats, abilities, unknown = _sorted(settings)
    if not any(seats.values()):
        raise LineError("this Forge file sets up no player: expected lines such as `humanlife=20`")
    ids = ["you", "opponent", *(f"opponent{number}" for number in range(2, len(seats)))]
    step = _step(game.get("activephase"))
    in_combat = step in ("declare_attackers", "declare_blockers")
    context = FileContext(dict(zip(sorted(seats), ids, strict=True)), in_combat, abilities)
    for setting in unknown:
        context.warnings.add(
            f"line {setting.line}: the key {quoted(setting.key)} is not carried over"
        )
    data = {"active": _active(game.get("activeplayer"), context), "step": step}
    turn = game["turn"].number() if "turn" in game else None
    _warn_of_timing(game, context)
    data |= given(turn=turn) | _Players(seats, context, game).data()
    return given(warnings=context.warnings.listed()) | data


def _sorted(settings: list[Setting]) -> tuple[Seat, dict[int, Seat], dict[str, str], list[Setting]]:
    """The game's keys, each player's, the scripted abilities by name, and the keys left over."""
    game: Seat = {}
    seats: dict[int, Seat] = {0: {}, 1: {}}
    abilities, unknown = {}, []
    for setting in settings:
        number, rest = seat_of(setting.key) or (0, "")
        # Forge looks only at a key's two ends, so `humancardsinplay` is `humanplay`.
        suffix = next((key for key in _PLAYER_KEYS if rest.endswith(key)), None)
        if setting.key in _GAME_KEYS:
            game |= {setting.key: setting} if setting.value else {}
        elif setting.key.startswith("ability"):
            abilities[setting.key.removeprefix("ability")] = setting.value
        elif suffix:
            seats.setdefault(number, {})["battlefield" if suffix == "play" else suffix] = setting
        elif setting.value:
            unknown.append(setting)
    return game, seats, abilities, unknown


def _step(setting: Setting | None) -> str:
    if setting is None:
        return "main1"
    step = _STEPS.get(re.sub(r"[\s_]", "", setting.value.lower()))
    if step is None:
        raise setting.error(
            f"no phase is called {quoted(setting.value)}; expected one such as MAIN1"
        )
    return step


def _active(setting: Setting | None, context: FileContext) -> str:
    player = context.player(setting.value) if setting else "you"
    if setting and player is None:
        raise setting.error(f"expected human, ai or p0 to p9, got {quoted(setting.value)}")
    return player or "you"


def _warn_of_timing(game: Seat, context: FileContext) -> None:
    warn = context.warnings.add
    if "activeplayer" not in game:
        warn("the file does not say whose turn it is; it is taken to be yours")
    if "activephase" not in game:
        warn("the file names no phase; it is taken to be the first main phase")
    elif game["activephase"].value.lower() == "untap":
        warn("nobody has priority in the untap step; it is taken as the upkeep")
    if advance := game.get("activephaseadvance"):
        warn(f"the game was not run forward to {quoted(advance.value)}")


class _Players:
    def __init__(self, seats: dict[int, Seat], context: FileContext, game: Seat) -> None:
        self.context, self.seats = context, dict(sorted(seats.items()))
        self.stack: list[Data] = []
        self._count = 0
        self.zones = {
            (number, zone): self._listed(seat[zone], zone)
            for number, seat in self.seats.items()
            for zone in _ZONES
            if zone in seat
        }
        self.all = [it for listed in self.zones.values() for it in listed]
        # CR 704.5d: a token elsewhere has ceased to exist, and cannot be referred to.
        real = (it for it in self.all if it.zone == "battlefield" or "card" in it.data)
        self.by_id = {it.id: it for it in real if it.id is not None}
        for id, it in self.by_id.items():
            it.data["id"] = id
        cured = game.get("removesummoningsickness")
        for it in self.all:
            self._resolve(it)
            if cured and cured.value.lower() == "true":
                it.data.pop("summoning_sick", None)

    def _listed(self, setting: Setting, zone: str) -> list[ForgeObject]:
        items = setting.items()
        self._count += len(items)
        if self._count > limits.MAX_OBJECTS:
            raise setting.error(limits.TOO_MANY_OBJECTS)
        return [ForgeObject(item, zone, setting, self.context) for item in items]

    def _resolve(self, it: ForgeObject) -> None:
        for key, id in it.links:
            other = self.by_id.get(id)
            if key == "imprinted" and it.data.get("exiled_by") == "adventure":
                if other is it:
                    continue
                # Forge marks every adventurer in exile, however it got there (CR 716.3d).
                del it.data["exiled_by"]
                it.warn("another card exiled it, so it is taken not to be on an adventure")
            if other is None or other is it:
                it.warn(f"it refers to Id:{id}, which no other card has")
            elif key == "chosen":
                it.add(key, id)
            elif key != "imprinting":
                it.data[key] = id
            elif it.data.setdefault("imprinted", id) != id:
                # A position names one imprinted card; any other names the permanent.
                other.data["imprinted"] = it.data.setdefault("id", f"imprinter-{id}")

    def data(self) -> Data:
        you, *others = (self._player(number, seat) for number, seat in self.seats.items())
        opponents = {"opponent": others[0]} if len(others) == 1 else {"opponents": others}
        return given(stack=self.stack) | {"you": you} | opponents

    def _player(self, number: int, seat: Seat) -> Data:
        seat = {key: setting for key, setting in seat.items() if setting.value}
        player, warn = self.context.players[number], self.context.warnings.add
        if "life" not in seat:
            warn(f"{player}: the file gives no life total; it is taken to be 20")
        for key in ("sideboard", "numringtemptedyou"):
            if key in seat and seat[key].value != "0":
                warn(f"line {seat[key].line}: {quoted(seat[key].key)} is not carried over")
        counters = seat["counters"].counters(seat["counters"].value) if "counters" in seat else {}
        counters |= given(speed="speed" in seat and seat["speed"].number())
        zones = {zone: self.zones.get((number, zone), []) for zone in _ZONES}
        emblems = [it.name for it in zones["command"] if it.is_emblem]
        data: Data = {"life": seat["life"].number(least=-(10**9)) if "life" in seat else 20}
        data |= given(
            lands_played="landsplayed" in seat and seat["landsplayed"].number(),
            mana_pool="".join(_mana(seat[k]) for k in ("manapool", "persistentmana") if k in seat),
            counters=counters,
            cast_this_turn=self._put_on_stack(seat.get("putonstack"), player),
            effects=emblems + self._precast(seat.get("precast")),
            **{z: [_short(it.data) for it in its if not it.is_emblem] for z, its in zones.items()},
        )
        return data if "library" in data else data | {"library_size": 0}

    def _spell(self, item: str) -> Data | None:
        """An item that is a card's own spell, with no script: `source` or `source->target`."""
        source, arrow, target = map(str.strip, item.partition("->"))
        if ":" in source:
            return None
        listed = self.by_id.get(int(source)) if re.fullmatch("[0-9]{1,9}", source) else None
        found = self.context.catalog.lookup(listed.name if listed else source.replace("^", ":"))
        aim: int | str | None = self.context.player(target)
        if re.fullmatch("[0-9]{1,9}", target) and int(target) in self.by_id:
            aim = int(target)
        if found is None or (arrow and aim is None):
            return None
        return {"card": found[0].faces[found[1]].name} | ({"target": aim} if arrow else {})

    def _precast(self, setting: Setting | None) -> list[Data]:
        effects = []
        for item in setting.items() if setting else ():
            spell = self._spell(item)
            found = self.context.catalog.lookup(spell["card"]) if spell else None
            is_spell = found and re.search("Instant|Sorcery", found[0].faces[found[1]].type_line)
            if spell and found and is_spell and lasts(*found):
                effects.append(spell)
                self.context.warnings.add(
                    f"of the precast {quoted(item)}, only what lasts is applied"
                )
            else:
                self.context.warnings.add(f"the precast {quoted(item)} was not resolved")
        return effects

    def _put_on_stack(self, setting: Setting | None, player: str) -> list[str]:
        """Adds the spells to the stack, and gives their names."""
        names = []
        for item in setting.items() if setting else ():
            if spell := self._spell(item):
                targets = {"targets": [spell["target"]]} if "target" in spell else {}
                self.stack.append({"card": spell["card"], "controller": player} | targets)
                names.append(spell["card"])
            else:
                self.context.warnings.add(f"{quoted(item)} was not put on the stack")
        for it in self.all if names else ():
            text = it.card.faces[0].oracle_text if it.card and it.zone == "battlefield" else ""
            if re.search(r"Whenever [^,.]*\bcasts?\b|Prowess", text):
                it.warn("what it does when a spell is cast is not on the stack")
        return names


def _mana(setting: Setting) -> str:
    letters = "".join(setting.value.upper().split())
    if letters.strip("WUBRGC") or len(letters) > limits.MAX_OBJECTS:
        raise setting.error(f"expected mana as `W U U C`, got {quoted(setting.value)}")
    return "".join(f"{{{letter}}}" for letter in letters)


def _short(data: Data) -> Data | str:
    return data["card"] if list(data) == ["card"] else data
