"""Counters and `this_turn` counts. A name that no card asks for counts for nothing, unnoticed,
so other spellings are mended here and near misses refused."""

from castable_models.position import fields
from castable_models.position.fields import FieldError, Place
from castable_models.position.state import Tally

TURN_FACTS = frozenset(
    {
        *("life_gained", "life_lost", "damage_taken", "combat_damage_taken", "damage_without_loss"),
        *("noncombat_damage_taken", "cards_drawn", "cards_milled", "cards_cycled"),
        *("cards_discarded", "cards_to_graveyard", "cards_left_graveyard", "descended"),
        *("attackers", "attacked_last_turn", "creatures_died", "creatures_left"),
        *("nonland_permanents_left", "permanents_left", "lands_entered", "creatures_entered"),
        *("artifacts_entered", "nonland_permanents_entered", "permanents_entered"),
        *("permanents_sacrificed", "creatures_sacrificed", "artifacts_sacrificed"),
        *("foods_sacrificed", "clues_sacrificed", "tokens_created", "counters_put"),
        *("abilities_activated", "loyalty_activated", "exhaust_activated", "equip_activated"),
        *("crimes", "scried", "surveilled", "library_searches", "dice_rolled", "spells_warped"),
        *("players_lost", "energy_spent", "attractions_visited", "planar_rolls"),
    }
)
"""docs/turn-facts.md says what each one counts."""
_SHORT_FOR = {"p1p1": "+1/+1", "m1m1": "-1/-1", "e": "energy", "{e}": "energy"}


def counters(value: object, place: Place) -> Tally:
    """Counters by kind, zeros included."""
    return _once_each([(_kind(name), n) for name, n in fields.tally(value, place)], place)


def turn_facts(value: object, place: Place) -> Tally:
    """The counts of `this_turn`, zeros included."""
    return _once_each([(_fact(name, place), n) for name, n in fields.tally(value, place)], place)


def without_zeros(tally: Tally) -> Tally:
    return tuple(pair for pair in tally if pair[1])


def _kind(name: str) -> str:
    name = name.removesuffix(" counters").removesuffix(" counter")
    return _SHORT_FOR.get(name, name)


def _fact(name: str, place: Place) -> str:
    key = name if name in TURN_FACTS else fields.as_key(name)
    if key in TURN_FACTS:
        return key
    from rapidfuzz.distance import OSA

    for known in sorted(TURN_FACTS):
        if OSA.distance(key, known, score_cutoff=1) == 1:
            raise FieldError(place, f"unknown key {fields.shown(name)}; did you mean {known!r}?")
    return name


def _once_each(pairs: list[tuple[str, int]], place: Place) -> Tally:
    found: dict[str, int] = {}
    for name, count in pairs:
        if name in found:
            raise FieldError(place, f"the key {fields.shown(name)} is repeated")
        found[name] = count
    return tuple(sorted(found.items()))
