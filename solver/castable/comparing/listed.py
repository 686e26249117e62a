"""The plays in another engine's reply. Keys that are not known here are passed over."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from castable.api.play import Play
from castable.api.roster import Roster, has_words
from castable.checking.expectations import Expectation
from castable.checking.results import Data
from castable.legality.candidate import Verdict
from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.state import Id
from castable_models.vocabulary.abilities import Action
from castable_models.vocabulary.terms import Zone

_ZONES = tuple(zone.value for zone in Zone)


class ListedPlay(msgspec.Struct, frozen=True):
    selector: Expectation
    """A key that the engine leaves out fits any value."""
    verdict: str
    key: object
    text: object
    x: Data
    payment: object

    @property
    def action(self) -> str:
        return str(self.selector.equal["action"])

    def among(self, plays: Sequence[Play]) -> list[Play]:
        """Those that it may mean. Its `key` and `text` count only where they fit one of them."""
        found = list(filter(self.selector.selects, plays))
        return [p for p in found if p.key == self.key] or list(filter(self.says, found)) or found

    def says(self, play: Play) -> bool:
        return isinstance(self.text, str) and has_words(play.text, self.text)


def listed_plays(reply: Data, roster: Roster, ours: Sequence[Play]) -> list[ListedPlay]:
    """Raises FieldError, naming the key and the cause."""
    plays = reply.get("plays")
    if not isinstance(plays, list):
        raise FieldError(("plays",), f"expected a list, got {fields.shown(plays)}")
    return [_listed(item, ("plays", at), roster, ours) for at, item in enumerate(plays)]


def _listed(item: object, place: Place, roster: Roster, ours: Sequence[Play]) -> ListedPlay:
    if not isinstance(item, dict):
        raise FieldError(place, f"expected a mapping, got {fields.shown(item)}")
    data = {key: value for key, value in item.items() if value is not None}

    def name(key: str) -> str | None:
        """A prompt's source, or a card that is face down, has a name that no zone lists."""
        if key not in data or any(data[key] in (p.card, p.face, p.granted_by) for p in ours):
            return data.get(key)
        return roster.name(data[key], (*place, key))

    def choice(key: str, values: tuple[str, ...], default: str) -> str:
        return fields.choice(data.get(key, default), (*place, key), values)

    card, id = name("card"), _id(data, place, roster, ours)
    subject = card if id is None else id
    if subject is None:
        raise FieldError(place, "a play needs a `card` or an `id`")
    equal: dict[str, Any] = {"action": choice("action", get_args(Action), "cast")}
    if "zone" in data:
        equal["zone"] = choice("zone", _ZONES, "")
    if "via" in data:
        equal["via"] = fields.name(data["via"], (*place, "via")).lower()
    if isinstance(data.get("face"), str):
        equal["face"] = roster.find(data["face"]) or data["face"]
    if "granted_by" in item:
        granter = name("granted_by")
        equal["granted_by"] = roster.names[granter].name if granter in roster.names else granter
    options = None
    if "options" in data:
        here = (*place, "options")
        options = sorted(fields.name(each, here) for each in fields.listed(data["options"], here))
    x = data.get("x", {})
    if not isinstance(x, dict) or not isinstance(x.get("max"), int | None):
        raise FieldError((*place, "x"), f'expected a range, as {{"max": 3}}, got {fields.shown(x)}')
    written: Data = {"card": card} if card else {"id": id}
    written |= {key: value for key, value in equal.items() if key != "face"}
    written |= {} if options is None else {"options": options}
    selector = Expectation(written, subject, card, id, None, equal, options, True, None, None, {})
    verdict = choice("verdict", get_args(Verdict), "legal")
    return ListedPlay(selector, verdict, data.get("key"), data.get("text"), x, data.get("payment"))


def _id(data: Data, place: Place, roster: Roster, ours: Sequence[Play]) -> Id | None:
    if "id" not in data or any(data["id"] == play.id for play in ours):
        return data.get("id")
    return roster.entry(data["id"], (*place, "id")).id
