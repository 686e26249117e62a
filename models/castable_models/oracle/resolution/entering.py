"""How permanents enter, and what happens in place of exploring (CR 614.1, 614.12)."""

import re

from msgspec.structs import replace

from castable_models.oracle.phrases import read_described
from castable_models.oracle.resolution.picks import is_placed
from castable_models.oracle.resolution.sentences import read_instructions, read_sentence
from castable_models.oracle.resolution.verbs.copying import read_exceptions
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import (
    THAT,
    Act,
    Devour,
    EnterAsCopy,
    Enters,
    If,
    Instructions,
    May,
    OneWay,
    Put,
    Replacement,
    Seats,
    Some,
)
from castable_models.vocabulary.terms import (
    Amount,
    Chose,
    Condition,
    InZone,
    Objects,
    Scaled,
    TimesPaid,
    Who,
    walk,
)
from castable_models.vocabulary.type_words import CARD_TYPES, COMMAND_TYPES

OWN_ENTERING: Rules[Instructions] = Rules()
REPLACEMENTS: Rules[Replacement] = Rules()

TAPPED = (Enters("tapped"),)
_EMBALMED = "if ~ was embalmed, "
_IT = r"(?:~|it|he|she)"
_PLAIN = r"(?:white|blue|black|red|green|plains|island|swamp|mountain|forest)"
_OTHERS = r"(?:each )?<objects> enters? with"
_ON_THEM = r"(\S+) counters? on (?:it|them)"
_WITH = r"(?:additional )?(\S+) counters? on (?:it|him|her)"


@OWN_ENTERING.on(rf"{_IT} enters (tapped|prepared)")
def _plainly(how: str) -> Instructions:
    return TAPPED if how == "tapped" else (Enters("prepared"),)


@OWN_ENTERING.on(r"you may have ~ enter with an additional (\S+) counter on it")
def _may_have_a_counter(kind: str) -> Instructions:
    return (May((Enters("with counters", kind),)),)


@OWN_ENTERING.on(r"as ~ enters, devour (\d+)")
def _devour(each: str) -> Instructions:
    return (Devour(int(each)),)


@OWN_ENTERING.on(r"~ enters unpaired")
def _unpaired() -> Instructions:
    return (Enters("choosing", "none"),)


@OWN_ENTERING.on(r"~ enters with your choice of an? (\S+) counter or (haste)")
def _counter_or_keyword(kind: str, keyword: str) -> Instructions:
    counter = f"{kind} counter", (Enters("with counters", kind),)
    return (OneWay((counter, (keyword, (Enters("gaining", keyword.capitalize()),)))),)


@OWN_ENTERING.on(rf"{_IT} enters (tapped )?(?:and )?with <count> {_WITH}")
def _with_counters(tapped: str | None, count: Amount, kind: str) -> Instructions:
    return (*(TAPPED if tapped else ()), Enters("with counters", kind, count))


@OWN_ENTERING.on(rf"~ enters with <count> {_WITH} for each <each_this>")
def _for_each(count: Amount, kind: str, times: Amount) -> Instructions:
    return (Enters("with counters", kind, Scaled(times, count)),)


@OWN_ENTERING.on(
    rf"~ enters with a number of {_WITH} equal to <amount_this>",
    rf"~ enters with x {_WITH}, where x is <amount_this>",
)
def _so_many(kind: str, count: Amount) -> Instructions:
    return (Enters("with counters", kind, count),)


@OWN_ENTERING.on(rf"(~ enters with .+)\. {_IT} escapes with .+ instead")
def _unless_escaped(plain: str) -> Instructions | None:
    """The counters that it escapes with come with the way of casting it."""
    do = OWN_ENTERING.read(plain)
    return do and (If(Chose("escape"), (), do),)


@OWN_ENTERING.on(r"~ escapes with your choice of an? (\S+) counter or an? (\S+) counter on it")
def _escapes_with_either(*kinds: str) -> Instructions:
    ways = tuple((f"{kind} counter", (Enters("with counters", kind),)) for kind in kinds)
    return (If(Chose("escape"), (OneWay(ways),)),)


@OWN_ENTERING.on(r"(~ enters .+?) (unless|if) <test>")
def _on_a_condition(plain: str, link: str, test: Condition) -> Instructions | None:
    do = OWN_ENTERING.read(plain)
    return do and (If(test, do) if link == "if" else If(test, (), do),)


@OWN_ENTERING.on(rf"if <test>, ({_IT} enters .+)")
def _if_first(test: Condition, plain: str) -> Instructions | None:
    return _on_a_condition(plain, "if", test)


@OWN_ENTERING.on(rf"as ~ enters, you may ([^.]+)\. if you don't, {_IT} enters tapped")
def _or_tapped(price: str) -> Instructions | None:
    do = read_sentence(price)
    return do and (May(do, TAPPED),)


@OWN_ENTERING.on(
    r"as ~ enters, you may ([^.]+)\. ~ enters tapped unless you revealed [^.]+? this way or <test>"
)
def _or_tapped_unless(price: str, test: Condition) -> Instructions | None:
    do = _or_tapped(price)
    return do and (If(test, (), do),)


@OWN_ENTERING.on(
    r"if ~ would enter, (you may )?([^.]+) instead\. if you do, put ~ onto the battlefield"
    r"\. if you don't, put it into its owner's graveyard"
)
def _or_not_at_all(may: str | None, price: str) -> Instructions | None:
    do = read_sentence(price)
    return do and (May(do, (Enters("not at all"),)),)


@OWN_ENTERING.on(r"as (?:~|it) enters, choose an? ((?:color(?: other than \w+)?|[a-z ]+ type))")
def _choosing(kind: str) -> Instructions | None:
    known = kind.startswith("color") or kind in ("creature type", "basic land type")
    return (Enters("choosing", kind),) if known else None


@OWN_ENTERING.on(r"as ~ enters, choose an? ((?:nonland )?card name|opponent|player)")
def _choosing_name_or_player(kind: str) -> Instructions:
    return (Enters("choosing", kind),)


@OWN_ENTERING.on(r"as ~ enters, look at an opponent's hand, then choose any card name")
def _looking_and_naming() -> Instructions:
    return Act("see_hand", Seats(Who.OPPONENT)), Enters("choosing", "card name")


@OWN_ENTERING.on(rf"as ~ enters, choose ((?:\w+, )+or \w+|odd or even|{_PLAIN} or {_PLAIN})")
def _choosing_a_word(words: str) -> Instructions:
    return (Enters("choosing", " or ".join(re.split(r", or |, | or ", words))),)


@OWN_ENTERING.on(r"as ~ enters, choose a card type(?: other than (\w+)(?: or (\w+))?)?")
def _choosing_a_card_type(*others: str | None) -> Instructions:
    return (Enters("choosing", " or ".join(sorted(CARD_TYPES.difference(COMMAND_TYPES, others)))),)


@OWN_ENTERING.on(r"~ enters with less loyalty for compleated")
def _compleated() -> Instructions:
    """CR 702.150a. `cast_with` has the word once for each symbol that was paid for with life."""
    return (Enters("with fewer counters", "loyalty", Scaled(TimesPaid("compleated"), 2)),)


@OWN_ENTERING.on(r"as ~ enters, choose two colors")
def _choosing_two_colors() -> Instructions:
    return (Enters("choosing", "color"),) * 2


@OWN_ENTERING.on(r"if it's neither day nor night, it becomes day as ~ enters")
def _bringing_day() -> Instructions:
    return (Enters("bringing day"),)


@OWN_ENTERING.on(r"~ enters tapped and doesn't untap during your untap step")
def _tapped_for_good() -> Instructions:
    """Its staying so is among the rules of the turn."""
    return TAPPED


@OWN_ENTERING.on(r"~ enters with your choice of an? ([^.]+) counter on it")
def _one_of_these_counters(listed: str) -> Instructions | None:
    kinds = re.split(r"(?: counter)?(?:,? or|,) (?:an? )?", listed)
    ways = tuple((f"{kind} counter", (Enters("with counters", kind),)) for kind in kinds)
    return (OneWay(ways),) if len(kinds) > 1 else None


@OWN_ENTERING.on(rf"({_IT} enters with) ([^,.]+ counters?)(?:,? and|,) ([^.]+ on it)")
def _several_kinds(opening: str, first: str, rest: str) -> Instructions | None:
    return _both(f"{opening} {first} on it", f"{opening} {rest}")


@OWN_ENTERING.on(r"as ~ enters, ((?:discard|mill|sacrifice all|you lose) [^.]+)")
def _doing(words: str) -> Instructions | None:
    return None if re.search(r"\bit\b|any number", words) else read_sentence(words)


@OWN_ENTERING.on(r"you may have ~ enter tapped\. if you do, ([^.]+)")
def _tapped_for_something(words: str) -> Instructions | None:
    do = read_sentence(words)
    return do and (May((*TAPPED, *do)),)


@OWN_ENTERING.on(r"(as ~ enters, choose [^.]+)\. then (you may .+)")
def _choosing_then(first: str, second: str) -> Instructions | None:
    return _both(first, f"as ~ enters, {second}")


@OWN_ENTERING.on(r"(~ enters [^.]+)\. (as .+)")
def _both(first: str, second: str) -> Instructions | None:
    one, other = OWN_ENTERING.read(first), OWN_ENTERING.read(second)
    return one and other and one + other


@OWN_ENTERING.on(
    r"(?:you may have ~ enter|as ~ enters, you may have it become) (tapped )?(?:as )?a copy of "
    r"(?:an?y? |(another ))(.+?)( until end of turn)?(?:, except ((?:[^.\"]|\"[^\"]*\")+))?"
    r"(\. when you do, exile that card)?"
)
def _as_a_copy(
    tapped: str | None,
    _: str | None,
    noun: str,
    briefly: str | None,
    words: str | None,
    exile: str | None,
) -> Instructions | None:
    """CR 707.5. What it copies is there already, and so is always another object."""
    words, embalmed = (
        (words.removeprefix(_EMBALMED), words.startswith(_EMBALMED)) if words else (None, False)
    )
    objects, but = read_described(noun.replace(" on the battlefield", "")), read_exceptions(words)
    if objects is None or but is None or but.keeps_ability or not is_placed(Some(objects)):
        return None
    do: Instructions = (EnterAsCopy(Some(objects), but, bool(briefly), embalmed),)
    # The card goes at once, where the rules put a reflexive trigger on the stack.
    do += (Put(THAT, "exile"),) if exile else ()
    return (May(do + (TAPPED if tapped else ())),)


@REPLACEMENTS.on(r"(?:each )?<objects> enters? (tapped|untapped)")
def _others_tapped(objects: Objects, how: str) -> Replacement:
    do = TAPPED if how == "tapped" else (Enters("untapped"),)
    return Replacement("", "enter", objects.filter, do)


@REPLACEMENTS.on(rf"{_OTHERS} (an|two) additional {_ON_THEM}")
def _others_with(objects: Objects, count: str, kind: str) -> Replacement:
    do = (Enters("with counters", kind, 1 if count == "an" else 2),)
    return Replacement("", "enter", objects.filter, do)


@REPLACEMENTS.on(
    rf"{_OTHERS} an additional {_ON_THEM} for each <each>",
    rf"{_OTHERS} a number of additional {_ON_THEM} equal to <amount>",
    rf"{_OTHERS} an additional x {_ON_THEM}, where x is <amount>",
)
def _others_with_so_many(objects: Objects, kind: str, count: Amount) -> Replacement:
    return Replacement("", "enter", objects.filter, (Enters("with counters", kind, count),))


@REPLACEMENTS.on(r"(.+ you) already (control)")
def _already(before: str, after: str) -> Replacement | None:
    """What is entering is not yet on the battlefield (CR 614.12)."""
    return REPLACEMENTS.read(f"{before} {after}")


@REPLACEMENTS.on(r"as long as <test>, (.+)")
def _as_long_as(test: Condition, words: str) -> Replacement | None:
    """An ability that works in another zone is not looked for."""
    each = (
        None if any(isinstance(part, InZone) for part in walk(test)) else REPLACEMENTS.read(words)
    )
    is_read = each is not None and each.of == "enter"
    return replace(each, do=(If(test, each.do),)) if each and is_read else None


@REPLACEMENTS.on(r"if <some> would explore, instead (.+)")
def _exploring(objects: Objects, instead: str) -> Replacement:
    return Replacement("", "explore", objects.filter, read_instructions(instead))
