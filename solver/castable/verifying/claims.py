"""A payment as another engine states it: by its steps, or by what happens to which cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from castable.api.payment import Payment
from castable.api.replies import as_json
from castable.api.roster import Roster
from castable.api.wishes import target_ids
from castable.board.board import Board
from castable.legality.analysis import Choice
from castable.referee import Receipt
from castable.referee.steps import Spent, Step
from castable.referee.substitutes import RULES
from castable_models.errors import ChoiceError
from castable_models.mana import MANA_TYPES, braced
from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.state import Id
from castable_models.vocabulary.costs import Verb

HEADINGS = ("tapped", "sacrificed", "discarded", "exiled", "returned")
MAX_STEPS = 1000
MAX_COUNT = 10**6

_SELECTORS = ("via", "action", "zone", "face", "key", "granted_by")
_CHOICES = ("x", "repeats", "modes", "targets", "spliced", "options", "text")
DERIVED = ("total_cost", "lethal", "optimal", "owed", "why", "score")
"""What the solver's own payments also state, and the referee works out for itself."""
_KEYS = frozenset({*HEADINGS, *_SELECTORS, *_CHOICES, *DERIVED, "life", "floating", "steps"})
_STEP_KEYS = frozenset(Step.__struct_fields__)
_AMOUNTS = ("life", "player_counters", "remove_counters", "put_counters", "mill", "exile_top")
_DOINGS = ("mana", "pay", *(verb.value for verb in Verb), *RULES, *_AMOUNTS)


class ListedCards(msgspec.Struct, frozen=True):
    """The cards under one heading."""

    names: Counter[str]
    """All of them, those given by id included."""
    ids: dict[Id, str]


class ClaimedPayment(msgspec.Struct, frozen=True):
    selectors: dict[str, Any]
    """What the play that it pays for must have."""
    choice: Choice
    says_x: bool
    steps: tuple[Step, ...] | None
    lists: dict[str, ListedCards]
    life: int | None
    floating: str | None

    def contradiction(self, receipt: Receipt) -> str | None:
        """How its account of its own steps differs from the referee's."""
        for heading, listed in self.lists.items():
            if (done := Counter(getattr(receipt, heading))) != listed.names:
                return (
                    f"it lists as {heading} {in_words(listed.names)}, but it takes {in_words(done)}"
                )
        return self.wrong_total(receipt)

    def wrong_total(self, receipt: Receipt) -> str | None:
        if self.life not in (None, receipt.life):
            return f"it costs {receipt.life} life, not {self.life}"
        if self.floating not in (None, receipt.floating):
            return f"it leaves {receipt.floating or 'no mana'}, not {self.floating or 'none'}"
        return None


def in_words(names: Counter[str]) -> str:
    return ", ".join(f"{n} {name}" if n > 1 else name for name, n in names.items()) or "nothing"


def read_claim(data: object, board: Board, **stated: object) -> ClaimedPayment:
    """Reads another engine's payment. Raises ChoiceError, naming the key and the cause.

    `stated` has the keys that the caller gives beside it, which take the place of its own.
    """
    try:
        claimed = fields.mapping(_unwrapped(_as_data(data)), ("payment",), _KEYS)
        return _claim(claimed | {k: v for k, v in stated.items() if v is not None}, board)
    except FieldError as error:
        raise ChoiceError(str(error)) from None


def _as_data(data: object) -> object:
    """The library's own `Payment` and `Step`, in the form of their JSON."""
    if isinstance(data, list | tuple):
        return [as_json(item) if isinstance(item, Step) else item for item in data]
    if isinstance(data, Mapping) and isinstance(data.get("steps"), list | tuple):
        return {**data, "steps": _as_data(data["steps"])}
    return as_json(data) if isinstance(data, Payment) else data


def _unwrapped(data: object) -> object:
    """The payment in a list of steps, in a play, or in an answer with one play."""
    if isinstance(data, list | tuple):
        return {"steps": data}
    if isinstance(data, Mapping) and isinstance(plays := data.get("plays"), list):
        if len(plays) != 1:
            raise FieldError(("payment",), f"this answer has {len(plays)} plays; give just one")
        data = plays[0]
    if isinstance(data, Mapping) and "payment" in data:
        if not isinstance(data["payment"], Mapping):
            raise FieldError(("payment",), "this play has no payment")
        return {k: data[k] for k in (*_SELECTORS, "options", "text") if k in data} | {
            **data["payment"]
        }
    if data is None:
        raise FieldError(("payment",), "expected steps or lists of cards, got nothing")
    return data


def _claim(data: dict[str, Any], board: Board) -> ClaimedPayment:
    roster = Roster(board.state)
    data = {key: value for key, value in data.items() if value is not None}
    place: dict[str, Place] = {key: ("payment", key) for key in _KEYS}
    items = {key: fields.listed(data.get(key), place[key]) for key in _KEYS}
    selectors: dict[str, Any] = {
        key: fields.text(data[key], place[key]) for key in (*_SELECTORS, "text") if key in data
    }
    if "options" in data:
        selectors["options"] = sorted(fields.name(o, place["options"]) for o in items["options"])
    targets, spliced = (
        target_ids(board, [roster.id(word, place[key]) for word in items[key]])
        for key in ("targets", "spliced")
    )
    repeats = fields.tally(data.get("repeats", {}), place["repeats"])
    choice = Choice(
        _count(data.get("x", 0), place["x"]),
        tuple((name, _count(count, place["repeats"])) for name, count in repeats),
        tuple(_count(mode, place["modes"]) for mode in items["modes"]) or None,
        targets or None,
        spliced,
    )
    return ClaimedPayment(
        selectors,
        choice,
        "x" in data,
        _steps(items["steps"], place["steps"], roster) if "steps" in data else None,
        {key: _listed(items[key], place[key], roster) for key in HEADINGS if key in data},
        _count(data["life"], place["life"]) if "life" in data else None,
        _mana(data["floating"], place["floating"]) if "floating" in data else None,
    )


def _count(value: object, place: Place) -> int:
    if (count := fields.count(value, place)) > MAX_COUNT:
        raise FieldError(place, f"past the limit of {MAX_COUNT:,}")
    return count


def _mana(value: object, place: Place) -> str:
    text = fields.text(fields.unbraced(value), place)
    letters = [letter for letter in text.upper() if letter not in "{} "]
    if not set(letters) <= set(MANA_TYPES):
        raise FieldError(place, f"expected mana, as {{B}}{{C}}, got {fields.shown(value)}")
    return braced(sorted(letters, key=MANA_TYPES.index))


def _listed(items: Sequence[object], place: Place, roster: Roster) -> ListedCards:
    known = {str(entry.id): entry for entry in roster.entries}
    by_id = [item for item in items if not isinstance(item, str) or item in known]
    entries = [roster.entry(item, place) for item in by_id]
    ids = {entry.id: entry.card.name if entry.card else "unknown" for entry in entries}
    names = Counter(ids[entry.id] for entry in entries)
    words = [item for item in items if item not in by_id]
    for name, count in roster.counted(words, place, "unknown").items():
        names[roster.names[name].name if name in roster.names else name] += count
    if names.total() > MAX_STEPS:
        raise FieldError(place, f"past the limit of {MAX_STEPS:,} cards")
    return ListedCards(names, ids)


def _steps(items: Sequence[object], place: Place, roster: Roster) -> tuple[Step, ...]:
    if len(items) > MAX_STEPS:
        raise FieldError(place, f"past the limit of {MAX_STEPS:,} steps")
    return tuple(_step(item, (*place, index), roster) for index, item in enumerate(items))


def _step(item: object, place: Place, roster: Roster) -> Step:
    step: dict[str, Any] = {}
    data = fields.mapping(item, place, _STEP_KEYS)
    for key, value in data.items():
        here = (*place, key)
        if value is None:
            continue
        if key == "costs":
            if "costs" in place and value:
                raise FieldError(here, "a cost has no costs of its own")
            step[key] = _steps(fields.listed(value, here), here, roster)
        elif key == "spent":
            step[key] = tuple(_spent(each, here, roster) for each in fields.listed(value, here))
        elif key == "id":
            step[key] = roster.id(value, here)
        elif key == "amount":
            step[key] = _count(value, here)
        elif key == "before":
            step[key] = fields.flag(value, here)
        elif key == "card":
            step[key] = roster.find(name := fields.name(value, here)) or name
        else:
            step[key] = fields.text(fields.unbraced(value), here)
    step["do"] = fields.choice(data.get("do"), (*place, "do"), _DOINGS)
    return Step(**step)


def _spent(item: object, place: Place, roster: Roster) -> Spent:
    data = fields.mapping(item, place, frozenset({"mana", "id"}))
    maker = None if data.get("id") is None else roster.id(data["id"], place)
    return Spent(_mana(data.get("mana"), place), maker)
