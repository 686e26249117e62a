"""Arena's own verdicts at a decision point, as a case's expectations."""

import re

from castable_models.cards.card import Card
from castable_models.position.arena.messages import Action, Offer, bare
from castable_models.position.arena.view import SeatView
from castable_models.position.converted import Data, given

Key = tuple[str, str, str | None]
"""A card's or a face's name, an action and a zone."""

_SECOND_FACE = re.compile("Adventure|Omen|Right|MDFC")


def expectations(view: SeatView, offer: Offer, entries: dict[int, Data]) -> list[Data]:
    """One for each card, action and zone: legal if Arena has some way to do it and pay for it."""
    verdicts: dict[Key, bool] = {}
    for actions, active in ((offer.actions, True), (offer.inactive_actions, False)):
        for action in actions:
            affordable = action.auto_tap_solution is not None or not action.mana_cost
            if key := _key(view, action, entries):
                verdicts[key] = verdicts.get(key, False) or (active and affordable)
    return [
        {"card": name, "action": action} | given(zone=zone) | {"legal": legal}
        for (name, action, zone), legal in verdicts.items()
    ]


def companion(view: SeatView, offer: Offer) -> Card | None:
    """The card outside the game for which Arena lists a special action (CR 116.2g)."""
    outside = set(view.game.ids("Sideboard", view.you))
    for action in (*offer.actions, *offer.inactive_actions):
        if action.instance_id in outside and _kind(bare(action.action_type)) == "special":
            found = view.cards.of(view.game.things.get(action.instance_id))
            return found[0] if found else None
    return None


def _key(view: SeatView, action: Action, entries: dict[int, Data]) -> Key | None:
    kind, id = _kind(bare(action.action_type)), action.instance_id
    thing = view.game.things.get(id)
    if kind is None or thing is None:
        return None
    found, zone = view.cards.of(thing), view.zone_of.get(id)
    if kind in ("cast", "land") and found and (zone or thing.is_copy):
        return _face_played(view, action, *found), kind, zone
    name = entries.get(id, {}).get("token") or (found[0].name if found else None)
    is_companion = kind == "special" and id in view.game.ids("Sideboard")
    return (name, kind, zone) if name and (zone or is_companion) else None


def _kind(word: str) -> str | None:
    if word.startswith("Cast"):
        return "cast"
    if word.startswith("Play"):
        return "land"
    if word.startswith("Special"):
        return "special"
    return "activate" if word == "Activate" else None


def _face_played(view: SeatView, action: Action, card: Card, shown: int) -> str:
    exact = view.cards.by_id(action.grp_id)
    if exact and exact[0] == card and exact[1]:
        shown = exact[1]
    elif _SECOND_FACE.search(action.action_type):
        shown = len(card.faces) - 1
    return card.faces[shown].name
