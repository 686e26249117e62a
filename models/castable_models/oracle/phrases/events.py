"""Counts of what has happened this turn. docs/turn-facts.md lists the keys."""

import re

from castable_models.oracle.phrases.lexicon import SPELL
from castable_models.oracle.phrases.nouns import read_described, read_filter
from castable_models.oracle.phrases.words import phrase, read_who
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Amount, Filter, Is, Objects, ThisTurn, Who
from castable_models.vocabulary.type_words import SUBTYPES_OF, SUPERTYPES

DONE_TO = {
    ("gained", "life"): "life_gained",
    ("lost", "life"): "life_lost",
    ("drawn", "card"): "cards_drawn",
    ("drew", "card"): "cards_drawn",
    ("discarded", "card"): "cards_discarded",
    ("cycled or discarded", "card"): "cards_discarded",  # CR 702.29a
    ("activated", "exhaust ability"): "exhaust_activated",
    ("cycled", "card"): "cards_cycled",
    ("milled", "card"): "cards_milled",
    ("attacked with", "creature"): "attackers",
    ("sacrificed", "permanent"): "permanents_sacrificed",
    ("sacrificed", "creature"): "creatures_sacrificed",
    ("sacrificed", "artifact"): "artifacts_sacrificed",
    ("sacrificed", "food"): "foods_sacrificed",
    ("sacrificed", "clue"): "clues_sacrificed",
    ("created", "token"): "tokens_created",
    ("committed", "crime"): "crimes",
    ("been dealt", "damage"): "damage_taken",
    ("been dealt", "combat damage"): "combat_damage_taken",
    ("been dealt", "noncombat damage"): "noncombat_damage_taken",
    ("activated", "loyalty ability"): "loyalty_activated",
    ("rolled", "die"): "dice_rolled",
    ("rolled", "dice"): "dice_rolled",
    ("visited", "attraction"): "attractions_visited",
    ("paid or lost", "{e}"): "energy_spent",
}
"""The `this_turn` key for what a player has done, by verb and object."""
DONE = {
    "attacked": "attackers",
    "descended": "descended",
    "surveilled": "surveilled",
    "scried": "scried",
}
VERBS = "|".join(sorted({verb for verb, _ in DONE_TO} | {"cast", "played"}, key=len, reverse=True))

_ENTERED: dict[str, Filter] = {
    **{word: terms.HasType(word) for word in ("land", "creature", "artifact")},
    "nonland_permanent": terms.Non(terms.HasType("land")),
    "permanent": terms.ANYTHING,
}
"""What each `..._entered` key counts."""

_rules: Rules[Amount] = Rules()


@phrase
def read_event_count(text: str) -> Amount | None:
    """ "Creatures that died this turn", "spell you've cast this turn"."""
    return _rules.read(text.removesuffix(" this turn")) if text.endswith(" this turn") else None


def done(who: Who, verb: str, things: str) -> Amount | None:
    """How many such things these players have done that to."""
    if verb == "cast":
        spells = read_filter(re.sub(r"^(?:an)?other ", "", things))
        if spells is None or SPELL not in terms.walk(spells):
            return None
        return terms.SpellsCast(spells, who, things.startswith(("other ", "another ")))
    if verb == "played":
        return terms.OfPlayers("lands_played", who) if things in ("land", "lands") else None
    key = DONE_TO.get((verb, things.removesuffix("s")))
    if key and verb == "been dealt":
        # Life that was lost may have been lost to damage (CR 120.3a).
        stated, lost = ThisTurn(key, who), ThisTurn("life_lost", who)
        return terms.IfElse(terms.Compare(stated, ">=", 1), stated, _some_of(lost, things))
    if key:
        return ThisTurn(key, who)
    if verb == "rolled" and things.isdecimal():
        return _some_of(ThisTurn("dice_rolled", who), f"whether a {things} was rolled")
    kinds = read_filter(things)
    if kinds and verb == "sacrificed":
        some = _some_of(ThisTurn("permanents_sacrificed", who), f"{things} sacrificed")
        if re.fullmatch(r"(?:other )?artifacts? (?:and/)?or creatures?", things):
            each = (ThisTurn(f"{kind}s_sacrificed", who) for kind in ("artifact", "creature"))
            return terms.Extreme("greatest", (*each, some))
        return some
    if kinds and verb == "attacked with":
        attackers = Objects(terms.all_of(kinds, Is("attacked"), terms.ControlledBy(who)))
        return terms.Count(attackers)
    return None


def _some_of(whole: Amount, text: str) -> Amount:
    """A part of a stated count: unknown, unless that count is zero."""
    return terms.Extreme("least", (whole, terms.UnstatedNumber(f"{text} this turn")))


@_rules.on(
    rf"(.+?) (?:that )?(you|your opponents|opponents|§|¤'s controller)(?:'ve| have| has)? ({VERBS})"
)
def _done_by(things: str, player: str, verb: str) -> Amount | None:
    who = read_who(player)
    return done(who, verb, things) if who else None


@_rules.on(r"card types? among permanents you've sacrificed")
def _types_sacrificed() -> Amount:
    known = [
        terms.Extreme("least", (ThisTurn(f"{k}s_sacrificed"), 1)) for k in ("artifact", "creature")
    ]
    types = (1, terms.Sum(tuple(known)), terms.UnstatedNumber("the card types that you sacrificed"))
    some = terms.Compare(ThisTurn("permanents_sacrificed"), ">=", 1)
    return terms.IfElse(some, terms.Extreme("greatest", types))


@_rules.on(r"(.+) cast")
def _cast_by_anyone(things: str) -> Amount | None:
    return done(Who.ANYONE, "cast", things)


@_rules.on(r"(.+) sacrificed")
def _sacrificed_by_anyone(things: str) -> Amount | None:
    return done(Who.ANYONE, "sacrificed", things)


@_rules.on(r"(.+?) (?:that (?:was|were) )?put into <whose> graveyard from anywhere")
def _put_into_graveyard(things: str, who: Who) -> Amount | None:
    if things in ("card", "cards"):
        return ThisTurn("cards_to_graveyard", who)
    cards = read_filter(things)
    if cards is None:
        return None
    new = terms.any_of(Is("entered_this_turn"), Is("discarded_this_turn"))
    shown = Objects(terms.all_of(cards, new, terms.ControlledBy(who)), (terms.Zone.GRAVEYARD,))
    stated = _some_of(ThisTurn("cards_to_graveyard", who), f"{things} went to the graveyard")
    return terms.Extreme("greatest", (terms.Count(shown), stated))


@_rules.on(r"opponents? you attacked")
def _opponents_attacked() -> Amount:
    most = terms.Extreme("least", (ThisTurn("attackers"), terms.PlayersWho(Who.OPPONENT)))
    one = terms.Extreme("least", (most, 1))
    return terms.Extreme("greatest", (one, _some_of(most, "opponents you attacked")))


@_rules.on(r"life lost by <who>")
def _life_lost(who: Who) -> Amount:
    return ThisTurn("life_lost", who)


@_rules.on(r"((?:noncombat |combat )?damage) (?:already )?dealt to <who>")
def _damage(kind: str, who: Who) -> Amount | None:
    return done(who, "been dealt", kind)


@_rules.on(r"times? you(?:'ve)? (\w+)")
def _times(verb: str) -> Amount | None:
    return ThisTurn(DONE[verb]) if verb in DONE and verb != "attacked" else None


@_rules.on(r"creatures? that attacked")
def _attackers() -> Amount:
    return ThisTurn("attackers", Who.ANYONE)


def _controller(things: str, under: Who | None) -> tuple[str, Who]:
    for ending, who in ((" you controlled", Who.YOU), (" an opponent controlled", Who.OPPONENT)):
        if things.endswith(ending):
            return things.removesuffix(ending), who
    return things, under or Who.ANYONE


@_rules.on(r"(.+) that died", r"(.+) that died under <whose> control")
def _died(things: str, under: Who | None = None) -> Amount | None:
    things, who = _controller(things, under)
    deaths = ThisTurn("creatures_died", who)
    if re.fullmatch(r"(?:(?:an)?other )?creatures?", things):
        return deaths
    return _some_of(deaths, f"{things} died") if read_filter(things) else None


@_rules.on(
    r"(.+) that left the battlefield", r"(.+) that left the battlefield under <whose> control"
)
def _left(things: str, under: Who | None = None) -> Amount | None:
    things, who = _controller(things, under)
    kind = things.removesuffix("s").replace(" ", "_")
    if kind in ("permanent", "creature", "nonland_permanent"):
        return ThisTurn(f"{kind}s_left", who)
    return (
        _some_of(ThisTurn("permanents_left", who), f"{things} left")
        if read_filter(things)
        else None
    )


@_rules.on(r"(.+) that left <whose> graveyard")
def _left_graveyard(things: str, who: Who) -> Amount | None:
    cards = ThisTurn("cards_left_graveyard", who)
    if things in ("card", "cards"):
        return cards
    return _some_of(cards, f"{things} left a graveyard") if read_filter(things) else None


@_rules.on(
    r"(.+) that entered(?: the battlefield)?",
    r"(.+) that entered(?: the battlefield)? under <whose> control",
)
def _entered(things: str, who: Who = Who.ANYONE) -> Amount | None:
    """Those that the position shows, or a stated count that includes those that left again."""
    objects = read_described(things)
    if objects is None or objects.zones != (terms.Zone.BATTLEFIELD,):
        return None
    whose: Filter = terms.ANYTHING if who is Who.ANYONE else terms.ControlledBy(who)
    new = terms.all_of(Is("entered_this_turn"), whose)
    shown = terms.Count(terms.narrowed(objects, new))
    words = re.sub(r"^(?:an)?other ", "", things)
    kind = words.removesuffix("s").replace(" ", "_")
    if kind in _ENTERED:
        stated: Amount = ThisTurn(f"{kind}s_entered", who)
        if words != things:
            itself = terms.Count(Objects(terms.all_of(terms.THIS, _ENTERED[kind], new)))
            stated = terms.Sum((stated, terms.Scaled(itself, -1)))
        return terms.Extreme("greatest", (shown, stated))
    unseen: list[Amount] = []
    for kind in sorted(_counted_as(objects.filter)):
        seen = terms.Count(Objects(terms.all_of(_ENTERED[kind], new)))
        rest = terms.Sum((ThisTurn(f"{kind}s_entered", who), terms.Scaled(seen, -1)))
        unseen.append(_some_of(terms.Extreme("greatest", (rest, 0)), f"{things} entered"))
    return terms.Sum((shown, *unseen))


def _counted_as(kind: Filter) -> set[str]:
    """The stated counts that between them include all such permanents."""
    if isinstance(kind, terms.AnyOf):
        return {key for part in kind.parts for key in _counted_as(part)}
    if isinstance(kind, terms.AllOf):
        narrow = (keys for keys in map(_counted_as, kind.parts) if "permanent" not in keys)
        return next(narrow, {"permanent"})
    if not isinstance(kind, terms.HasType) or kind.word in SUPERTYPES:
        return {"permanent"}
    for key in ("land", "creature", "artifact"):
        if kind.word == key or kind.word in SUBTYPES_OF[key]:
            return {key}
    return {"nonland_permanent"}
