"""What is said of one object: "is tapped", "has flying", "targets a creature you control"."""

import re

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.lexicon import ENCHANTED, EQUIPPED
from castable_models.oracle.phrases.nouns import read_filter, read_some
from castable_models.oracle.phrases.qualifiers import Bound, read_had, read_qualifying_filter
from castable_models.oracle.phrases.words import ASPECT, ASPECTS, phrase, read_who
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Filter, Is, Non, Objects, Unstated, Who, Zone

_VERBS = {"are": "is", "were": "was", "have": "has", "target": "targets", "share": "shares"}
_NEGATIVE = lazy(r"(is|are|was|were|has|have)(?:n't| not) |(?:does|do|did)(?:n't| not) ")
_PLACES = (
    *("in ", "on ", "attached ", "attacking ", "controlled ", "named ", "not ", "of ", "exiled "),
)
_EACH_WITH_ARTICLE = lazy(r"(?:,? or|,) an? ")
_PAST = {"attack": "attacked", "block": "blocked", "enter": "entered", "deal": "dealt"}
_OTHER_SPELLS = terms.Count(Objects(terms.all_of(Is("spell"), Non(terms.THIS)), (Zone.STACK,)))
_SPELLS_SO_FAR = terms.Extreme("greatest", (terms.SpellsCast(who=Who.ANYONE), _OTHER_SPELLS))
_FIXED: dict[str, Filter] = {
    "is face down": Is("face_down"),
    "is face up": Non(Is("face_down")),
    "is a token": Is("token"),
    "is attacking alone": terms.all_of(Is("attacking"), Is("alone")),
    "is all colors": terms.StatIs("colors", "==", 5),
    "is the chosen color": terms.HasChosen("color"),
    "is the chosen type": terms.HasChosen("type"),
    "is your commander": terms.all_of(Is("commander"), terms.OwnedBy(Who.YOU)),
    "is your ring-bearer": terms.all_of(terms.HasCounters("ring-bearer"), terms.YOURS),
    "is paired with another creature": Unstated("whether it is paired"),
    "is paired with a creature with soulbond": Unstated("whether it is paired"),
    "was cast": terms.all_of(Non(Is("token")), Unstated("whether it was cast")),
    "was cast this turn": terms.all_of(
        Is("entered_this_turn"), Non(Is("token")), Unstated("whether it was cast")
    ),
    "dealt damage yet": Unstated("whether it has dealt damage"),
    "devoured a creature": Unstated("whether it devoured a creature"),
    "shares a color with the spell most recently cast this turn": Is("like_last_spell"),
    "fought this turn": Unstated("whether it fought this turn", "action"),
    "attacked you this turn": terms.all_of(
        Is("attacked"), Non(terms.YOURS), Unstated("what it attacked")
    ),
    "was kicked": terms.CastWith("kicker"),
    "attacked a battle this turn": terms.all_of(Is("attacked"), Unstated("what it attacked")),
    "entered since your last turn ended": terms.any_of(
        Is("entered_this_turn"), Unstated("whether it entered since your last turn ended")
    ),
    "is one or more of the colors chosen as you drafted cards named ~": terms.HasChosen("color"),
    "is the second spell cast this turn": terms.all_of(
        terms.Meets(terms.Compare(_SPELLS_SO_FAR, ">=", 2)),
        Unstated("whether it is the second spell cast this turn"),
    ),
    "was bargained": terms.CastWith("bargain"),
    "attacked this turn": Is("attacked"),
    "attacked this combat": Is("attacking"),
    "blocked this turn": terms.any_of(Is("blocking"), Unstated("whether it blocked", "blockers")),
    "was blocked this turn": terms.any_of(
        Is("blocked"), Unstated("whether it was blocked", "blockers")
    ),
    "was milled this turn": terms.all_of(
        Is("entered_this_turn"), Unstated("whether it was milled")
    ),
    "was discarded this turn": Is("discarded_this_turn"),
    "was put there this turn": terms.any_of(Is("entered_this_turn"), Is("discarded_this_turn")),
    "was put there from anywhere this turn": terms.any_of(
        Is("entered_this_turn"), Is("discarded_this_turn")
    ),
}

_rules: Rules[Filter] = Rules()


@phrase
def read_predicate(text: str) -> Filter | None:
    if negative := _NEGATIVE.match(text):
        verb, space, rest = text[negative.end() :].partition(" ")
        stated = f"{negative[1]} {verb}" if negative[1] else _PAST.get(verb, verb)
        said = read_predicate(stated + space + rest)
        return Non(said) if said else None
    verb, _, rest = text.partition(" ")
    verb = _VERBS.get(verb, verb)
    if verb == "has" and rest.split(" ")[0] in ("been", *_PAST.values()):
        return read_predicate(rest.replace("been ", "was ", 1))
    text = f"{verb} {rest}"
    found = _FIXED.get(text) or (read_had(rest) if verb == "has" else None) or _rules.read(text)
    return found or (_is(rest) if verb == "is" else None) or _joined(text)


def _is(text: str) -> Filter | None:
    if text in ("enchanted", "equipped"):
        return ENCHANTED if text == "enchanted" else EQUIPPED
    if text.startswith(_PLACES) and (qualities := read_qualifying_filter(text)):
        return qualities
    # With an article each, "an instant card or a card that has an Adventure" are whole phrases.
    kinds = [read_filter(kind) for kind in _EACH_WITH_ARTICLE.split(re.sub(r"^an? ", "", text))]
    if " and " in text or None in kinds:
        return None
    return terms.any_of(*(kind for kind in kinds if kind))


def _joined(text: str) -> Filter | None:
    """ "Attacked or blocked this turn", "is tapped and has flying"."""
    for joint in re.finditer(r" (and|or) ", text):
        first, second = text[: joint.start()], text[joint.end() :]
        if " " not in first and second.endswith(" this turn"):
            first += " this turn"
        left = read_predicate(first)
        if left and (right := read_predicate(second) or _elliptical(first, second)):
            return (terms.all_of if joint[1] == "and" else terms.any_of)(left, right)
    return None


def _elliptical(first: str, second: str) -> Filter | None:
    return read_predicate(f"is {second}") if first.startswith("is ") else None


@_rules.on(r"entered(?: the battlefield)?( under your control)? this turn")
def _entered(yours: str | None) -> Filter:
    return terms.all_of(Is("entered_this_turn"), terms.YOURS if yours else terms.ANYTHING)


@_rules.on(r"is <many> colors?")
def _color_count(bound: Bound) -> Filter:
    return terms.StatIs("colors", *bound)


@_rules.on(r"is level <bound>")
def _level(bound: Bound) -> Filter:
    return terms.StatIs("level", *bound)


@_rules.on(r"is (?:enchanted|equipped) (?:by|with) <many> <described>")
def _bears(bound: Bound, attachments: Objects) -> Filter | None:
    comparison, least = bound
    if not isinstance(least, int) or comparison not in (">=", "=="):
        return None
    enough, more = (terms.Bears(attachments.filter, count) for count in (least, least + 1))
    return enough if comparison == ">=" else terms.all_of(enough, Non(more))


@_rules.on(rf"shares (?:an?|one or more|at least one) {ASPECT} with <some>")
def _shares(aspect: str, objects: Objects) -> Filter:
    return terms.Shares(ASPECTS[aspect], objects)


@_rules.on(r"could produce \{([wubrgc])\}")
def _could_produce(symbol: str) -> Filter:
    return terms.CouldProduce(symbol.upper())


@_rules.on(r"is (.+), and/or (have .+)")
def _is_or_has(kinds: str, had: str) -> Filter | None:
    parts = [*map(read_filter, kinds.split(", ")), read_predicate(had)]
    return None if None in parts else terms.any_of(*(part for part in parts if part))


@_rules.on(r"was cast (from .+)")
def _was_cast(where: str) -> Filter | None:
    return read_qualifying_filter(f"cast {where}")


@_rules.on(r"targets (only )?(.+)")
def _targets(only: str | None, text: str) -> Filter | None:
    if who := read_who(text):
        return terms.Aims(None, who, bool(only))
    single = only and text.startswith("a single ")
    text = text.replace("a single ", "a ", 1) if single else text
    player, _, rest = text.partition(" or ")
    who = read_who(player)
    if who is None and text.endswith(" or player"):
        who, rest = Who.ANYONE, text.removesuffix(" or player")
    objects = read_some(rest if who else text)
    if objects is None:
        return None
    aims = terms.Aims(terms.all_of(terms.InZone(objects.zones), objects.filter), who, bool(only))
    return terms.all_of(aims, terms.StatIs("targets", "==", 1)) if single else aims


@_rules.on(r"(was dealt damage this turn)")
def _was_damaged(text: str) -> Filter:
    """Marked damage shows it (CR 120.6, 514.2). Other damage leaves no mark, or loses it."""
    return terms.any_of(Is("damaged"), Unstated(f"whether it {text}", "action"))


@_rules.on(
    r"((?:was dealt|dealt) (?:noncombat |excess )?damage"
    r"(?: to you| by ~| by enchanted creature)? this turn)",
    r"((?:crewed|saddled|convoked) (?:~|it) this turn|was activated this turn)",
)
def _past_action(text: str) -> Filter:
    return Unstated(f"whether it {text}", "action")


@_rules.on(r"(dealt combat damage(?: to (?:you|a player|an opponent))? this turn)")
def _past_combat(text: str) -> Filter:
    return Unstated(f"whether it {text}", "blockers")


@_rules.on(r"(blocked or was blocked by|blocked|was blocked by) <some> this turn")
def _past_block(how: str, other: Objects) -> Filter:
    return Unstated(f"whether it {how} such a creature this turn", "blockers")


@_rules.on(r"was dealt damage this turn by a source you controlled")
def _damaged_by_yours() -> Filter:
    return Unstated("whether a source of yours dealt damage to it this turn", "action")


@_rules.on(r"is blocking or blocked by (an? .+)")
def _in_combat_with_some(text: str) -> Filter | None:
    fighting = terms.any_of(Is("blocking"), Is("blocked"))
    against = Unstated(f"whether it is blocking or blocked by {text}")
    return terms.all_of(fighting, against) if read_some(text) else None


@_rules.on(r"was put (?:there|into your graveyard) from (the battlefield|your library) this turn")
def _put_there(origin: str) -> Filter:
    return terms.all_of(Is("entered_this_turn"), Unstated(f"whether it came from {origin}"))


@_rules.on(
    r"is (blocking|blocked by|blocking or (?:being )?blocked by) "
    r"(~|it|enchanted creature|equipped creature)"
)
def _in_combat_with(how: str, other: str) -> Filter:
    of = "this" if other in ("~", "it") else "host"
    ways = [Is(f"blocking_{of}")] * ("blocking" in how) + [Is(f"blocked_by_{of}")] * ("by" in how)
    return terms.any_of(*ways)


@_rules.on(r"is the target of an ability from <some>")
def _targeted_by(source: Objects) -> Filter:
    """An ability on the stack stands here for its source."""
    abilities = Objects(terms.all_of(Is("ability"), source.filter), (Zone.STACK,))
    aimed = terms.narrowed(abilities, terms.Aims(terms.SUBJECT))
    return terms.Meets(terms.Compare(terms.Count(aimed), ">=", 1))
