"""When and where a static ability works: "as long as", "during your turn" (CR 611.3a, 113.6)."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.subjects import ATTACHED
from castable_models.oracle.statics.table import Abilities, only_if, read_slot
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.terms import THIS, Condition, Filter, Non, Not, Zone, narrowed

Gate = Callable[[Abilities], Abilities | None]

OPENERS = "as long as|for as long as|during|if|unless"
_WHERE = lazy(
    r"~ (is in your graveyard|is on the battlefield|isn't on the battlefield|is in the command zone"
    r"|is in the command zone or on the battlefield|is on the stack|is exiled)(?: and (.+))?"
)
_ZONES = {
    "is in your graveyard": (Zone.GRAVEYARD,),
    "is on the battlefield": (Zone.BATTLEFIELD,),
    "isn't on the battlefield": tuple(zone for zone in Zone if zone is not Zone.BATTLEFIELD),
    "is in the command zone": (Zone.COMMAND,),
    "is in the command zone or on the battlefield": (Zone.COMMAND, Zone.BATTLEFIELD),
    "is on the stack": (Zone.STACK, Zone.OUTSIDE),  # The stack alone would mean OWN.
    "is exiled": (Zone.EXILE,),
}


def referent(text: str) -> str | None:
    """The one object that the text begins with, which a later "it" means."""
    if text.startswith("~"):
        return "~"
    attached = ATTACHED.match(text)
    return attached[0] if attached and not text[attached.end() :][:1].isalpha() else None


def mentioned(text: str) -> str | None:
    """The one object that the text ends with: "there are three counters on ~, it gets..."."""
    words = text.split()
    ends = (" ".join(words[-count:]) for count in (1, 2))
    return next((end for end in ends if referent(end) == end), None)


def read_gate(opener: str, text: str, it: str | None) -> Gate | None:
    """`it` is the one object that the sentence is about; None where there are many."""
    if opener == "during":
        during = read_slot("during", f"during {text}")
        return during and (lambda abilities: only_if(abilities, during))
    if opener != "unless" and (where := _WHERE.fullmatch(text)):
        further = read_gate(opener, where[2], it) if where[2] else lambda abilities: abilities
        zones = _ZONES[where[1]]
        return further and (lambda abilities: further(tuple(_in(a, zones) for a in abilities)))
    name = "condition" if it is None else "condition_this" if it == "~" else "condition_host"
    condition: Condition | None = read_slot("condition", text) or read_slot(name, text)
    if condition is not None:
        return lambda found: only_if(found, Not(condition) if opener == "unless" else condition)
    quality = _quality(text) if it is None else None
    if quality is None:
        return None
    return lambda found: _narrow(found, Non(quality) if opener == "unless" else quality)


def _in(ability: Ability, zones: tuple[Zone, ...]) -> Ability:
    if isinstance(ability, Continuous) and ability.affects.filter == THIS:
        ability = replace(ability, affects=replace(ability.affects, zones=zones))
    return replace(ability, zones=zones)


def _quality(text: str) -> Filter | None:
    """ "It's white", of each of many objects."""
    found = re.fullmatch(r"(?:it's|they're) (not )?(?:an? )?(.+)", text)
    kind: Filter | None = read_slot("filter", found[2]) if found else None
    return kind and (Non(kind) if found and found[1] else kind)


def _narrow(abilities: Abilities, kind: Filter) -> Abilities | None:
    effects = [ability for ability in abilities if isinstance(ability, Continuous)]
    if len(effects) != len(abilities):
        return None
    return tuple(replace(effect, affects=narrowed(effect.affects, kind)) for effect in effects)
