"""Instructions that copy a permanent, a spell or an ability, and their exceptions (CR 707)."""

import re
from typing import Any

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.mana import COLOR_WORDS, COLORS
from castable_models.oracle import phrases
from castable_models.oracle.clauses import items
from castable_models.oracle.keywords import read_keyword
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.picks import read_count, read_pick
from castable_models.oracle.templates import Rules, slot
from castable_models.oracle.text import unquoted
from castable_models.oracle.wards import read_toll
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.effects import (
    CONTROLLER,
    EXACTLY,
    IT,
    SOURCE,
    THAT,
    BecomeCopy,
    ChangeTargets,
    CopySpell,
    CreateCopy,
    Every,
    Exceptions,
    If,
    Instructions,
    Known,
    May,
    NotModelled,
    Pay,
    Pick,
    Some,
    Storm,
    Targeted,
)
from castable_models.vocabulary.terms import (
    YOURS,
    Amount,
    Compare,
    HasType,
    Is,
    Objects,
    SpellsCast,
    ThisTurn,
    Who,
    Zone,
    all_of,
    any_of,
)
from castable_models.vocabulary.type_words import CARD_TYPES, CREATURE_TYPES, SUBTYPES, SUPERTYPES

COPYING: Rules[Instructions] = Rules()
"""They come with or without "you"."""

_NEW_TARGETS = lazy(
    r"(?:\. you| and you| and) may choose "
    r"(?:a new target|new targets) for (?:the|that) cop(?:y|ies)"
)
_COPY_AS_A_VERB = lazy(r"\bcopy (?=it\b|that |target|~|them\b|up to )")
_COPY = r"(?:you )?copy( and retarget)? "
_IT = r"(?:it|he|she|they|the token)"
_NEXT_EXCEPTION = lazy(rf"(?:,? and|,) (?={_IT}\b|(?:its|his|her) name|has |is |isn't )")
_IS = rf"(?:{_IT}(?:'s|'re| is| are)|is) "
_TYPE_WORDS = SUPERTYPES | CARD_TYPES | SUBTYPES
_PASSED_ON = CopySpell(SOURCE, 1, True, Known("that player"), optional=True)
_EXCEPTIONS: Rules[Exceptions] = Rules()


def with_new_targets(text: str) -> str:
    """The permission to choose new targets becomes part of the instruction to copy (CR 707.10c)."""
    if not _NEW_TARGETS.search(text) or not _COPY_AS_A_VERB.search(text):
        return text
    return _COPY_AS_A_VERB.sub("copy and retarget ", _NEW_TARGETS.sub("", text))


@_EXCEPTIONS.on(r"(?:its|his|her) name is ~")
def _named() -> Exceptions:
    return Exceptions(keeps_name=True)


@_EXCEPTIONS.on(rf"(?:{_IT} )?(?:isn't|aren't) legendary", _IS + "not legendary")
def _not_legendary() -> Exceptions:
    return Exceptions(not_legendary=True)


@_EXCEPTIONS.on(rf"{_IT} has no mana cost")
def _no_mana_cost() -> Exceptions:
    return Exceptions(no_mana_cost=True)


@_EXCEPTIONS.on(
    _IS + r"(?:an? )?(?:(\d{1,3})/(\d{1,3}) ?)?([a-z ]*?)"
    r"( in addition to (?:its|his|her|their) other (?:creature )?types)?"
)
def _is(power: str | None, toughness: str, described: str, also: str | None) -> Exceptions | None:
    words = [word for word in described.split() if word != "and"]
    colors = "".join(c for c in COLORS if c in [COLOR_WORDS.get(word) for word in words])
    types = tuple(word for word in words if word not in COLOR_WORDS)
    but = Exceptions(colors=colors or None, size=(int(power), int(toughness)) if power else None)
    if (also and _TYPE_WORDS.issuperset(types)) or SUPERTYPES.issuperset(types):
        return replace(but, adds=types)
    return replace(but, creature_types=types) if CREATURE_TYPES.issuperset(types) else None


@_EXCEPTIONS.on(rf"(?:{_IT} )?ha(?:s|ve) (.+)")
def _has(listed: str) -> Exceptions | None:
    abilities, lines = items(listed), []
    for item in abilities:
        if re.fullmatch(r'"[^"@]+"', item):
            lines.append(as_written(item.strip('"').replace("~", "this permanent")))
        elif read_keyword(item, Face("")):
            lines.append(as_written(item))
        elif item != "this ability":
            return None
    return Exceptions(lines=tuple(lines), keeps_ability="this ability" in abilities)


@_EXCEPTIONS.on(r"it enters with (\w+) additional (\S+) counters? on it(?: if it's an? (\w+))?")
def _with_counters(number: str, kind: str, such: str | None) -> Exceptions | None:
    count = read_count(number)
    return None if count is None else Exceptions(counters=((kind, count, such or ""),))


@_EXCEPTIONS.on(
    r"their power is half that creature's power, rounded up "
    r"and their toughness is half that creature's toughness, rounded up"
)
def _halved() -> Exceptions:
    return Exceptions(halved=True)


def read_exceptions(text: str | None) -> Exceptions | None:
    """What follows "except", if anything does."""
    if text is None:
        return EXACTLY
    joints = list(_NEXT_EXCEPTION.finditer(unquoted(text)))
    starts, ends = [0, *[j.end() for j in joints]], [*[j.start() for j in joints], len(text)]
    but = EXACTLY
    for start, end in zip(starts, ends, strict=True):
        part = _EXCEPTIONS.read(text[start:end])
        if part is None:
            return None
        for field in Exceptions.__struct_fields__:
            had, more = getattr(but, field), getattr(part, field)
            but = replace(but, **{field: had + more if had and more else had or more or had})
    return but


EXCEPT = r"(?:, except (.+))?"


@COPYING.on(
    r"(?:you |(its controller) )?creates? <count> (tapped )?tokens? "
    r"that(?:'s a copy| are copies) of (.+?)" + EXCEPT
)
def _tokens(
    theirs: str | None, count: Amount, tapped: str | None, model: str, words: str | None
) -> Instructions | None:
    what = read_pick(model)
    if what is None:
        return None
    but, who = read_exceptions(words), Known("its controller") if theirs else CONTROLLER
    if but is None or but.counters or but.keeps_name or but.keeps_ability:
        return None
    return (CreateCopy(what, count, bool(tapped), but, who, "card" in model),)


@COPYING.on(
    r"for each (.+?), create <count> (tapped )?tokens? that(?:'s a copy| are copies) of "
    r"(?:it|that (?:permanent|creature|token))" + EXCEPT
)
def _of_each(
    each: str, count: Amount, tapped: str | None, words: str | None
) -> Instructions | None:
    is_read = isinstance(read_pick(f"each {each}"), Every | Targeted)
    return _tokens(None, count, tapped, f"each {each}", words) if is_read else None


@COPYING.on(r"(?:you )?create a token that's a copy of ~ for each <each_this>")
def _for_each(count: Amount) -> Instructions:
    return (CreateCopy(SOURCE, count),)


@COPYING.on(r"(?:you )?populate")
def _populate() -> Instructions:
    """CR 701.36a."""
    return (CreateCopy(Some(Objects(all_of(HasType("creature"), Is("token"), YOURS)))),)


@COPYING.on(r"(?:have )?<pick> becomes? a copy of <pick>( until end of turn)?" + EXCEPT)
def _become(what: Pick, of: Pick, briefly: str | None, words: str | None) -> Instructions | None:
    but = read_exceptions(words)
    if but is None or but.counters or (what == IT and not isinstance(of, Targeted)):
        return None
    return (BecomeCopy(of, but, bool(briefly), what),)


def _on_the_stack(words: str) -> Pick | None:
    if words in ("that spell or ability", "that ability"):
        return THAT
    what = read_pick(words)
    is_card = re.search(r"\bcards?\b", words)
    return what if isinstance(what, Known | Targeted) and not is_card else None


slot("stacked", _on_the_stack)


@COPYING.on(
    r"copy and retarget it for each other instant and sorcery spell you've cast before it this turn"
)
def _storm_of_spells() -> Instructions:
    return (Storm(SpellsCast(any_of(HasType("instant"), HasType("sorcery"))), IT),)


@COPYING.on(
    r"copy that spell for each other creature you control that the spell could target\. "
    r"each copy targets a different one of those creatures"
)
def _for_each_creature() -> Instructions:
    """CR 707.10d."""
    return (CopySpell(THAT, at_each=all_of(HasType("creature"), YOURS)),)


@COPYING.on(
    r"copy all spells you control, then copy all other activated and triggered abilities you "
    r"control\. you may choose new targets for the copies"
)
def _copy_all() -> Instructions:
    stacked = (Objects(all_of(Is(kind), YOURS), (Zone.STACK,)) for kind in ("spell", "ability"))
    return tuple(CopySpell(Every(each), new_targets=True) for each in stacked)


@COPYING.on(r"gravestorm")
def _gravestorm() -> Instructions:
    """CR 702.69a. A position tells how many have died only if all that left were creatures."""
    died, left = (ThisTurn(key, Who.ANYONE) for key in ("creatures_died", "permanents_left"))
    copies, unknown = (CopySpell(SOURCE, died, True),), (NotModelled("gravestorm"),)
    return (If(Compare(died, "==", left), copies, unknown),)


@COPYING.on(_COPY + r"<stacked>(?: (twice)| (\w+) times| for each (.+))?")
def _copy(
    anew: str | None, what: Pick, twice: str | None, times: str | None, each: str | None
) -> Instructions | None:
    count: Amount | None = 2 if twice else read_count(times or "a")
    if each:
        count = phrases.read_each(each)
    return None if count is None else (CopySpell(what, count, bool(anew)),)


@COPYING.on(
    r"that player or (?:its|that permanent's) controller may (pay \S+)\. "
    r"if the player does, they may copy and retarget ~"
)
def _chain(price: str) -> Instructions | None:
    toll = read_toll(price)
    return (May((Pay(toll, Targeted(0)), _PASSED_ON)),) if toll.costs else None


@COPYING.on(r"(?:that player|they) may copy and retarget ~")
def _passed_on() -> Instructions:
    return (_PASSED_ON,)


@COPYING.on(
    r"(?:you )?change the target of <stacked>", r"you (may) choose new targets for <stacked>"
)
def _change_targets(*words: Any) -> Instructions:
    return (ChangeTargets(words[-1], optional=len(words) > 1),)
