"""Things that can be added to a position, to see whether they make a cost payable."""

from collections.abc import Mapping

import msgspec

from castable.board.reasons import Fix
from castable.explain import words
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.mana import COLORS
from castable_models.position.state import YOU, Entry, FloatingMana, GameState, Player, Tally
from castable_models.vocabulary.terms import (
    AnyOf,
    Filter,
    HasColor,
    HasKeyword,
    HasType,
    Is,
    Named,
    Non,
    StatIs,
    Zone,
)
from castable_models.vocabulary.type_words import CARD_TYPES, SUBTYPES_OF, SUPERTYPES

ANY_COUNTER = "charge"
_BLANK_TYPES = ("enchantment", "artifact", "creature", "land")
"""For an object that may be anything, those first that other costs are least likely to want."""


class Addition(msgspec.Struct, frozen=True):
    """One unit of a fix."""

    fix: Fix
    """Its amount is one, and its message what follows "one more"."""
    many: str = ""
    """What follows "two more"."""
    types: str = ""
    """The types of which the mana may be any."""
    entry: Entry | None = None
    """The object to add, or the source of the mana."""

    def times(self, amount: int) -> Fix:
        fix = self.fix
        if fix.kind in ("tap", "untap"):
            return fix
        count = str(amount) if fix.kind == "life" else words.number(amount)
        message = f"{count} more {self.many if amount > 1 and self.many else fix.message}"
        return replace(fix, amount=amount, message=message)


def specimen(test: Filter, power: int = 0, mana_value: int = 0) -> Entry:
    """An object with no abilities, made to pass the filter as far as that is plain to see."""
    tests = [t for each in words.conjuncts(test) for t in _first_choice(each)]
    types = [t.word for t in tests if isinstance(t, HasType)]
    stats = {"power": power, "toughness": 1, "mana_value": mana_value}
    for t in tests:
        if isinstance(t, StatIs) and isinstance(t.amount, int):
            stats[t.stat] = t.amount + {">": 1, "<": -1}.get(t.comparison, 0)
    colors = {t.color for t in tests if isinstance(t, HasColor)}
    colors = colors or (set("WU") if Is("multicolored") in tests else set())
    name = next((t.name for t in tests if isinstance(t, Named)), None)
    line = _type_line(types, tests)
    name = name or f"Another {line}"  # Floating mana finds its source by name.
    face = Face(
        name,
        f"{{{max(stats['mana_value'], 0)}}}",
        line,
        "\n".join(t.keyword for t in tests if isinstance(t, HasKeyword)),
        "".join(color for color in COLORS if color in colors),
        str(stats["power"]),
        str(max(stats["toughness"], 1)),
    )
    return Entry(
        "",
        Card(name, (face,)),
        token=Is("token") in tests,
        tapped=Is("tapped") in tests,
        attacking=Is("attacking") in tests or Is("unblocked") in tests,
    )


def _first_choice(test: Filter) -> list[Filter]:
    if not isinstance(test, AnyOf) or not test.parts:
        return [test]
    return [t for each in words.conjuncts(test.parts[0]) for t in _first_choice(each)]


def _type_line(types: list[str], tests: list[Filter]) -> str:
    subtypes = [word for word in types if word not in CARD_TYPES | SUPERTYPES]
    main = [word for word in types if word in CARD_TYPES]
    for word in subtypes:
        main.append(next((kind for kind, own in SUBTYPES_OF.items() if word in own), "creature"))
    main = main or [word for word in _BLANK_TYPES if Non(HasType(word)) not in tests][:1]
    supertypes = [word for word in types if word in SUPERTYPES]
    supertypes += ["legendary"] * (Is("historic") in tests)
    line = " ".join(dict.fromkeys(supertypes + main))
    return (f"{line} \u2014 {' '.join(subtypes)}" if subtypes else line).title()


def amended(state: GameState, additions: Mapping[Addition, int], pick: int = 0) -> GameState:
    """The position with these added. `pick` says which of its types each mana is."""
    you = state.players[YOU]
    for number, (addition, amount) in enumerate(additions.items()):
        if amount:
            you = _added(you, addition, amount, pick, f"added by fix {number}")
    return replace(state, players=(you, *state.players[1:]))


def _added(you: Player, addition: Addition, amount: int, pick: int, label: str) -> Player:
    fix, entry = addition.fix, addition.entry
    match fix.kind:
        case "mana":
            mana = FloatingMana(addition.types[pick], entry.card if entry else None)
            return replace(you, mana_pool=you.mana_pool + (mana,) * amount)
        case "life":
            return replace(you, life=you.life + amount)
        case "objects" if fix.zone == Zone.LIBRARY:
            return replace(you, library_size=(you.library_size or 0) + amount)
        case "objects" if entry and fix.zone:
            more = tuple(replace(entry, id=f"{label}.{n}") for n in range(amount))
            return replace(you, **{fix.zone: getattr(you, fix.zone) + more})
        case "counters" if fix.id == you.id:
            return replace(you, counters=_more(you.counters, fix.what, amount))
    changed = tuple(_changed(each, fix, amount) for each in you.battlefield)
    return replace(you, battlefield=changed)


def _changed(entry: Entry, fix: Fix, amount: int) -> Entry:
    if entry.id != fix.id:
        return entry
    if fix.kind == "counters":
        return replace(entry, counters=_more(entry.counters, fix.what, amount))
    return replace(entry, tapped=fix.kind == "tap")


def _more(counters: Tally, kind: str | None, amount: int) -> Tally:
    held, kind = dict(counters), kind or ANY_COUNTER
    return tuple(sorted({**held, kind: held.get(kind, 0) + amount}.items()))
