"""The objects for a position's entries, before any continuous effect."""

from functools import lru_cache

from castable.board.objects import Characteristics, GameObject, Notes
from castable.board.printed import (
    BLANK,
    at_rest,
    characteristics,
    printed,
    stated,
)
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.oracle.reader import read_effect, read_effect_text
from castable_models.position.state import PROMPT_ID, YOU, Effect, Entry, Prompt, StackEntry
from castable_models.vocabulary.abilities import Keyword
from castable_models.vocabulary.terms import Zone

NAMELESS = "an effect"
"""The name of an effect that the position gives by its text alone."""

LATEST = 10**9
"""The timestamp of the first resolved effect: later than any object's."""


_NO_SOURCE = Card("a cost", (Face("a cost"),), "emblem")


def objects_of(entries: tuple[Entry, ...], zone: Zone, player: int) -> list[GameObject]:
    """An object for each entry that is not phased out, with no effect applied."""
    objects = []
    for e in entries:
        if e.phased_out:
            continue
        card = e.card
        if (
            e.counters or e.face or e.face_down or e.gains or e.exiled_by
            or (card is not None and card.layout == "split")
            or e.type_line is not None or e.colors is not None
            or e.power is not None or e.toughness is not None or e.cast_with
        ):  # fmt: skip
            objects.append(GameObject(e, zone, player, stated(e, zone)))
        else:
            objects.append(GameObject(e, zone, player, at_rest(card)))
    return objects


def with_x(traits: Characteristics, x: int) -> Characteristics:
    """CR 202.3e: on the stack, X counts toward mana value."""
    cost = traits.mana_cost
    if cost is None or not cost.xs:
        return traits
    return replace(traits, mana_value=cost.mana_value(x), memo={}, notes=Notes())


def on_stack(item: StackEntry) -> GameObject:
    """An ability on the stack stands with its source's characteristics, for filters on those."""
    if item.ability:
        traits = stated(item.entry, Zone.BATTLEFIELD)
    else:
        traits = with_x(stated(item.entry, Zone.STACK), item.x)
    return GameObject(item.entry, Zone.STACK, item.controller, traits, item)


def effect_object(effect: Effect, player: int, number: int) -> GameObject:
    """The object that stands for a resolved effect or an emblem."""
    card, traits = _effect_traits(effect.card, effect.face, effect.text)
    entry = Entry(
        f"effect {number + 1}", card, player, LATEST + number,
        used=effect.used, chosen=effect.chosen, attached_to=effect.target,
    )  # fmt: skip
    return GameObject(entry, Zone.COMMAND, player, traits, None, effect.target)


def prompt_object(prompt: Prompt) -> GameObject:
    """The object that stands for a prompt's source. It has no abilities, and is in no zone's list.

    You control it, since its cost speaks of your cards and permanents.
    """
    return GameObject(Entry(PROMPT_ID, prompt.source or _NO_SOURCE), Zone.STACK, YOU, BLANK)


@lru_cache(maxsize=1024)
def _effect_traits(card: Card | None, face: int, text: str | None) -> tuple[Card, Characteristics]:
    if card is not None and text is None:
        if "epic" in printed(card, face, Zone.STACK).keywords:  # CR 702.50a
            return card, characteristics(abilities=(Keyword("epic"),))
        return card, characteristics(abilities=read_effect(card, face).abilities)
    card = card or Card(NAMELESS, (Face(NAMELESS),), "emblem")
    return card, characteristics(abilities=read_effect_text(text or "").abilities)
