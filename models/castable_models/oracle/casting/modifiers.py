"""Cost increases, reductions and minimums (CR 601.2f), a card's own and those on other plays."""

import re

from msgspec.structs import replace

from castable_models.mana import COLOR_WORDS, COLORS, ManaCost
from castable_models.oracle.casting.table import RIDERS, SENTENCES, Abilities, Rider, changing, when
from castable_models.oracle.phrases import read_condition, read_objects
from castable_models.oracle.plays import read_plays
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.abilities import OWN, Ability, Plays
from castable_models.vocabulary.casting import (
    AdditionalCost,
    AsThoughFlash,
    CostModifier,
    KeywordCostChange,
)
from castable_models.vocabulary.costs import Costs, PayLife, Use
from castable_models.vocabulary.terms import (
    SUBJECT,
    THIS,
    YOURS,
    AmongPlayers,
    Amount,
    Compare,
    Condition,
    ControlledBy,
    Count,
    During,
    Extreme,
    Filter,
    HasColor,
    HasType,
    IfElse,
    InZone,
    Not,
    Objects,
    OfPlayers,
    Scaled,
    Shares,
    SpellsCast,
    Sum,
    Symbols,
    TargetCount,
    Targets,
    ThisIs,
    ThisTurn,
    UnstatedNumber,
    WasChosen,
    Who,
    Zone,
    all_of,
    both,
    narrowed,
    walk,
)
from castable_models.vocabulary.type_words import CARD_TYPES

Modifiers = tuple[CostModifier, ...]

_TO_PLAY = r"(?: to (?:cast|activate))?"
_THE_SPELL = Objects(SUBJECT, (Zone.STACK,))
_ACTIVATIONS = Sum(tuple(ThisTurn(f"{k}_activated") for k in ("abilities", "equip", "loyalty")))
_NO_SUCH_ABILITY_YET = Compare(
    Extreme("least", (_ACTIVATIONS, UnstatedNumber("what earlier abilities targeted"))), "==", 0
)
_EXTRA_TARGETS = Extreme("greatest", (Sum((TargetCount(), -1)), 0))


def _changes(it: str) -> Rules[Modifiers]:
    """What follows "costs". `it` names the slots in which "it" means the right object."""
    rules: Rules[Modifiers] = Rules()
    way = rf"<mana> (less|more){_TO_PLAY}"
    rules.on(way)(_change)
    rules.on(rf"{way} for each <per_play>", rf"{way} for each <each_{it}>")(_change)
    rules.on(rf"{way}, where x is <amount_{it}>")(_change_by_x)

    @rules.on(rf"{way} (?:if|as long as) <condition_{it}>", rf"{way} (?=during)<during>")
    def _conditional(mana: ManaCost, way: str, condition: Condition) -> Modifiers | None:
        found = _change(mana, way)
        return (replace(found[0], condition=condition),) if found else None

    @rules.on(rf"{way} (?:unless|except if) <condition_{it}>")
    def _unless(mana: ManaCost, way: str, condition: Condition) -> Modifiers | None:
        return _conditional(mana, way, Not(condition))

    @rules.on(r"(.+?)(?: and|\. (?:it|~) also costs) (\{.+)")
    def _two(first: str, second: str) -> Modifiers | None:
        one, other = rules.read(first), rules.read(second)
        return one + other if one and other else None

    return rules


def _change(mana: ManaCost, way: str, times: Amount = 1) -> Modifiers | None:
    if mana.xs:
        return None
    return (CostModifier("less" if way == "less" else "more", mana, times, zones=OWN),)


def _change_by_x(mana: ManaCost, way: str, x: Amount) -> Modifiers | None:
    """CR 107.1b: a negative X counts as zero."""
    times = x if isinstance(x, Count) else Extreme("greatest", (x, 0))
    return _change(ManaCost(1), way, times) if mana == ManaCost(xs=1) else None


def _per_play(words: str) -> Amount | None:
    """What follows "for each" when it counts something about the play itself."""
    if words == "target":
        return TargetCount()
    if words == "target beyond the first":
        return _EXTRA_TARGETS
    if aimed := re.fullmatch(r"color of the (.+) it targets", words):
        objects = read_objects(aimed[1])
        return (
            Sum(tuple(TargetCount(all_of(_placed(objects), HasColor(color))) for color in COLORS))
            if objects
            else None
        )
    if aimed := re.fullmatch(r"(.+) it targets", words):
        objects = read_objects(aimed[1])
        return TargetCount(_placed(objects)) if objects else None
    if words == "other spell that player has cast this turn":
        return _of_the_caster(SpellsCast(who=Who.THAT))
    if held := re.fullmatch(r"(.+) its controller controls", words):
        objects = read_objects(held[1])
        return _of_the_caster(Count(narrowed(objects, ControlledBy(Who.THAT)))) if objects else None
    if shared := re.fullmatch(r"card type they share with (.+)", words):
        objects = read_objects(shared[1])
        return (
            Sum(tuple(_shared(HasType(word), objects) for word in sorted(CARD_TYPES)))
            if objects
            else None
        )
    if words == "of the chosen colors it is":
        return Sum(
            tuple(
                IfElse(WasChosen(word), Count(narrowed(_THE_SPELL, HasColor(color))))
                for word, color in COLOR_WORDS.items()
            )
        )
    if words == "card with the same name as that spell in your graveyard":
        return Count(Objects(all_of(Shares("name", _THE_SPELL), YOURS), (Zone.GRAVEYARD,)))
    return None


def _shared(quality: Filter, objects: Objects) -> Amount:
    """One if the spell and any of the objects both have the quality."""
    return Extreme(
        "least", (Count(narrowed(_THE_SPELL, quality)), Count(narrowed(objects, quality)))
    )


def cast_by(who: Who) -> Condition:
    return Compare(Count(narrowed(_THE_SPELL, ControlledBy(who))), ">=", 1)


def _of_the_caster(amount: Amount) -> Amount:
    """The amount, with Who.THAT as the player who casts the spell."""
    return AmongPlayers("greatest", Who.ANYONE, IfElse(cast_by(Who.THAT), amount))


def _placed(objects: Objects) -> Filter:
    return all_of(objects.filter, InZone(objects.zones))


slot("per_play", _per_play)
_OWN_CHANGES, _OTHERS_CHANGES = _changes("this"), _changes("subject")


def read_ability_modifier(sentence: str) -> Modifiers | None:
    """ "This ability costs {1} less to activate for each..."."""
    lead = re.fullmatch(r"(?:(?:if (.+)|(during .+)), )?this ability costs (.+)", sentence)
    found = _OWN_CHANGES.read(lead[3]) if lead else None
    if not lead or not found or not (lead[1] or lead[2]):
        return found
    gate = _LEADS.read(lead[1] or lead[2])
    return tuple(replace(m, condition=both(gate, m.condition)) for m in found) if gate else None


_LEADS: Rules[Condition] = Rules()
_LEADS.on("<condition_this>", "<during>")(lambda condition: condition)


# It comes first, so that a leading condition governs every clause after it.
@SENTENCES.on(r"(?:if|as long as) <condition_this>, (.+)", r"(?=during)<during>, (.+)")
def _gated(condition: Condition, rest: str) -> Abilities | None:
    tests = (term.filter for term in walk(condition) if isinstance(term, ThisIs))
    if any(isinstance(term, InZone) for term in walk(tuple(tests))):
        return None  # It says where the ability works (CR 113.6b).
    return when(condition, SENTENCES.read(rest))


@SENTENCES.on(r"buyback costs cost \{(\d\d?)\} less")
def _cheaper_buyback(less: str) -> Abilities:
    return (KeywordCostChange("buyback", int(less)),)


@SENTENCES.on(
    r"planeswalkers' loyalty abilities you activate cost an additional \[\+(\d)\] to activate"
)
def _more_loyalty(more: str) -> Abilities:
    return (KeywordCostChange("loyalty", int(more)),)


@SENTENCES.on(r"~ costs (.+)")
def _own(change: str) -> Abilities | None:
    return _OWN_CHANGES.read(change)


@SENTENCES.on(r"~ costs <number> life more to cast for each <per_play>")
def _own_life(life: int, times: Amount) -> Abilities:
    return (AdditionalCost((PayLife(Scaled(times, life)),), zones=OWN),)


@SENTENCES.on(
    r"if your life total is less than your starting life total, "
    r"~ costs \{x\} less to cast, where x is the difference"
)
def _life_missing() -> Abilities | None:
    missing = Sum((OfPlayers("starting_life"), Scaled(OfPlayers("life"), -1)))
    return _change(ManaCost(1), "less", Extreme("greatest", (missing, 0)))


def scoped(words: str) -> tuple[Plays, Condition | None] | None:
    """A kind of play, and what the phrase says of its targets and of whose turn it is."""
    condition: Condition | None = None
    if first := re.fullmatch(r"the first (activated ability .+ that targets .+)", words):
        rest = scoped(first[1])
        return rest and (rest[0], both(rest[1], _NO_SUCH_ABILITY_YET))
    if " during your turn" in words or " during each of your turns" in words:
        words = re.sub(r" during (?:your turn|each of your turns)", "", words)
        words += " each turn" if words.startswith("the first") else ""
        condition = During(Who.YOU)
    if aimed := re.fullmatch(r"(.+?) that targets? (.+)", words):
        targets = read_condition(f"it targets {re.sub('^one or more ', 'a ', aimed[2])}")
        if words.startswith("the "):
            return None  # The position does not say what earlier plays targeted.
        # Where a player may be the target, the phrase stays whole and its filter tests that.
        if targets is not None:
            words, condition = aimed[1], both(condition, targets)
    plays = read_plays(words)
    return (plays, condition) if plays else None


def _on(words: str, abilities: tuple[Ability, ...] | None) -> Abilities | None:
    scope = scoped(words) if abilities else None
    if not scope or not abilities:
        return None
    return tuple(
        replace(a, plays=scope[0], condition=both(scope[1], a.condition), zones=(Zone.BATTLEFIELD,))
        for a in abilities
    )


@SENTENCES.on(r"(.+?) costs? (\{.+?)( unless they're mana abilities)?(?: and can't be countered)?")
def _others(words: str, change: str, not_mana: str | None) -> Abilities | None:
    found = _on(words, _OTHERS_CHANGES.read(change))
    if not found or not not_mana:
        return found
    return tuple(
        replace(m, plays=replace(m.plays, mana_abilities="not"))
        for m in found
        if isinstance(m, CostModifier) and m.plays
    )


@SENTENCES.on(r"(.+?) costs? (\{\S+ less to cast) and can be cast as though (?:it|they) had flash")
def _cheaper_with_flash(words: str, change: str) -> Abilities | None:
    found = _OTHERS_CHANGES.read(change)
    return _on(words, (*found, AsThoughFlash())) if found else None


@SENTENCES.on(r"(.+ cost \S+ more to cast) and (.+ cost \S+ more to activate.*)")
def _two_taxes(first: str, second: str) -> Abilities | None:
    one, other = SENTENCES.read(first), SENTENCES.read(second)
    return one + other if one and other else None


@SENTENCES.on(r"(foretelling .+ less) and can be done on any player's turn")
def _foretell_at_any_time(cheaper: str) -> Abilities | None:
    found = SENTENCES.read(cheaper)
    return found and (*found, AsThoughFlash(Plays(("special",), Who.YOU, keywords=("foretell",))))


@SENTENCES.on(r"as long as ~ is on the stack, spells that target it cost <mana> more to cast")
def _while_on_the_stack(mana: ManaCost) -> Abilities:
    zones = (Zone.STACK, Zone.OUTSIDE)  # The stack alone would mean OWN.
    return (CostModifier("more", mana, plays=Plays(), condition=Targets(THIS), zones=zones),)


@SENTENCES.on(r"the first card you foretell each turn costs \{0\} to foretell")
def _free_foretell() -> Abilities:
    """Foretelling costs {2} (CR 116.2h)."""
    first = Plays(("special",), Who.YOU, keywords=("foretell",), nth=(1, 1))
    return (CostModifier("less", ManaCost(2), plays=first),)


@SENTENCES.on(r"each spell costs <mana> more to cast except during its controller's turn")
def _off_turn_tax(mana: ManaCost) -> Abilities:
    return (CostModifier("more", mana, plays=Plays(), condition=Not(cast_by(Who.ACTIVE))),)


@SENTENCES.on(
    r"each spell that would cost less than <number> mana to cast costs <number> mana to cast"
)
def _minimum(below: int, least: int) -> Abilities | None:
    return (CostModifier("minimum", ManaCost(least), plays=Plays()),) if below == least else None


@SENTENCES.on(r"(.+) costs? an additional <number> life to (?:cast|activate)")
def _life_tax(words: str, life: int) -> Abilities | None:
    return _on(words, (AdditionalCost((PayLife(life),)),))


@SENTENCES.on(r'(.+) costs? an additional "<cost>" to (?:cast|activate)')
def _other_tax(words: str, cost: Costs) -> Abilities | None:
    return _on(words, (AdditionalCost(cost),))


@SENTENCES.on(
    r'<plays> cost an additional "<cost>" to cast for each <color> mana symbol in their mana costs'
)
def _tax_by_symbol(plays: Plays, cost: Costs, color: str) -> Abilities | None:
    match cost:
        case (Use(count=1) as use,):
            return (AdditionalCost((replace(use, count=Symbols(color, _THE_SPELL)),), plays),)
    return None


@SENTENCES.on(r"as long as ~ is in the command zone or on the battlefield, (.+)")
def _eminence(rest: str) -> Abilities | None:
    """CR 113.6b."""
    found = SENTENCES.read(rest)
    return (
        tuple(replace(a, zones=(Zone.BATTLEFIELD, Zone.COMMAND)) for a in found) if found else None
    )


@RIDERS.on(r"this effect reduces only the amount of \w+ mana you pay")
def _colored_only() -> Rider:
    return changing(CostModifier, colored_only=True)


@RIDERS.on(
    r"this effect can't reduce the mana in that (?:ability's activation )?cost "
    r"to less than <number> mana"
)
def _floor(least: int) -> Rider:
    return changing(CostModifier, floor=least)


@RIDERS.on(r"this effect can't reduce the amount of mana ~ costs by more than \{(\d\d?)\}")
def _cap(most: str) -> Rider:
    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (CostModifier() as modifier,) if modifier.mana == ManaCost(1):
                return (replace(modifier, times=Extreme("least", (modifier.times, int(most)))),)
        return None

    return rider
