"""The words of the vocabulary that the bound on a line takes into account."""

from functools import lru_cache

import msgspec

from castable_models.vocabulary import effects, terms

IDLE_INSTRUCTIONS = (
    *(effects.Happens, effects.Designate, effects.PhaseOut),
    *(effects.Blight, effects.Exploit, effects.Devour),
    *(effects.JoinAttack, effects.PairUp, effects.ChangeTargets),
    *(effects.ExtraTurn, effects.KeepOnly, effects.Again, effects.UseUp),
    *(effects.Shuffle, effects.Life, effects.Damage, effects.Fight, effects.EndGame),
    *(effects.PayAnyEnergy, effects.BecomeLevel, effects.ChooseWord, effects.CountResolution),
)
PLAIN_ENTERING = (
    *("tapped", "untapped", "not at all", "choosing", "prepared"),
    *("bringing day", "with fewer counters"),
)
IDLE_RULES = ("exile uncast", "draws", "one draw", "one extra draw", "mills", "proliferations")
MULTIPLYING = ("tokens", "trigger again", "copies")
OF_PERMANENTS = frozenset({"enter", "dies", "leaves", "sacrifice", "tap", "untap"})
_FIELDS: dict[type, str] = {
    effects.Put: "what to yours transformed until_it_leaves who counters shuffles depth origin "
    "host face_down type_line",
    effects.Search: "filter most places must_find who tie exiles_rest or_graveyard",
    effects.Look: "count to rest least most filter keyword all_that_fit second who",
    effects.Act: "verb what who until attached held_as to",
    effects.Create: "token count tapped who host size",
    effects.CreateCopy: "what count tapped but who",
    effects.AddMana: "made",
    effects.Later: "text what this_turn",
    effects.Lasting: "text what",
    effects.Top: "count theirs until",
}
_fields_of = lru_cache(msgspec.structs.fields)
IDLE_VERBS = (
    *("sacrifice", "destroy", "tap", "counter", "attach"),
    *("reveal", "choose", "see_hand", "look"),
)


def says_more(term: terms.Term) -> bool:
    """Whether it makes use of a field that is not taken into account."""
    known = _FIELDS.get(type(term))
    return known is not None and any(
        field.name not in known.split() and getattr(term, field.name) != field.default
        for field in _fields_of(type(term))
    )
