"""The gains of abilities. A kind that is not named here could do anything."""

from collections.abc import Iterable

from castable.planning.effect_gains import EffectReader
from castable.planning.gains import (
    FIELD,
    HAND,
    LIBRARY,
    OTHERS,
    OWN,
    YARD,
    Boon,
    Discount,
    happenings_of,
    most,
    parts_of,
)
from castable.planning.profile import ENDLESS, SUBSTITUTES, only_lands
from castable_models.mana import BASIC_LAND_MANA, COLORS, ManaCost
from castable_models.oracle.reader import read_effect_text, read_granted
from castable_models.oracle.resolution import (
    ability_program,
    delayed_triggers,
    script_of_text,
)
from castable_models.oracle.resolution.keywords import has_script
from castable_models.vocabulary import casting, continuous, costs, effects, mana_abilities, terms
from castable_models.vocabulary.abilities import Ability, Keyword, Plays, Touches, Unread
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.losing import CannotLose
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Filter, Objects, Who, Zone

_ONLY_HINDERING = frozenset(
    {Touches.SIZE, Touches.TARGETING, Touches.OWN_TARGETS, Touches.DEARER, Touches.FORBIDS}
) | {Touches.LESS_MANA}
_OF_ITS_CARD = frozenset({Touches.OWN_ABILITY, Touches.OWN_CAST})
_IDLE_ABILITIES = (
    *(casting.SpellAbility, casting.XRule, casting.CastOnly, casting.Prototype, Ward),
    *(casting.Prohibition, casting.CostProhibition, casting.AsThoughFlash, CannotLose),
    *(continuous.Shield, continuous.Crews, continuous.IgnorePlayerHexproof, continuous.Lure),
    *(continuous.Cannot, continuous.MoreDevotion, ChangesDamage, ChangesLife),
    *(mana_abilities.SpendOnly, mana_abilities.SharesMana),
)
_RESHAPING = (
    *(continuous.AddTypes, continuous.SetTypes, continuous.RemoveTypes, continuous.SetColors),
    *(continuous.EveryCreatureType, continuous.BorrowTypes),
)
_IDLE_CHANGES = (
    *(continuous.Boost, continuous.BasePower, continuous.SwitchPower),
    *(continuous.AddRules, continuous.IgnoreHexproof),
)


class GainsReader(EffectReader):
    def text(self, text: str, times: int = 1) -> None:
        abilities = read_effect_text(text).abilities
        if any(isinstance(each, Unread) for each in abilities):
            gained = read_granted(text).abilities
            abilities = abilities if any(isinstance(a, Unread) for a in gained) else gained
        before = self._repeat(times)
        self.granted(abilities, script_of_text(text))
        self.granted((), effects.Script(delayed_triggers(None, 0, text)))
        self._times = before

    def granted(self, abilities: Iterable[Ability], script: effects.Script) -> None:
        was, self._is_granted = self._is_granted, True
        for ability in abilities:
            self.static(ability)
        before = self._repeat(ENDLESS)
        for trigger in script.triggers:
            if happenings_of(trigger, self.yours):
                self.trigger(trigger)
        for replacement in script.replacements:
            self.replacement(replacement)
        for rule in script.rules:
            self.rule(rule)
        self._times, self._is_granted = before, was

    def activated(self, ability: ManaAbility | casting.Activated) -> None:
        self.pay(ability.cost)
        if isinstance(ability, ManaAbility):
            self.mana(ability.adds)
        elif not ability.special:
            self.aim_at(ability.targeting)
            self.program(ability_program(ability.text, self.face))
        elif ability.keyword not in ("morph", "megamorph", "disguise", "unlock"):
            self.give(Boon.ANYTHING)

    def static(self, ability: Ability) -> None:
        """Any ability that works by itself, and one that is granted, however often it is used."""
        plays: Plays | None = getattr(ability, "plays", None)
        not_you = Who.OPPONENT if self.yours else Who.YOU
        if (plays and plays.by is not_you) or isinstance(ability, _IDLE_ABILITIES):
            return
        if not (self._on_plays(ability, not_you) or self._on_objects(ability, not_you)):
            self.give(Boon.ANYTHING)

    def _on_plays(self, ability: Ability, not_you: Who) -> bool:
        match ability:
            case ManaAbility() | casting.Activated():
                before = self._repeat(ENDLESS)
                self.activated(ability)
                self._times = before
            case casting.CostModifier(change="less", plays=Plays() as plays):
                times = most(ability.times) * self._times
                self.gains.discounts.append(Discount(plays, ability.mana, times))
            case casting.CostModifier():
                return ability.change != "less" or not self._is_granted
            case casting.AdditionalCost() | casting.Escalate() | casting.OptionalCost():
                self.pay(ability.cost)
                if isinstance(ability, casting.OptionalCost) and ability.goes_to:
                    self._put(effects.SOURCE, ability.goes_to, False)
                return not (self._is_granted or getattr(ability, "plays", None)) or not any(
                    isinstance(each, costs.Use) and each.is_chosen_first for each in ability.cost
                )
            case casting.Permission(plays=Plays(from_zones=zones) as plays) if _is_plain(ability):
                self.pay(ability.extra + (ability.instead or ()))
                such = Objects(plays.filter, zones or terms.CARD_ZONES)
                if {LIBRARY, YARD}.issuperset(such.zones) and OTHERS.isdisjoint(terms.walk(such)):
                    self._shift(such, HAND, ENDLESS)
                    return not OWN.isdisjoint(terms.walk(such)) or such.zones == (LIBRARY,)
                return False
            case casting.ExtraLands():
                self.gains.land_plays += (
                    (ability.who is not not_you) * most(ability.amount) * self._times
                )
            case casting.LeavesTo():
                self._put(effects.SOURCE, ability.zone, False)
            case casting.EntersWith():
                for line in ability.gains:
                    self.text(line)
                return all(self._counter(kind) for kind, _ in ability.counters)
            case _:
                return False
        return True

    def _on_objects(self, ability: Ability, not_you: Who) -> bool:
        match ability:
            case Keyword(name=name) if self._is_granted:
                self.give(Boon.HASTE if name == "haste" else Boon(0))
                if has_script(name):
                    self.granted((), script_of_text(name.capitalize()))
                return name not in SUBSTITUTES
            case Keyword():
                pass
            case Unread():
                touches = ability.touches if self.yours else ability.touches - _OF_ITS_CARD
                return ability.helps is not_you or touches <= _ONLY_HINDERING
            case mana_abilities.TapTrigger() if self._reaches_yours(ability.tapped):
                self.mana(ability.adds, ENDLESS)
            case mana_abilities.ManaReplacement() if self._reaches_yours(ability.tapped):
                self.mana([mana_abilities.Adds(tuple(ability.types))] if ability.types else [])
                self.give(Boon.PLENTY)
            case mana_abilities.TapTrigger() | mana_abilities.ManaReplacement():
                pass
            case effects.QuotedTrigger():
                self.granted((), script_of_text(ability.text))
            case continuous.AsThoughHaste():
                self.give(Boon.HASTE)
            case continuous.ExileInstead():
                self._shift(Objects(ability.filter, (YARD,)), ability.to, ENDLESS)
            case continuous.ChangesCounters():
                return ability.kind == "+1/+1" or self._counter(None)
            case continuous.Continuous(affects=affects):
                for change in ability.changes:
                    if isinstance(change, continuous.AddTypes) and not change.chosen:
                        self.gains.types |= set(change.words)
                    elif isinstance(change, _RESHAPING):
                        self.give(Boon.NEW_TYPES)
                return not self._reaches_yours(affects.filter) or all(
                    self._change(affects, change) for change in ability.changes
                )
            case _:
                return False
        return True

    def _reaches_yours(self, such: Filter) -> bool:
        return (OTHERS if self.yours else {THIS, *OWN}).isdisjoint(parts_of(such))

    def _change(self, affects: Objects, change: continuous.Change) -> bool:
        match change:
            case continuous.AddAbilities(abilities=abilities):
                for each in abilities:
                    if isinstance(each, casting.Permission) and _is_plain(each) and not each.plays:
                        self.pay(each.extra + (each.instead or ()))
                        self._shift(affects, HAND, ENDLESS)
                    elif affects.zones == (Zone.STACK,) and (less := _takes_off(each)):
                        plays = Plays(filter=affects.filter)
                        self.gains.discounts.append(Discount(plays, less, ENDLESS))
                    elif only_lands(affects) and (types := _taps_for_one(each)):
                        self.gains.paints += types
                    else:
                        self.granted([each], effects.Script())
            case continuous.AddKeywordByCost(keyword="flashback", cost="mana_cost", less=0):
                self._shift(affects, HAND, ENDLESS)
            case continuous.AddTypes() | continuous.SetTypes() if affects.zones == (FIELD,):
                if isinstance(change, continuous.SetTypes) and "creature" not in change.words:
                    self.give(Boon.HASTE | Boon.UNTAPPED)
                self.give(
                    Boon.PLENTY if "land" in change.words and not only_lands(affects) else Boon(0)
                )
                if colors := colors_of_types(change, affects):
                    self.gains.paints += colors
                    self.give(Boon(0) if only_lands(affects) else Boon.PLENTY)
            case continuous.AddTypes() if affects.filter == THIS:
                return not colors_of_types(change, affects)
            case continuous.RemoveTypes() if affects.zones == (FIELD,):
                self.give(Boon.HASTE)
            case continuous.EveryCreatureType() | continuous.SetColors():
                return affects.zones == (FIELD,) or affects.filter == THIS
            case continuous.LoseAbilities():
                self.give(Boon(0) if change.keywords else Boon.UNTAPPED)
            case _:
                return isinstance(change, _IDLE_CHANGES)
        return True


def colors_of_types(change: continuous.AddTypes | continuous.SetTypes, affects: Objects) -> str:
    """The mana that the basic land types among them give (CR 305.6)."""
    if change.chosen and terms.HasType("creature") not in terms.walk(affects):
        return COLORS
    return "".join(BASIC_LAND_MANA.get(word, "") for word in change.words)


def _is_plain(permission: casting.Permission) -> bool:
    """Whether the card still costs its mana cost."""
    is_paid = permission.instead is None or costs.PayManaCost() in permission.instead
    return is_paid and permission.any_mana is None and permission.face == "any"


def _takes_off(ability: Ability) -> ManaCost | None:
    """What a spell that is given this may cost less, any number of times."""
    match ability:
        case casting.CostModifier(change="less", plays=None):
            return ability.mana
        case Keyword(name=name) if name in SUBSTITUTES:
            return ManaCost(1, ("C",) * (name == "convoke"))
    return None


def _taps_for_one(ability: Ability) -> str:
    """The types of which a plain mana ability makes one; empty for any other ability."""
    match ability:
        case ManaAbility(cost=(costs.TapSymbol(),), adds=(mana_abilities.Adds(choices, 1),)):
            return "".join(choices) if all(len(each) == 1 for each in choices) else ""
    return ""
