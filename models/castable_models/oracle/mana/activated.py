"""Activated mana abilities (CR 605.1a): a cost, then sentences that each change the ability."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle.activation import read_riders
from castable_models.oracle.costs import read_cost
from castable_models.oracle.mana.production import read_production, with_times
from castable_models.oracle.mana.restrictions import RESTRICTIONS
from castable_models.oracle.patterns import Rewordings
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.costs import (
    Costs,
    FromLibrary,
    PayMana,
    RemoveCounters,
    TapSymbol,
    Use,
    Verb,
)
from castable_models.vocabulary.mana_abilities import (
    AddsIf,
    DoublesPool,
    ManaAbility,
    Palette,
    Production,
)
from castable_models.vocabulary.terms import (
    THIS,
    Compare,
    Condition,
    ControlledBy,
    Count,
    Either,
    Is,
    Not,
    Objects,
    OfPlayers,
    StatOf,
    Sum,
    ThisIs,
    Unstated,
    Who,
    X,
    Zone,
    all_of,
    both,
    walk,
)

Change = Callable[[ManaAbility], tuple[ManaAbility, ...]]
"""What one sentence makes of the ability so far: none if it does not fit, two for an "if"."""

_REWORDINGS = Rewordings(
    (r"any number of (?=.*: .*(?:this way|that much))", "x "),
    (r"one or more (?=.*: .*(?:this way|that much))", "x "),
    (r": reveal x (.+?) (?:in|from) your hand\. ", r", reveal x \1 from your hand: "),
    (r": choose a color\. (.*?)of that color", r": \1of any one color"),
    (r"choose a color (of [^.]+)\. (add one mana) of that color", r"\2 of any color \1"),
    (r"for (each color among .+?), (add one mana) of that color", r"\2 of \1"),
    (r": (?:choose a player\. that player|a player of your choice|each player) adds", ": add"),
    (r"(mana of the chosen color\. .*)of that color", r"\1of the chosen color"),
    (r": (put an? (\w+) counter on ~)\. (add x .+ x is) (the number of \2 counters on ~)$",
     r": \3 one plus \4. \1"),
    (r", then add an additional", ". add"),
    (r"(\. when you next cast [^.]*)\. .*", r"\1"),  # The rest is that trigger's effect.
)  # fmt: skip

HARMLESS = {
    "happens in a later step": r"(?:~ doesn't untap during your next untap step"
    r"|during your next untap step, .+"
    r"|[^,]+ at the beginning of the next (?:end step|turn's upkeep)"
    r"|if this ability has been activated [a-z ]+ this turn, sacrifice ~ at the beginning of the"
    r" next end step"
    r"|(?:until end of [a-z]+, )?you don't lose this mana as steps (?:and phases )?end)",
    "changes what the spell does, not its casting": r"if (?:that|this|any of that) mana is spent"
    r" (?:on|to cast) [^,]+, (?:it|that creature|that spell)"
    r" (?:gains|enters with|can't be countered).*"
    r"|if you spend this mana to cast [^,]+, it enters with .+",
    "a trigger, which resolves after the play": r"when (?:you spend this mana|that mana is spent"
    r"|you next cast|you do,) .+|you may choose new targets for the copy",
    "a roll with no result but triggers": r"roll a d\d+",
}
"""Sentences of a mana ability's effect that cannot bear on a payment, by the reason why."""
_HARMLESS = "|".join(f"(?:{pattern})" for pattern in HARMLESS.values())

_SENTENCES: Rules[Change] = Rules()


@lru_cache(maxsize=2048)
def read_mana_ability(line: str) -> tuple[ManaAbility, ...] | None:
    """None too if it adds mana but is no mana ability: it targets, or moves library cards."""
    if '"' in line or "target " in line:
        return None
    cost_text, _, effect = _reworded(line).partition(": ")
    cost = None if re.fullmatch(r"[+-]?(?:\d+|x)", cost_text) else read_cost(cost_text)
    if cost is None or _moves_library_cards(cost):
        return None
    effect, riders = read_riders(effect) or ("", None)
    if riders is None or riders.modifiers or riders.x_rule or riders.only_chosen_mana:
        return None
    # Anything more would speak of "you", who is then not its controller (CR 109.5).
    is_plain = all(isinstance(part, RemoveCounters) and not part.among for part in cost)
    is_plain = is_plain and bool(re.fullmatch(r"add (?:\{.\})+", effect))
    if riders.by is not Who.YOU and not (riders.by is Who.ANYONE and is_plain):
        return None
    bare = ManaAbility(
        line, cost, (), limit=riders.limit, only_beforehand=riders.timing is not None,
        sorcery_timing=riders.timing == "sorcery", zones=riders.zones or _zones(cost),
        condition=riders.condition, for_anyone=riders.by is Who.ANYONE,
    )  # fmt: skip
    abilities: tuple[ManaAbility, ...] = (bare,)
    for sentence in effect.split(". "):
        change = _change(sentence)
        if change is None:
            return None
        abilities = tuple(changed for ability in abilities for changed in change(ability))
    # One that may be activated three times a turn is three that may be activated once.
    return abilities * riders.times if abilities and all(map(_is_whole, abilities)) else None


def _reworded(line: str) -> str:
    """The same ability in the words that the grammar has. A number the player picks becomes X."""
    return _REWORDINGS.apply(line.replace(": reveal any number of ", ": reveal x "))


def _moves_library_cards(cost: Costs) -> bool:
    return any(
        isinstance(term, FromLibrary)
        or (isinstance(term, Use) and term.verb is Verb.TO_LIBRARY)
        or (isinstance(term, Use) and term.objects.zones == (Zone.LIBRARY,))
        for term in walk(cost)
    )


def _zones(cost: Costs) -> tuple[Zone, ...]:
    """CR 113.6m: it works where its cost moves its own card from."""
    for part in cost:
        if isinstance(part, Use) and part.objects.filter == THIS:
            return (Zone.HAND,) if part.verb is Verb.DISCARD else part.objects.zones
    return (Zone.BATTLEFIELD,)


def _is_whole(ability: ManaAbility) -> bool:
    """It adds mana, and its cost supplies the X or the object that its effect speaks of."""
    made, cost = list(walk(ability.adds)), list(walk(ability.cost))
    has_x = X() in cost or any(isinstance(t, PayMana) and t.mana.xs for t in cost)
    if X() in made and not has_x:
        return False
    reads_payment = any(
        (isinstance(t, StatOf) and t.of == "subject") or (isinstance(t, Palette) and t.of == "paid")
        for t in made
    )
    paid = [t.count for t in cost if isinstance(t, Use) and t.objects.filter != THIS]
    return bool(made) and (paid == [1] or not reads_payment)


def _change(sentence: str) -> Change | None:
    if "this mana" in sentence and (restriction := RESTRICTIONS.read(sentence)):
        return lambda a: () if a.restriction else (replace(a, restriction=restriction),)
    change = _SENTENCES.read(sentence)
    if change is None and re.fullmatch(_HARMLESS, sentence):
        return lambda ability: (ability,)
    return change


@_SENTENCES.on(r"(?:you )?add (.+)")
def _add(words: str) -> Change | None:
    made = read_production(words)
    if made is None:
        return None
    # A restriction that came first would not cover this mana.
    return lambda a: () if a.restriction else (replace(a, adds=(*a.adds, made)),)


@_SENTENCES.on(r"add (.+) unless any player pays \{[1-9]\}")
def _add_unless_paid(words: str) -> Change | None:
    """The mana is sure only while no opponent has any to stop it with."""
    theirs = all_of(ControlledBy(Who.OPPONENT), Is("mana_source"))
    sources = Count(Objects(theirs, (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD)))
    helpless = Compare(Sum((sources, OfPlayers("unspent_mana", Who.OPPONENT))), "==", 0)
    unopposed = Either((helpless, ThisIs(Unstated("whether an opponent pays to stop its mana"))))
    add = _add(words)
    return add and (lambda a: add(replace(a, condition=both(a.condition, unopposed))))


@_SENTENCES.on(r"double the amount of each type of unspent mana you have")
def _double() -> Change:
    return lambda a: () if a.adds else (replace(a, adds=(DoublesPool(),)),)


@_SENTENCES.on(
    r"if <condition_this>, add <mana_made> instead", r"if <condition_this>, instead add <mana_made>"
)
def _instead(condition: Condition, made: Production) -> Change:
    return lambda a: (replace(a, adds=(AddsIf(condition, (made,), a.adds),)),)


@_SENTENCES.on(r"if <condition_this>, add <number> mana of that (?:type|color) instead")
def _more_instead(condition: Condition, count: int) -> Change:
    def change(ability: ManaAbility) -> tuple[ManaAbility, ...]:
        more = with_times(ability.adds[0], count) if len(ability.adds) == 1 else None
        if more is None:
            return ()
        return (replace(ability, adds=(AddsIf(condition, (more,), ability.adds),)),)

    return change


@_SENTENCES.on(r"~ deals (\d+) damage to you")
def _damage(amount: str) -> Change:
    return lambda a: (replace(a, damage=a.damage + int(amount)),)


@_SENTENCES.on(r"(you lose|each player loses) (\d+) life")
def _loss(who: str, amount: str) -> Change:
    lost = int(amount)
    theirs = 0 if who == "you lose" else lost
    return lambda a: (
        replace(
            a,
            damage=a.damage + lost,
            life_lost=a.life_lost + lost,
            opponents_gain=a.opponents_gain - theirs,
        ),
    )


@_SENTENCES.on(r"each opponent (gains|loses) (\d+) life")
def _opponents(verb: str, amount: str) -> Change:
    gain = int(amount) if verb == "gains" else -int(amount)
    return lambda a: () if a.opponents_gain else (replace(a, opponents_gain=gain),)


@_SENTENCES.on(r"you gain (\d+) life")
def _gain(amount: str) -> Change:
    return lambda a: (replace(a, life_gain=a.life_gain + int(amount)),)


def _only_if(condition: Condition, change: Change | None) -> Change:
    """Two abilities, of which one works at a time."""

    def split(ability: ManaAbility) -> tuple[ManaAbility, ...]:
        otherwise = replace(ability, condition=both(ability.condition, Not(condition)))
        then = replace(ability, condition=both(ability.condition, condition))
        return () if ability.limit or change is None else (*change(then), otherwise)

    return split


@_SENTENCES.on(r"~ deals (\d+) damage to you if <condition>")
def _damage_if(amount: str, condition: Condition) -> Change:
    return _only_if(condition, _damage(amount))


@_SENTENCES.on(r"if <condition>, you gain (\d+) life")
def _gain_if(condition: Condition, amount: str) -> Change:
    return _only_if(condition, _gain(amount))


@_SENTENCES.on(r"(?:then )?sacrifice ~")
def _sacrifice() -> Change:
    return lambda a: (replace(a, then_sacrifice="always"),)


@_SENTENCES.on(r"if there are no ([a-z]+) counters on ~, sacrifice it")
def _sacrifice_when_empty(kind: str) -> Change:
    def change(ability: ManaAbility) -> tuple[ManaAbility, ...]:
        removes = any(getattr(part, "kind", None) == kind for part in ability.cost)
        return (replace(ability, then_sacrifice="when_empty"),) if removes else ()

    return change


@_SENTENCES.on(r"(put|remove) <number> ([a-z]+) counters? (?:on|from) ~")
def _marks(verb: str, count: int, kind: str) -> Change:
    def change(ability: ManaAbility) -> tuple[ManaAbility, ...]:
        # Only once it is tapped can the counter not matter to this payment.
        if not ability.adds or not any(isinstance(part, TapSymbol) for part in ability.cost):
            return ()
        return (replace(ability, marks=(kind, count if verb == "put" else -count)),)

    return change
