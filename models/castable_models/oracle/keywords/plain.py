"""Keywords whose name is all that the solver needs, and why most of them bear on no play."""

import re

from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.demands import Ward


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


KNOWN_BY_NAME = frozenset(
    _names(
        "flash, haste, delve, convoke, improvise, split second, changeling, devoid, fuse,"
        "compleated, sunburst, rebound, paradigm, spree, tiered"
    )
)
"""The solver enforces these by name."""

_HARMLESS = {
    "combat keyword": (
        "deathtouch, defender, double strike, first strike, flying, intimidate, lifelink, reach,"
        "trample, vigilance, banding, shadow, horsemanship, fear, menace, skulk, wither, infect,"
        "toxic N, absorb N, enlist, decayed, landwalk, space sculptor"
    ),
    "triggered keyword": (
        "rampage N, flanking, provoke, storm, bushido N, soulshift N, haunt, ripple N, frenzy N,"
        "gravestorm, poisonous N, hideaway N, persist, exalted, cascade, annihilator N, battle cry,"
        "living weapon, undying, soulbond, evolve, extort, dethrone, prowess, exploit, renown N,"
        "ingest, myriad, melee, fabricate N, afflict N, mentor, afterlife N, demonstrate, training,"
        "for mirrodin!, backup N, mobilize N, job select, firebending N, increment, champion,"
        "ward, echo, cumulative upkeep, recover, double team"
    ),
    "keyword that casts only as its trigger resolves": "madness, miracle",
    "keyword that changes how a permanent enters": (
        "fading N, amplify N, modular N, bloodthirst N, graft N, vanishing N, vanishing, devour N,"
        "unleash, tribute N, riot, read ahead, ravenous"
    ),
    "keyword that replaces a draw or a destruction": "dredge N, umbra armor, indestructible",
    "keyword that works as its spell resolves": "epic, cipher",
    "keyword whose outcome the position states": (
        "phasing, daybound, nightbound, start your engines!, ascend, storied, hidden agenda,"
        "double agenda, starting intensity N"
    ),
    "deck-building keyword": "partner, choose a background, doctor's companion, friends forever",
}
_RULE_OF = {
    name.removesuffix(" N"): rule for rule, names in _HARMLESS.items() for name in _names(names)
}
_ALL = [name for names in _HARMLESS.values() for name in _names(names)]
_NUMBERED = {name.removesuffix(" N") for name in _ALL if name.endswith(" N")}
_WITH_COST = ("echo", "cumulative upkeep", "recover", "madness", "miracle")
_BARE = KNOWN_BY_NAME | {n for n in _ALL if not n.endswith(" N")}

_VARIANT = lazy(
    rf"({'|'.join(_WITH_COST)})(?: (?:\{{[^{{}}]+\}}| or )+|—[^.]+)"
    r"|(champion) an? [\w -]+|(devour) \w+ \d+|(modular)—sunburst|(partner)(?: with |—).+"
    r"|(trample) over planeswalkers|(companion) ?— ?.+"
)
_LANDWALK = lazy(
    r"(?:(?:snow|legendary|nonbasic|artifact) )?"
    r"(?:land|plains|island|swamp|mountain|forest|desert)walk"
)


def read_plain(line: str) -> tuple[Ability, ...] | None:
    if line in _BARE:
        return (Keyword(line),)
    numbered = re.fullmatch(r"([a-z ]+) (?:\d+|x(?:, where x is [^.]+)?)", line)
    if numbered and numbered[1] in _NUMBERED:
        return (Keyword(numbered[1]),)
    if variant := _VARIANT.fullmatch(line):
        return (Keyword(next(name for name in variant.groups() if name)),)
    if _LANDWALK.fullmatch(line):
        # CR 702.14a: snow islandwalk is a kind of islandwalk.
        return tuple(map(Keyword, dict.fromkeys((line, line.split()[-1], "landwalk"))))
    if re.fullmatch(r"bands with other [\w ~]+", line):
        return (Keyword("banding"),)
    return None


def why_irrelevant(abilities: tuple[Ability, ...]) -> str | None:
    """The name of the rule by which these are only keywords that bear on no play."""
    rules = [
        _RULE_OF.get("landwalk" if _LANDWALK.fullmatch(ability.name) else ability.name)
        if isinstance(ability, Keyword)
        else None
        for ability in abilities
        if not isinstance(ability, Ward)
    ]
    return rules[0] if rules and all(rules) else None
