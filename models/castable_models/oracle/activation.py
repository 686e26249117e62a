"""Activation instructions (CR 602.1b): the sentences that say when, by whom and for how much."""

import re
from typing import Literal

import msgspec
from msgspec.structs import replace

from castable_models.mana import COLOR_WORDS, COLORS, ManaCost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_condition, read_during
from castable_models.oracle.phrases.words import THAT_PLAYER
from castable_models.oracle.templates import Rules
from castable_models.oracle.text import sentences, unquoted
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import CostModifier, Timing, XRule
from castable_models.vocabulary.terms import (
    Amount,
    Attacks,
    Compare,
    Condition,
    IfElse,
    Is,
    Not,
    OwnedBy,
    Sum,
    ThisIs,
    UnstatedNumber,
    Who,
    Zone,
    both,
)


class Riders(msgspec.Struct, frozen=True):
    condition: Condition | None = None
    timing: Timing | None = None
    limit: Literal["turn", "game"] | None = None
    times: int = 1
    """How many activations `limit` allows."""
    by: Who = Who.YOU
    modifiers: tuple[CostModifier, ...] = ()
    x_rule: XRule | None = None
    zones: tuple[Zone, ...] | None = None
    """Where the instructions say that the source must be (CR 113.6b)."""
    only_chosen_mana: bool = False

    def __add__(self, other: "Riders") -> "Riders":
        x_rule = self.x_rule or other.x_rule
        if self.x_rule and other.x_rule:
            stated = {
                name: value
                for name, value in msgspec.structs.asdict(other.x_rule).items()
                if value != getattr(XRule(zones=OWN), name)
            }
            x_rule = replace(self.x_rule, **stated)
        return Riders(
            both(self.condition, other.condition),
            self.timing or other.timing,
            self.limit or other.limit,
            max(self.times, other.times),
            self.by if other.by is Who.YOU else other.by,
            self.modifiers + other.modifiers,
            x_rule,
            self.zones or other.zones,
            self.only_chosen_mana or other.only_chosen_mana,
        )


_INSTRUCTION = lazy(
    r"^(?:\w+ )?(?:activate |spend (?!.*\b(?:this|that) mana))|^mana .* this ability"
    r"|\bactivate (?:\w+ )?(?:this (?:\w+ )?|~'s )ability"
    r"|^(?:\w+ )?this .*\bability\b.*\b(?:costs|can't .*activated)\b"
    r"|this ability can't be activated|\bx (?:\w+ )?can't (?:\w+ )?be\b"
)
"""Looser than the templates, so that an instruction with an odd word in it is still seen as one."""
_LOOKS_BACK = lazy(r"(?:spent to|as you) activate this ability")
_NEXT_LIMIT = lazy(r",? and only |, only | but only |, (?=before|after)")
_SOURCE_IS = lazy(r"if ~ is (in your graveyard|in your hand|in exile|on the stack|suspended)")
_ZONES = {
    "in your graveyard": Zone.GRAVEYARD,
    "in your hand": Zone.HAND,
    "in exile": Zone.EXILE,
    "suspended": Zone.EXILE,
    "on the stack": Zone.STACK,
}
_LIMITS = {
    "as a sorcery": Riders(timing="sorcery"),  # CR 602.5d
    "any time you could cast a sorcery": Riders(timing="sorcery"),
    "as an instant": Riders(timing="instant"),  # CR 602.5e
    "once": Riders(limit="game"),
    "once each turn": Riders(limit="turn"),  # CR 602.5b
    "twice each turn": Riders(limit="turn", times=2),
    "three times each turn": Riders(limit="turn", times=3),
}
_rules: Rules[Riders] = Rules()


def read_riders(effect: str) -> tuple[str, Riders] | None:
    """The effect without its instructions, and what they say. None if one cannot be read."""
    kept, riders = [], Riders()
    if "only if it " in effect and "target" not in effect and "~" in effect:
        effect = effect.replace("only if it ", "only if ~ ")
    for sentence in sentences(effect):
        bare = unquoted(sentence)
        if not _INSTRUCTION.search(_LOOKS_BACK.sub("", bare)):
            kept.append(sentence)
        elif rider := _rules.read(sentence):
            riders += rider
        else:
            return None
    return ". ".join(kept), riders


@_rules.on(r"activate (?:this ability )?(?:only|no more than) (.+)")
def _only(limits: str) -> Riders | None:
    riders = Riders()
    for words in _NEXT_LIMIT.split(limits):
        limit = _limit(words)
        if limit is None:
            return None
        riders += limit
    return riders


def _limit(words: str) -> Riders | None:
    if words in _LIMITS:
        return _LIMITS[words]
    if words == "if ~ is on the battlefield or in your graveyard":
        return Riders(zones=(Zone.BATTLEFIELD, Zone.GRAVEYARD))
    zones = None
    if source := _SOURCE_IS.match(words):
        zones = (_ZONES[source[1]],)
        if source[1] == "on the stack" and source[0] != words:
            return None
        if source[0] == words and source[1] != "suspended":
            return Riders(zones=zones)
    condition = read_condition(words[3:]) if words.startswith("if ") else read_during(words)
    return None if condition is None else Riders(condition, zones=zones)


@_rules.on(
    r"(any player|only your opponents|only the controller of the enchanted \w+)"
    r" may activate this ability(?: (?:but|and) only (.+))?"
)
def _who(who: str, limits: str | None) -> Riders | None:
    by = {"any player": Who.ANYONE, "only your opponents": Who.OPPONENT}.get(who, Who.ENCHANTED)
    # "Their turn" is the activator's.
    riders = _only(limits.replace("their ", f"{THAT_PLAYER}'s ")) if limits else Riders()
    if riders is None or re.search(r"\bthey\b", limits or ""):
        return None
    return riders + Riders(by=by)


@_rules.on(
    r"only (~'s owner|this creatures owner|the player ~ is attacking) may activate this ability"
    r"(?: and only (.+))?"
)
def _one_player(who: str, limits: str | None) -> Riders | None:
    """Who.THAT is the player who activates it."""
    test = Attacks(Who.THAT) if "attacking" in who else OwnedBy(Who.THAT)
    riders = _only(limits) if limits else Riders()
    return riders and riders + Riders(ThisIs(test), by=Who.ANYONE)


@_rules.on(r"activate no more times each turn than <amount>")
def _so_often(most: Amount) -> Riders:
    """`used` says that it has been activated, but not how often."""
    before = IfElse(ThisIs(Is("used")), Sum((1, UnstatedNumber("how often it was activated"))))
    return Riders(Compare(before, "<", most))


@_rules.on(r"you can't activate this ability <during>")
def _not_during(during: Condition) -> Riders:
    return Riders(Not(during))


def _costs(
    mana: ManaCost, change: str, times: Amount = 1, condition: Condition | None = None
) -> Riders | None:
    if mana.xs:
        return None
    way: Literal["more", "less"] = "more" if change == "more" else "less"
    return Riders(modifiers=(CostModifier(way, mana, times, zones=OWN, condition=condition),))


_rules.on(
    r"this ability costs <mana> (more|less) to activate",
    r"this ability costs <mana> (more|less) to activate for each <each>",
)(_costs)


@_rules.on(
    r"this ability costs <mana> (more|less) to activate (?:if|as long as) <condition>",
    r"this ability costs <mana> (more|less) to activate <during>",
)
def _costs_if(mana: ManaCost, change: str, condition: Condition) -> Riders | None:
    return _costs(mana, change, 1, condition)


@_rules.on(r"this ability costs \{x\} (more|less) to activate, where x is <amount>")
def _costs_x(change: str, amount: Amount) -> Riders | None:
    return _costs(ManaCost(1), change, amount)


@_rules.on(r"(?:this ability can't be copied and )?x can't be 0")
def _x_not_zero() -> Riders:
    return Riders(x_rule=XRule(least=1, zones=OWN))


@_rules.on(r"x can't be (?:greater|more) than <amount>")
def _x_at_most(most: Amount) -> Riders:
    return Riders(x_rule=XRule(most=most, zones=OWN))


@_rules.on(r"spend only (white|blue|black|red|green|colored) mana on x")
def _x_paid_with(color: str) -> Riders:
    return Riders(x_rule=XRule(spend_only=COLOR_WORDS.get(color, COLORS), zones=OWN))


@_rules.on(r"spend only mana of the chosen color to activate this ability")
def _chosen_mana() -> Riders:
    return Riders(only_chosen_mana=True)


@_rules.on(r"you may also activate this ability (?:if|while) ~ is in your graveyard")
def _in_the_graveyard_too() -> Riders:
    return Riders(zones=(Zone.BATTLEFIELD, Zone.GRAVEYARD))
