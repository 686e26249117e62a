"""What one card could mean to a line, worked out once from its abilities."""

from functools import lru_cache

import msgspec

from castable.board import mana
from castable.board.objects import Characteristics
from castable.board.printed import of_face
from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.oracle.facts import returns_exiled_to
from castable_models.oracle.guesses import may_lead_to_mana
from castable_models.oracle.reader import read_effect_text, read_granted
from castable_models.oracle.resolution import (
    ability_program,
    facts_of,
    script_of,
    script_of_text,
    spell_program,
)
from castable_models.oracle.resolution.keywords import has_script
from castable_models.oracle.resolution.scripts import granted_keywords
from castable_models.oracle.resolution.triggers.quoted import as_gained
from castable_models.oracle.spells import is_spell
from castable_models.vocabulary import casting, continuous, costs, effects, terms
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.effects import (
    CountResolution,
    Hideaway,
    Instruction,
    QuotedTrigger,
    Reach,
    Reflexive,
    UseUp,
)
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsEither,
    AddsFrom,
    ManaAbility,
    Production,
    SpendAsThough,
)
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import Term, Zone, walk
from castable_models.vocabulary.type_words import LAND_TYPES

ENDLESS = 10**6
SUBSTITUTES = frozenset({"convoke", "improvise", "delve"})
_TAPPED = (effects.Enters("tapped"),)
_NOT_OF_MANA = frozenset({Touches.SIZE, Touches.TARGETING, Touches.OWN_TARGETS})
_SIZES = (continuous.Boost, continuous.BasePower, continuous.SwitchPower)
_NO_HELP = (
    *(casting.SpellAbility, casting.Activated, casting.EntersWith, casting.LeavesTo, casting.XRule),
    *(casting.CastOnly, casting.Escalate, casting.Prototype, continuous.Shield, Keyword),
    *(ChangesDamage, ChangesLife, QuotedTrigger),
)
_REPEATING = (effects.Trigger, casting.Activated, casting.Permission, casting.OptionalCost)
_MOVING = (effects.Discard, effects.Put)
_NO_MANA = (
    *(effects.Draw, effects.Discard, effects.Mill, effects.Shuffle, effects.Life, effects.Damage),
    *(effects.AddCounters, effects.Enters, effects.May, effects.OneWay, effects.If, effects.IfDone),
    *(effects.ChooseWord, effects.Divide),
    *(effects.WithX, effects.Storm, effects.Pay, effects.Later, effects.Fight, effects.EndGame),
    *(Reflexive, CountResolution, UseUp),
)


class CardProfile(msgspec.Struct, frozen=True, eq=False):
    terms: frozenset[Term]
    """All the terms of its abilities and effects, and of the tokens that it makes."""
    is_bounded: bool
    """It lowers no cost, and adds no more mana than the numbers below say."""
    gain: int
    """The most mana that playing it adds, less what it costs."""
    repaid: int
    """The part of its own cost that the mana which it adds covers."""
    gross: int
    """The mana that it adds without its costs."""
    fetches: bool
    """It can exchange itself for one land."""
    digs: bool
    """It can bring cards of the library within reach."""
    least: int
    """Every way to cast it that it gives itself takes this much mana."""
    is_land: bool
    is_useful: bool
    """It makes mana or moves cards, or is not bounded."""
    has_needs: bool
    """What other cards have been played can matter to it, beyond their mana."""


@lru_cache(maxsize=1024)
def terms_of_text(text: str) -> frozenset[Term]:
    """For a rules line that an object has gained or a position states."""
    readings = (read_effect_text(text), read_granted(text))
    return _with_granted(set(walk((*(r.abilities for r in readings), script_of_text(text)))))


def _terms(card: Card, tokens_too: bool = True) -> frozenset[Term]:
    found: set[Term] = set()
    for index, face in enumerate(card.faces):
        traits = of_face(card, index)
        own = set(walk((traits.abilities, script_of(card, index))))
        texts = [
            term.text for term in own if isinstance(term, casting.Activated) and not term.special
        ]
        found |= own | set(walk(tuple(ability_program(text, face) for text in texts)))
        found.update(walk(spell_program(face)) if is_spell(face) else ())
        found.update([costs.PayMana(traits.mana_cost)] if traits.mana_cost else ())
    return with_what_they_make(found, tokens_too)


def with_what_they_make(found: set[Term], tokens_too: bool = True) -> frozenset[Term]:
    """With the terms of their lasting effects and tokens."""
    for term in list(found):
        if isinstance(term, effects.Lasting):
            found.update(walk(read_effect_text(term.text).abilities))
        elif isinstance(term, effects.Create) and tokens_too:
            token = catalog.find_token(term.token) if isinstance(term.token, str) else term.token
            found |= _terms(token, tokens_too=False) if token else set()
    return _with_granted(found)


def _with_granted(found: set[Term]) -> frozenset[Term]:
    """With the terms of what the keywords that they give stand for."""
    grants = tuple(term for term in found if isinstance(term, continuous.AddAbilities))
    lines = [as_gained(term) for term in found if isinstance(term, QuotedTrigger)]
    scripts = tuple(map(script_of_text, [*filter(has_script, granted_keywords(grants)), *lines]))
    return frozenset([*found, *walk(scripts)])


def moves_permanents(card: Card) -> bool:
    """Whether its coming or going can take away, return or hand over another permanent."""
    faces = range(len(card.faces))
    return returns_exiled_to(card) is not None or any(
        facts_of(card, face).controls_its_host or "world" in of_face(card, face).types
        for face in faces
    )


@lru_cache(maxsize=4096)
def profile_of(card: Card) -> CardProfile:
    found = _terms(card)
    faces = [of_face(card, index) for index in range(len(card.faces))]
    is_land = any("land" in traits.types for traits in faces)
    abilities = [term for term in found if isinstance(term, ManaAbility)]
    added = [term.made for term in found if isinstance(term, effects.AddMana)]
    fetches = is_land and _is_fetch(found)
    # A card that makes no mana gains none by coming back.
    moves = set() if abilities or added or is_land else set(filter(_moves_itself, found))
    bounded = all(is_bounded(term, fetches) for term in found - moves)
    bounded = bounded and all(map(is_simple, abilities))
    bounded = bounded and not moves_permanents(card)
    least = _least(found, faces)
    repeats = any(isinstance(term, _REPEATING) for term in found) or len(faces) > 1
    makes_more = any(isinstance(term, effects.Create | effects.Lasting) for term in found)
    bounded = bounded and not (added and repeats) and not (abilities and makes_more)
    bounded = bounded and all(_most(production) < ENDLESS for production in added)
    is_sick = all("creature" in t.types and "haste" not in t.keywords for t in faces)
    usable = [ability for ability in abilities if not (is_sick and mana.taps(ability))]
    made = sum(map(_most, added)) + _yield(usable)
    if is_land and len(faces) == 1 and enters_tapped(card, 0) and all(map(mana.taps, abilities)):
        usable, made = [], sum(map(_most, added))
    cost = 0 if is_land or any(Zone.BATTLEFIELD not in a.zones for a in abilities) else least
    gross, digs = sum(map(_most, added)) + _yield(usable, net=False), digs_with(found)
    plain = bounded and not moves and not any(map(_bears_on_others, found))
    useful = not plain or is_land or gross > 0 or digs or any(isinstance(t, _MOVING) for t in found)
    return CardProfile(
        found, bounded, max(0, made - cost), min(made, cost), gross,
        fetches, digs, least, is_land, useful, not plain or any(map(_is_a_need, found)),
    )  # fmt: skip


@lru_cache(maxsize=4096)
def enters_tapped(card: Card, face: int) -> bool:
    replacements = script_of(card, face).replacements
    return any(each.filter == terms.THIS and each.do == _TAPPED for each in replacements)


def _moves_itself(term: Term) -> bool:
    return isinstance(term, effects.Put) and term.what == effects.SOURCE


def _bears_on_others(term: Term) -> bool:
    """It adds no mana, but its coming or going may decide another card's play."""
    match term:
        case effects.NotModelled():
            return term.reach is Reach.ANYTHING
        case effects.Enters():
            return term.how == "gaining"
        case effects.Replacement():
            return term.filter != terms.THIS and term.of != "explore"
        case casting.CostModifier():
            return term.plays is not None
        case ManaAbility():
            return term.condition is not None
    return isinstance(term, effects.EventRule | casting.Prohibition) or _is_aloof(term)


def _is_aloof(term: Term) -> bool:
    """A static ability that may bear on a play, but on no amount of mana."""
    match term:
        case Unread():
            return term.touches <= _NOT_OF_MANA and term.lacks is None
        case continuous.Cannot():
            return term.event == "gain_life"
        case continuous.Continuous() if not is_only_size(term):
            return all(
                isinstance(change, _SIZES)
                or (
                    isinstance(change, continuous.AddAbilities | continuous.AddRules)
                    and not any(map(_is_more_than_a_guard, walk(change)))
                )
                for change in term.changes
            )
    return isinstance(term, Ward | casting.AsThoughFlash)


def _is_more_than_a_guard(term: Term) -> bool:
    if isinstance(term, Keyword):
        return term.name not in ("ward", "flash", "lifelink") and _bears_on_plays(term.name)
    return isinstance(term, Ability) and not (
        isinstance(term, continuous.Shield) or _is_aloof(term)
    )


def _is_a_need(term: Term) -> bool:
    match term:
        case costs.Use():
            return term.objects.filter != terms.THIS
        case terms.Count():
            return not only_lands(term.objects)
        case terms.Quantity():
            return not isinstance(term, terms.X | terms.Scaled | effects.ThatMany)
        case effects.Trigger():
            return term.filter != terms.THIS or not term.happenings <= {"enter"}
        case Target():
            return bool(term.objects) and term.players is None
        case Keyword():
            return term.name in SUBSTITUTES
        case effects.Act():
            return term.what != effects.SOURCE and term.what != effects.IT
    return isinstance(term, costs.RemoveCounters | costs.PayPlayerCounters | costs.Waterbend)


def only_lands(objects: terms.Objects) -> bool:
    words = {part.word for part in walk(objects.filter) if isinstance(part, terms.HasType)}
    negated = any(isinstance(p, terms.Non) and p.part != terms.THIS for p in walk(objects.filter))
    on_battlefield = objects.zones == (Zone.BATTLEFIELD,)
    return (
        on_battlefield and bool(words) and words <= {"land", "basic", *LAND_TYPES} and not negated
    )


def _most(production: Production) -> int:
    if isinstance(production, Adds) and isinstance(production.times, int):
        return max(map(len, production.choices)) * production.times
    if isinstance(production, AddsEither):
        return max(map(_most, production.choices))
    if isinstance(production, AddsFrom) and isinstance(production.times, int):
        constant = production.palette.of in ("commander", "chosen", "imprinted")
        return production.times if constant and production.how != "each" else ENDLESS
    return ENDLESS


def _yield(abilities: list[ManaAbility], net: bool = True) -> int:
    """Only one of those that tap it can be used."""
    nets = [
        (
            mana.taps(a),
            sum(map(_most, a.adds))
            - net * sum(c.mana.mana_value() for c in a.cost if isinstance(c, costs.PayMana)),
        )
        for a in abilities
    ]
    tapping = max((made for taps, made in nets if taps), default=0)
    return max(0, tapping) + sum(max(0, made) for taps, made in nets if not taps)


def is_simple(ability: ManaAbility) -> bool:
    """It can be used once, and makes no more than it says."""
    own = [c for c in ability.cost if isinstance(c, costs.Use) and c.objects.filter == terms.THIS]
    rest = [
        c
        for c in ability.cost
        if not isinstance(c, costs.TapSymbol | costs.PayMana | costs.PayLife)
    ]
    is_counted = ability.condition is None or ability.cost == (costs.TapSymbol(),)
    steady = is_counted and all(_most(each) < ENDLESS for each in ability.adds)
    return (
        steady and own == rest and bool(own or mana.taps(ability)) and not ability.only_beforehand
    )


def _is_fetch(found: frozenset[Term]) -> bool:
    searches = [term for term in found if isinstance(term, effects.Search)]
    abilities = [
        term for term in found if isinstance(term, casting.Activated) and term.keyword != "cycling"
    ]
    sacrifice = costs.Use(costs.Verb.SACRIFICE, terms.Objects(terms.THIS))
    once = len(abilities) == 1 and sacrifice in abilities[0].cost
    triggers = any(isinstance(term, effects.Trigger) for term in found)
    return once and not triggers and len(searches) == 1 and searches[0].most == 1


def is_bounded(term: Term, fetches: bool) -> bool:
    """Whether it leads to no cheaper cost, and to no mana but what it plainly adds."""
    if isinstance(term, Instruction):
        return (
            _adds_no_mana(term)
            or isinstance(term, effects.AddMana)
            or (fetches and isinstance(term, effects.Search))
        )
    if _is_aloof(term):
        return True
    if isinstance(term, effects.EventRule):
        return term.of not in ("trigger again", "tokens", "copies")
    if isinstance(term, casting.CostModifier) and term.change != "less":
        return term.plays is None or "activate" not in term.plays.actions
    if isinstance(term, casting.Prohibition):  # Lifting it might free a mana ability.
        return "activate" not in term.plays.actions
    if isinstance(term, effects.Replacement):
        return term.filter == terms.THIS or term.of == "explore" or term.do == _TAPPED
    if isinstance(term, costs.Use):
        return term.verb not in (costs.Verb.UNTAP, costs.Verb.RETURN)
    if isinstance(term, continuous.Continuous):
        return is_only_size(term)
    if isinstance(term, casting.Activated) and term.special:  # Nothing comes of these this turn.
        return term.keyword in ("foretell", "plot", "suspend")
    if isinstance(term, Ability) and not isinstance(term, (*_NO_HELP, ManaAbility)):
        hinders = isinstance(term, casting.CostProhibition | continuous.ExileInstead)
        return not isinstance(term, Unread) and not hinders and getattr(term, "plays", 0) is None
    return not isinstance(term, costs.UntapSymbol)


def is_only_size(effect: continuous.Continuous) -> bool:
    """It changes power, toughness or keywords that bear on no play.

    A trigger that it gives is judged by its own terms.
    """
    for change in effect.changes:
        gained = change.abilities if isinstance(change, continuous.AddAbilities) else (change,)
        for each in gained:
            idle = isinstance(each, Keyword) and not _bears_on_plays(each.name)
            if not (idle or isinstance(each, (*_SIZES, QuotedTrigger))):
                return False
    return True


def _bears_on_plays(keyword: str) -> bool:
    return keyword in {"haste", "flash", "lifelink", *SUBSTITUTES} or has_script(keyword)


def _adds_no_mana(instruction: Instruction) -> bool:
    match instruction:
        case effects.NotModelled():
            return not may_lead_to_mana(instruction.text, instruction.reach)
        case effects.Enters():
            return instruction.how != "gaining" or instruction.kind == effects.UNCOUNTERABLE
        case effects.Search():
            return not {"battlefield", "tapped"} & set(instruction.places)
        case effects.Look():
            return not {"battlefield", "tapped"} & {instruction.to, instruction.rest}
        case effects.Put():
            what, to = instruction.what, instruction.to
            held = isinstance(what, effects.Some) and what.objects.zones == (Zone.HAND,)
            return to in ("exile", "graveyard") or (held and to in ("top", "bottom"))
        case effects.Act():
            return instruction.verb not in ("untap", "transform")
        case effects.WithX() if not instruction.repeat:
            return True
        case effects.WithX() | effects.ForPlayers() | effects.ForEach():
            return not any(isinstance(t, effects.AddMana) for t in walk(instruction))
    return isinstance(instruction, (*_NO_MANA, effects.Lasting, effects.Create))


def digs_with(found: frozenset[Term]) -> bool:
    return any(
        isinstance(
            term,
            effects.Draw
            | effects.Mill
            | effects.Look
            | effects.Search
            | effects.Top
            | effects.Cascade
            | Hideaway
            | costs.FromLibrary,
        )
        or (isinstance(term, effects.Act) and term.verb in ("explore", "connive"))
        or (isinstance(term, effects.NotModelled) and term.reach > Reach.NOTHING)
        for term in found
    )


@lru_cache(maxsize=4096)
def draws(card: Card) -> bool:
    """Whether it digs by more than fetching a land, milling, scrying and surveilling."""
    profile = profile_of(card)
    return digs_with(
        frozenset(
            term
            for term in profile.terms
            if not (profile.fetches and isinstance(term, effects.Search) and is_for_lands(term))
            and not (isinstance(term, effects.Look) and term.keyword)
            and not isinstance(term, effects.Mill)
        )
    )


def is_for_lands(search: effects.Search) -> bool:
    return only_lands(terms.Objects(search.filter))


def _least(found: frozenset[Term], faces: list[Characteristics]) -> int:
    """The least mana that any of its own ways to be cast takes."""
    if any(map(cheapens, found)):
        return 0
    own = [traits.mana_cost or ManaCost() for traits in faces if "land" not in traits.types]
    ways = [term.cost for term in found if isinstance(term, casting.AlternativeCost)]
    ways += [
        t.instead for t in found if isinstance(t, casting.Permission) and t.instead is not None
    ]
    offers = [t for t in found if isinstance(t, effects.Cast) and t.what == effects.SOURCE]
    # A suspended card waits for a later turn, or for a card that is not plain.
    ways += [t.cost.costs or () for t in offers if t.cost and t.keyword != "suspend"]
    prices = own + [
        sum((c.mana for c in way if isinstance(c, costs.PayMana) and c.times == 1), ManaCost())
        for way in ways
    ]
    return min((p.generic + sum("P" not in s for s in p.symbols) for p in prices), default=0)


def cheapens(term: Term) -> bool:
    if isinstance(term, costs.Use):
        return bool(term.reduces_by or term.reduces_each)
    if isinstance(term, Keyword):
        return term.name in SUBSTITUTES
    if isinstance(term, casting.CostModifier):
        return term.plays is None and term.change == "less"
    kinds = (costs.Waterbend, casting.Prototype, SpendAsThough)
    return isinstance(term, kinds) or bool(getattr(term, "any_mana", None))


def engine_parts(card: Card) -> int:
    """How many of the two things that keep a long line going it supplies: mana and cards."""
    profile = profile_of(card)
    return 0 if profile.is_land else (profile.gain > 0 or not profile.is_bounded) + profile.digs
