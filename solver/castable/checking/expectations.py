"""One item of a case's `expect`: which plays it selects, and what must be true of them."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, get_args
from unicodedata import normalize

import msgspec

from castable.api.play import Play
from castable.api.roster import Roster, has_words
from castable.board.entries import NAMELESS
from castable.board.reasons import Code
from castable.checking.results import Data
from castable.legality.objectives import ObjectiveName
from castable_models.oracle.facts import opening_words
from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.state import Id
from castable_models.vocabulary.abilities import Action
from castable_models.vocabulary.terms import Zone

NAME_LISTS = ("tapped", "sacrificed", "discarded", "exiled", "returned")
SELECTORS = ("card", "id", "text", "action", "zone", "via", "granted_by", "options")
PAYMENT_FACTS = ("total_cost", "life", "floating", *NAME_LISTS, "keeps")
FACTS = ("mana_value", "max_x", "goes_to", "counters", *PAYMENT_FACTS)
CHOICES = ("x", "modes", "targets")
KEYS = frozenset(
    {
        *SELECTORS,
        *CHOICES,
        *FACTS,
        "legal",
        "reason",
        "plays",
        "objective",
        "payment",
        "best",
        "note",
    }
)
UNKNOWN_CARD = "unknown"

_COMMON = ("normal", "alternative", "escape", "flashback", "kicker", "multikicker")
_ZONES = tuple(zone.value for zone in Zone)
_SYMBOL = re.compile(r"\{([^{}]+)\}")
_MANA = re.compile(r"(?:\{[0-9WUBRGCSPX/]+\})*")


class Expectation(msgspec.Struct, frozen=True):
    written: Data
    """As the case has it."""
    subject: Id
    """What to ask `why` about."""
    card: str | None
    id: Id | None
    text: str | None
    equal: Data
    """Attributes that a selected play has."""
    options: list[str] | None
    legal: bool
    reason: str | None
    plays: int | None
    facts: Data
    """Each in the form that `comparable` gives."""
    objective: str | None = None
    choices: Data = {}
    """Those of X, modes and targets that it makes, as `Play.pay` takes them."""
    payment: object = None
    """Its own payment, as written."""
    best: bool = False

    @property
    def chooses(self) -> bool:
        """Whether it speaks of one way to make the play, and not of the play as a whole."""
        return bool(self.choices) or self.payment is not None

    def selects(self, play: Play) -> bool:
        return (
            self.card in (None, play.card, play.face)
            and all([getattr(play, key) == value for key, value in self.equal.items()])
            and (self.id is None or self.id == play.id or self.id in play.same_as)
            and (self.options is None or self.options == sorted(play.options))
            and (self.text is None or has_words(play.text, self.text))
        )


def front(name: str) -> str:
    return name.partition(" // ")[0]


def comparable(key: str, value: Any) -> Any:
    """A play's fact, without the order in which it happens to be given."""
    if key in ("total_cost", "floating"):
        return sorted(symbol for symbol in _SYMBOL.findall(value or "") if symbol != "0")
    return Counter(map(front, value)) if key in NAME_LISTS else value


def read_expectation(item: object, place: Place, roster: Roster) -> Expectation:
    """Reads one expectation. Raises FieldError for anything that could let a typo pass."""
    data = fields.mapping(item, place, KEYS)

    def read(key: str, reader: Callable[..., Any], *more: object) -> Any:
        return None if data.get(key) is None else reader(data[key], (*place, key), *more)

    card, entry, text = read("card", roster.name), read("id", roster.entry), read("text", _text)
    if card is None and entry is None:
        raise FieldError(place, "an expectation needs a `card` or an `id`")
    if card and entry and not (entry.card and card in _names_of(entry.card)):
        raise FieldError((*place, "id"), f"that id does not belong to {card!r}")
    equal = {
        # Only abilities have a text, so `cast` would select nothing.
        "action": read("action", fields.choice, get_args(Action)) or (None if text else "cast"),
        "zone": read("zone", fields.choice, _ZONES),
        "via": read("via", _keyword, roster),
    }
    equal = {key: value for key, value in equal.items() if value}
    if data.get("granted_by") == NAMELESS:
        equal["granted_by"] = NAMELESS
    elif "granted_by" in data:
        granter = read("granted_by", roster.name)
        equal["granted_by"] = granter and roster.names[granter].name
    legal = "legal" not in data or fields.flag(data["legal"], (*place, "legal"))
    facts = {key: _fact(key, data[key], (*place, key), roster) for key in FACTS if key in data}
    if not legal and (idle := [*facts, *(["plays"] if data.get("plays") else [])]):
        raise FieldError((*place, idle[0]), "it says nothing of a play that is not legal")
    options = read("options", _options, roster)
    reason, plays = read("reason", fields.choice, get_args(Code)), read("plays", fields.count)
    id = entry and entry.id
    subject = card if id is None else id
    objective = read("objective", fields.choice, get_args(ObjectiveName))
    chosen = {
        "x": read("x", fields.count),
        "modes": read("modes", _modes),
        "targets": read("targets", _targets, roster),
    }
    best = bool(read("best", fields.flag))
    if "payment" in data and not isinstance(data["payment"], dict | list):
        got = fields.shown(data["payment"])
        raise FieldError((*place, "payment"), f"expected steps or lists of cards, got {got}")
    if best and not (legal and "payment" in data):
        raise FieldError((*place, "best"), "it goes with a `payment` that is to be legal")
    return Expectation(
        *(data, subject, card, id, text, equal, options, legal, reason, plays, facts, objective),
        choices={key: value for key, value in chosen.items() if value is not None},
        payment=data.get("payment"),
        best=best,
    )


def _modes(value: object, place: Place) -> list[int]:
    return [fields.count(mode, place) for mode in fields.listed(value, place)]


def _targets(value: object, place: Place, roster: Roster) -> list[Id]:
    return [roster.id(item, place) for item in fields.listed(value, place)]


def _names_of(card: Any) -> list[str]:
    return [card.name, *(face.name for face in card.faces)]


def _text(value: object, place: Place) -> str:
    if not (text := fields.text(fields.unbraced(value), place).strip()):
        raise FieldError(place, "expected some words of an ability, got empty text")
    return text


def _keyword(value: object, place: Place, roster: Roster) -> str:
    """Reads a `via` or an option. Any keyword may be one, so only a near miss is refused."""
    written = normalize("NFKC", fields.name(value, place))
    word = re.sub(r"^[^{]+", lambda match: match[0].lower(), written)
    if word in _ZONES:
        raise FieldError(place, f"{fields.shown(word)} is no keyword; did you mean `zone`?")
    is_participle = word in ("kicked", "escaped")  # Cards say these, but they name no option.
    if word in _COMMON or (roster.mentions(word.partition("{")[0]) and not is_participle):
        return word
    from difflib import get_close_matches

    faces = (face for card in roster.cards for face in card.faces)
    known = {*_COMMON, *(first for face in faces for first in opening_words(face))}
    if close := get_close_matches(word, known, n=1, cutoff=0.8):
        raise FieldError(place, f"unknown value {fields.shown(word)}; did you mean {close[0]!r}?")
    return word


def _options(value: object, place: Place, roster: Roster) -> list[str]:
    return sorted(_keyword(item, place, roster) for item in fields.listed(value, place))


def _fact(key: str, value: object, place: Place, roster: Roster) -> Any:
    if key in ("total_cost", "floating"):
        return comparable(key, _mana(value, place))
    if key == "keeps":
        return sorted({front(name) for name in roster.counted(value, place)})
    if key in NAME_LISTS:
        names = roster.counted(value, place, UNKNOWN_CARD).elements()
        return comparable(key, [roster.names[n].name if n in roster.names else n for n in names])
    if key == "counters":
        return {kind: n for kind, n in fields.tally({} if value is None else value, place) if n}
    if value is None:
        return None
    return fields.choice(value, place, _ZONES) if key == "goes_to" else fields.count(value, place)


def _mana(value: object, place: Place) -> str:
    """`{1}{B}`, or `1B` as players write it."""
    value = "" if value is None else str(value) if type(value) is int else fields.unbraced(value)
    text = "".join(normalize("NFKC", fields.text(value, place)).upper().split())
    if "{" not in text:
        text = re.sub(r"[0-9]+|.", r"{\g<0>}", text)
    if not _MANA.fullmatch(text) or "{/}" in text:
        raise FieldError(place, f"expected mana symbols, as {{1}}{{B}}, got {fields.shown(value)}")
    return text
