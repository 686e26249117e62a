"""Turning a change that depends on its source or on the board into a fixed one."""

from functools import lru_cache
from typing import Any

from castable.board.context import Context, Undecided
from castable.board.evaluate import select, value
from castable.board.evaluate.doubt import NO_CHOICE
from castable.board.evaluate.facts import chosen_for
from castable.board.evaluate.filters import chosen_color
from castable.board.evaluate.selection import unlisted
from castable.board.evaluate.traits import values_of
from castable.board.layers.changes import UnknownSize
from castable.board.layers.doubt import in_doubt, lack_of, open_aspect
from castable.board.layers.plan import speaks_of_granter
from castable.board.objects import GameObject
from castable.structs import replace
from castable_models.mana import ManaCost
from castable_models.oracle.reader import read_granted
from castable_models.position.state import YOU, Id
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Ability, Keyword, Touches, Unread
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import Amount, Who
from castable_models.vocabulary.type_words import CARD_TYPES

Chosen = tuple[str | int, ...]
_ACTIVATED = frozenset({Touches.OWN_ABILITY, Touches.MORE_MANA})


def fixed(
    changes: tuple[c.Change, ...], context: Context, obj: GameObject, effect: c.Continuous
) -> tuple[c.Change, ...]:
    """The changes as they are for this object. One that cannot be told becomes a doubt."""
    context.subject = obj
    found: list[c.Change] = []
    for change in changes:
        try:
            found += _fixed(change, context, obj)
        except Undecided as undecided:
            text, lack = described(context.source, effect), lack_of(undecided)
            aspect = open_aspect(change, effect, obj.traits)
            found += in_doubt((change,), effect, text, obj.zone, lack, aspect)
    return tuple(found)


def described(source: GameObject, effect: c.Continuous) -> str:
    return f"{source.name}: {effect.text or 'its effect'}"


def _fixed(change: c.Change, context: Context, obj: GameObject) -> tuple[c.Change, ...]:
    source = context.source
    chosen = source.entry.chosen
    match change:
        case c.Boost(power, toughness) | c.BasePower(power, toughness):
            return _sized(change, power, toughness, context)
        case c.AddTypes(words, True) | c.SetTypes(words, True):
            skipped = int(isinstance(change, c.SetTypes) and change.second)
            named = _chosen_words(chosen_for(source)[skipped:])
            return (type(change)(words + named),) if words or named else ()  # CR 607.5a
        case c.SetName(""):
            return tuple([c.SetName(str(name)) for name in chosen_for(source)[:1]])
        case c.SetColors(colors, in_addition, True):
            colors += _chosen_colors(chosen_for(source))
            return (c.SetColors(colors, in_addition),) if colors else ()
        case c.AddAbilities(abilities):
            return (c.AddAbilities(_bound(abilities, source.id, source.name, chosen)),)
        case c.AddChosenKeywords():
            keywords = _chosen_words(chosen_for(source))
            return tuple(
                c.AddAbilities(read_granted(w + change.ending).abilities) for w in keywords
            )
        case c.AddKeywordByCost():
            return _by_cost(change, obj.traits.mana_cost, obj.traits.mana_value)
        case c.BorrowAbilities():
            return (c.AddAbilities(_borrowed(change, context, obj)),)
        case c.BorrowTypes(lenders):
            kinds = {
                w for o in select(lenders, context) for w in values_of("creature_type", o, context)
            }
            lost = c.RemoveTypes(subtypes_of=("creature",))
            return lost, c.AddTypes(tuple(sorted([str(kind) for kind in kinds])))
        case c.AddRules(rules):
            rules = _against_you(rules, source)
            return (c.AddAbilities(_bound(rules, source.id, source.name, chosen)),)
        case c.IgnoreHexproof() if source.controller != YOU:
            return ()
    return (change,)


def _sized(
    change: c.Boost | c.BasePower, power: Amount | None, toughness: Amount | None, context: Context
) -> tuple[c.Change, ...]:
    numbers: list[Any] = []
    unknown = [False, False]
    for index, amount in enumerate((power, toughness)):
        if index and amount == power:
            numbers, unknown = numbers * 2, unknown[:1] * 2
            break
        try:
            numbers.append(value(amount, context) if isinstance(amount, terms.Quantity) else amount)
        except Undecided:
            numbers.append(0)
            unknown[index] = True
    sized = type(change)(*numbers)
    return (sized, UnknownSize(*unknown)) if any(unknown) else (sized,)


def _chosen_colors(chosen: Chosen) -> str:
    return "".join(chosen_color(choice) or "" for choice in chosen)


def _chosen_words(chosen: Chosen) -> tuple[str, ...]:
    return tuple(w.casefold() for w in chosen if isinstance(w, str) and not chosen_color(w))


@lru_cache(maxsize=1024)
def _bound(
    abilities: tuple[Ability, ...], granter: Id, name: str, chosen: Chosen
) -> tuple[Ability, ...]:
    """What the granter is and what it chose, spelled out for the object that gets these."""

    def bind(term: Any) -> Any:
        if isinstance(term, tuple):
            return tuple(map(bind, term))
        if not isinstance(term, terms.Term):
            return term
        if isinstance(term, terms.HasChosen):
            return _as_filter(term, name, chosen)
        if speaks_of_granter(term):
            return terms.WithId(granter)
        return replace(term, **{key: bind(getattr(term, key)) for key in term.__struct_fields__})

    return tuple(map(bind, abilities))


def _as_filter(what: terms.HasChosen, name: str, chosen: Chosen) -> terms.Filter:
    if not chosen:
        return terms.Unstated(NO_CHOICE, card=name)
    if what.what == "color":
        colorless = [terms.Is("colorless")] if "colorless" in _chosen_words(chosen) else []
        return terms.any_of(*map(terms.HasColor, _chosen_colors(chosen)), *colorless)
    if what.what == "name":
        return terms.any_of(*map(terms.Named, _chosen_words(chosen)))
    if what.what == "type":
        singular = [w[:-1] if w[:-1] in CARD_TYPES else w for w in _chosen_words(chosen)]
        return terms.any_of(*map(terms.HasType, singular))
    if what.what == "parity":
        return terms.any_of(*[terms.Parity(w == "even") for w in chosen if w in ("odd", "even")])
    numbers = [choice for choice in chosen if isinstance(choice, int)]
    return terms.any_of(*[terms.StatIs("mana_value", "==", number) for number in numbers])


@lru_cache(maxsize=1024)
def _by_cost(
    change: c.AddKeywordByCost, cost: ManaCost | None, mana_value: int
) -> tuple[c.Change, ...]:
    if change.cost == "mana_value":
        cost = ManaCost(mana_value)
    if cost is None:
        return ()  # CR 118.6: the cost could not be paid.
    # X is 0 in the cost of a card that is not being cast (CR 107.3g).
    cost = ManaCost(max(0, cost.generic - change.less), cost.symbols, cost.xs if change.less else 0)
    return (c.AddAbilities(read_granted(f"{change.keyword} {cost}").abilities),)


def _borrowed(change: c.BorrowAbilities, context: Context, obj: GameObject) -> tuple[Ability, ...]:
    lenders = select(change.lenders, context)
    if unlisted(change.lenders, context).doubt or any(o.traits.hidden for o in lenders):
        raise Undecided("hidden")
    lent = [a for o in lenders if o is not obj for a in o.traits.abilities]
    if change.keywords:
        return _among_keywords(lent, change.keywords)
    found = [a for a in lent if _is_lent(a, change.which)]
    if change.once_each_turn:
        found = [_once_each_turn(a) for a in found]
    if change.marked:
        found = [_marked(a) for a in found]
    # A second instance of an ability counts only where each has a limit of its own (CR 602.5c).
    limited = [a for a in found if isinstance(a, Activated | ManaAbility) and a.limit]
    return (*[a for a in dict.fromkeys(found) if a not in limited], *limited)


def _marked(ability: Ability) -> Ability:
    is_activated = isinstance(ability, Activated | ManaAbility)
    return replace(ability, borrowed=True) if is_activated else ability


def _among_keywords(lent: list[Ability], names: tuple[str, ...]) -> tuple[Ability, ...]:
    """Those of these abilities that are, or spell out, one of the keywords."""
    found: list[Ability] = []
    for ability in lent:
        if isinstance(ability, Keyword):
            name = "landwalk" if ability.name.endswith("walk") else ability.name
            found += [ability] if name in names and ability.condition is None else []
        elif isinstance(ability, c.Shield) and ability.player is None and not ability.condition:
            if ability.kind in names:
                found.append(ability)
            elif f"{ability.kind} from any color" in names:
                colors = [t for t in terms.walk(ability.against) if isinstance(t, terms.HasColor)]
                found += [replace(ability, against=color) for color in colors]
                found += [Keyword(ability.kind)] if colors else []
    return tuple(dict.fromkeys(found))


def _once_each_turn(ability: Ability) -> Ability:
    if isinstance(ability, Activated) and ability.limit != "game":
        return replace(ability, limit="turn", times=1)
    if isinstance(ability, ManaAbility):
        return replace(ability, limit=ability.limit or "turn")
    return ability


def _is_lent(ability: Ability, which: str) -> bool:
    if isinstance(ability, Unread):
        return bool(ability.touches & _ACTIVATED)
    if isinstance(ability, TapTrigger | Ward):
        return which == "triggered_too"
    if isinstance(ability, ManaAbility):
        return which not in ("loyalty", "not_mana")
    if not isinstance(ability, Activated) or ability.special:
        return False
    return which != ("not_loyalty" if ability.keyword == "loyalty" else "loyalty")


def _against_you(rules: tuple[Ability, ...], source: GameObject) -> tuple[Ability, ...]:
    """ "Your opponents" are the source's, not the shielded object's. Only you ever target."""
    spared = Who.OPPONENT if source.controller == YOU else Who.YOU
    return tuple(
        replace(rule, by=Who.ANYONE) if isinstance(rule, c.Shield) else rule
        for rule in rules
        if not isinstance(rule, c.Shield) or rule.by is not spared
    )
