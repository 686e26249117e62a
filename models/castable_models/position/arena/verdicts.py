"""Arena's own verdicts at a decision point, as a case's expectations."""

import re

from castable_models.cards.card import Card
from castable_models.position.arena.messages import Action, Offer, bare
from castable_models.position.arena.scene import Scene
from castable_models.position.converted import Data, given

Key = tuple[str, str, str | None]
"""A card's or a face's name, an action and a zone."""

_SECOND_FACE = re.compile("Adventure|Omen|Right|MDFC")


def expectations(scene: Scene, offer: Offer, entries: dict[int, Data]) -> list[Data]:
    """One for each card, action and zone: legal if Arena has some way to do it and pay for it."""
    verdicts: dict[Key, bool] = {}
    for actions, active in ((offer.actions, True), (offer.inactive_actions, False)):
        for action in actions:
            affordable = action.auto_tap_solution is not None or not action.mana_cost
            if key := _key(scene, action, entries):
                verdicts[key] = verdicts.get(key, False) or (active and affordable)
    return [
        {"card": name, "action": action} | given(zone=zone) | {"legal": legal}
        for (name, action, zone), legal in verdicts.items()
    ]


def companion(scene: Scene, offer: Offer) -> Card | None:
    """The card outside the game for which Arena lists a special action (CR 116.2g)."""
    outside = set(scene.game.ids("Sideboard", scene.you))
    for action in (*offer.actions, *offer.inactive_actions):
        if action.instance_id in outside and _kind(bare(action.action_type)) == "special":
            found = scene.cards.of(scene.game.things.get(action.instance_id))
            return found[0] if found else None
    return None


def _key(scene: Scene, action: Action, entries: dict[int, Data]) -> Key | None:
    kind, id = _kind(bare(action.action_type)), action.instance_id
    thing = scene.game.things.get(id)
    if kind is None or thing is None:
        return None
    found, zone = scene.cards.of(thing), scene.zone_of.get(id)
    if kind in ("cast", "land") and found and (zone or thing.is_copy):
        return _face_played(scene, action, *found), kind, zone
    name = entries.get(id, {}).get("token") or (found[0].name if found else None)
    is_companion = kind == "special" and id in scene.game.ids("Sideboard")
    return (name, kind, zone) if name and (zone or is_companion) else None


def _kind(word: str) -> str | None:
    if word.startswith("Cast"):
        return "cast"
    if word.startswith("Play"):
        return "land"
    if word.startswith("Special"):
        return "special"
    return "activate" if word == "Activate" else None


def _face_played(scene: Scene, action: Action, card: Card, shown: int) -> str:
    exact = scene.cards.by_id(action.grp_id)
    if exact and exact[0] == card and exact[1]:
        shown = exact[1]
    elif _SECOND_FACE.search(action.action_type):
        shown = len(card.faces) - 1
    return card.faces[shown].name
