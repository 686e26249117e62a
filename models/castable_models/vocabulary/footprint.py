"""What a cost or an ability reads of the game, and what it changes.

Two mana abilities can be used in either order unless one changes what the other reads. A kind of
term that has no row here reads and changes everything.
"""

import msgspec

from castable_models.caching import cached
from castable_models.vocabulary import abilities, casting, continuous, costs, targets
from castable_models.vocabulary import mana_abilities as mana
from castable_models.vocabulary import terms as t
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.terms import HOST, THIS, Term, Who, Zone

TAPS = 1 << 0
"""What is tapped."""
PERMANENTS, HAND, GRAVEYARD, EXILE, LIBRARY = 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5
"""Which objects are in each zone."""
LIFE, COUNTERS, POOL, TALLIES = 1 << 6, 1 << 7, 1 << 8, 1 << 9
"""Your life, counters, mana and `this_turn`."""
TRAITS = 1 << 10
"""Power, toughness, and keywords such as flying."""
MANA_RULES, PLAY_RULES = 1 << 11, 1 << 12
"""The static abilities that bear on mana abilities and paying; those that bear only on plays."""
NEW_USES = 1 << 13
"""What objects can be used for, beyond where they are: one is untapped, or may die of a counter."""
THEIR_LIFE = 1 << 14
"""Your opponents' life, and what they have gained or lost this turn."""
CHANGEABLE = (1 << 15) - 1
"""All that paying a cost can change."""
SETTING = 1 << 15
"""Facts of the position that no payment changes: the step, a commander, what was chosen."""
X_VALUE, MANA_VALUE, TARGETS = 1 << 16, 1 << 17, 1 << 18
"""What is announced with the play itself."""
EVERYTHING = (1 << 19) - 1

ZONES = {
    Zone.BATTLEFIELD: PERMANENTS, Zone.HAND: HAND, Zone.GRAVEYARD: GRAVEYARD, Zone.EXILE: EXILE,
    Zone.LIBRARY: LIBRARY, Zone.STACK: SETTING, Zone.COMMAND: SETTING, Zone.OUTSIDE: SETTING,
}  # fmt: skip


class Footprint(msgspec.Struct, frozen=True, gc=False):
    reads: int
    """Beyond whether its costs' objects are there, which a payment keeps count of."""
    helped_by: int
    """Those of `reads` in which a mana ability could make a change for the better."""
    changes: int
    """By being paid or activated; for a static ability, by ceasing to apply."""
    takes_others: bool
    """Its costs involve objects other than its own source."""

    @property
    def is_fixed(self) -> bool:
        """It does the same in every position."""
        return not self.reads

    @property
    def is_steady(self) -> bool:
        """It does the same whatever has been paid before it."""
        return not self.reads & (CHANGEABLE | X_VALUE)


_KEEPING_DIRECTION: tuple[type[Term], ...] = (
    *(t.Both, t.Either, t.Sum, t.Divided, t.Extreme, t.Count, t.Distinct, t.MostAlike),
    *(t.CountersOn, t.Symbols, t.Devotion, t.Party, t.Objects, mana.Adds, mana.AddsFrom),
    *(mana.AddsEither, mana.AddsDevotion, mana.Palette, mana.ManaAbility, mana.TapTrigger),
    *(targets.Targeting, targets.Target, targets.Modes, targets.Mode, casting.SpellAbility),
    *(casting.Activated, casting.Permission, casting.AlternativeCost, casting.OptionalCost),
    *(casting.CastOnly, casting.AsThoughFlash),
)
"""More of what is in them is more of, or better for, the whole."""
_STRUCTURAL: tuple[type[Term], ...] = (
    *(t.AllOf, t.AnyOf, t.Non, t.Both, t.Either, t.Not, t.Compare, t.Count, t.Scaled, t.Sum),
    *(t.Divided, t.Extreme, t.IfElse, t.ControlledBy, t.OwnedBy, t.InZone, t.HasType, t.HasColor),
    *(t.Named, t.HasSymbol, t.WithId, costs.PayMana, costs.PayManaCost, costs.Waterbend),
    *(costs.TapSymbol, costs.UntapSymbol, costs.PayLife, costs.PayPlayerCounters, costs.OneOf),
    *(costs.RemoveCounters, costs.PutCounters, costs.FromLibrary, costs.Gesture, mana.Adds),
    *(mana.AddsEither, mana.AddsIf, mana.AddsFrom, mana.AddsProduced, abilities.Plays),
    *(targets.Targeting, targets.Target, targets.Modes, targets.Mode, abilities.Ability),
    continuous.Change,
)
"""They read only what the terms in them do."""
_READS: dict[type[Term], int] = {
    **dict.fromkeys(
        (t.During, t.ThisIs, t.Chose, t.HasChosen, t.Meets, t.Attacks, t.CastFrom, t.CastWith,
         t.Unstated, t.UnstatedNumber, t.SpellsCast, t.PlayersWho, t.AmongPlayers, t.Symbols,
         t.CommanderCasts, t.ChosenNumber, t.TurnsTaken, t.WasChosen, t.TimesPaid,
         t.ManaSpent), SETTING),
    **dict.fromkeys(
        (t.Devotion, t.Party, t.AttachedTo, t.Bears, t.CouldProduce, mana.AddsDevotion),
        PERMANENTS),
    **dict.fromkeys((t.HasCounters, t.CountersOn, t.PlayerCounters), COUNTERS),
    **dict.fromkeys((t.Targets, t.TargetCount, t.Aims), TARGETS),
    **dict.fromkeys((t.UnspentMana, mana.DoublesPool), POOL),
    t.X: X_VALUE, t.Parity: MANA_VALUE, t.HasKeyword: TRAITS, t.Topmost: GRAVEYARD,
    mana.Palette: SETTING,
}  # fmt: skip
_STATS = {
    "power": TRAITS, "toughness": TRAITS, "mana_value": MANA_VALUE, "targets": TARGETS,
    "counter": COUNTERS, "crew_power": TRAITS, "saddle_power": TRAITS, "base_power": TRAITS,
    "base_toughness": TRAITS,
}  # fmt: skip
_STATES = {
    "tapped": TAPS, "untapped": TAPS, "modified": COUNTERS | PERMANENTS, "top": LIBRARY,
    "discarded_this_turn": GRAVEYARD, "imprinted": EXILE, "alone": PERMANENTS,
    "attached": PERMANENTS, "paired": PERMANENTS, "damaged": PERMANENTS,
    "exiled_by_you": PERMANENTS, "mana_source": TAPS,
    **dict.fromkeys(("this", "card", "token", "permanent", "permanent_type", "spell"), 0),
    **dict.fromkeys(
        ("host", "effect_target", "chosen", "granter", "namesake", "like_last_spell", "cast_since",
         "among_effects",
         "used", "off_identity", "prepared", "subject", "ability", "activated", "triggered",
         "attacking", "attacked", "blocking_this", "blocking_host", "blocked_by_this",
         "blocked_by_host", "blocking", "blocked", "unblocked", "face_down", "summoning_sick",
         "entered_this_turn", "commander", "colorless", "monocolored", "multicolored", "historic",
         "double_faced", "transformed", "adventurer", "foretold", "plotted", "warped", "cloaked",
         "with_mana_ability", "with_activated_ability", "with_tap_ability",
         "with_another_activated_ability", "with_enchant_creature_ability"), SETTING),
    "without_abilities": TRAITS, **dict.fromkeys(t.DESIGNATIONS, COUNTERS),
}  # fmt: skip
_OF_PLAYERS = {"counters": COUNTERS, "unlocked_doors": PERMANENTS, "unspent_mana": POOL}
_LIFE_TALLIES = ("life_gained", "life_lost", "damage_taken", "noncombat_damage_taken")
_LIVES = {Who.YOU: LIFE, Who.OPPONENT: THEIR_LIFE}
_ARRIVALS = {
    Verb.SACRIFICE: GRAVEYARD | EXILE, Verb.DISCARD: GRAVEYARD | EXILE, Verb.EXILE: EXILE,
    Verb.TO_GRAVEYARD: GRAVEYARD | EXILE, Verb.RETURN: HAND, Verb.TO_LIBRARY: LIBRARY,
}  # fmt: skip
LEAVING = frozenset(_ARRIVALS)
"""The verbs that take an object from its zone."""
_SIZES = (continuous.Boost, continuous.BasePower, continuous.SwitchPower)
_OF_PLAYS: tuple[type[Term], ...] = (
    *(casting.Permission, casting.AlternativeCost, casting.OptionalCost, casting.AsThoughFlash),
    *(casting.ExtraLands, casting.MoreUses, casting.CastOnly, continuous.Lure, abilities.Unread),
    *(continuous.IgnorePlayerHexproof, casting.KeywordCostChange),
)


@cached(16384)
def footprint(term: Term | tuple[Term, ...]) -> Footprint:
    """Of a cost, a whole cost, an ability, or any other term."""
    parts = term.cost if isinstance(term, mana.ManaAbility) else term
    takes_others = any(
        (isinstance(part, costs.Use) and not costs.is_own(part))
        or (isinstance(part, costs.RemoveCounters) and part.among is not None)
        or (isinstance(part, costs.PutCounters) and part.on is not None)
        for part in t.walk(parts)
    )
    return Footprint(_reads(term), _helped_by(term, True), _changes(term), takes_others)


def _parts(term: Term) -> tuple[object, ...]:
    match term:
        case continuous.Continuous():
            return term.affects.filter, term.condition, term.changes
        case mana.ManaAbility():  # Its restriction asks about the play, and not the board.
            return term.cost, term.adds, term.condition
        case continuous.AddAbilities():  # They are read where they are granted.
            return ()
        case Ward():  # It asks for its cost only once the play has been paid for.
            return ()
    return msgspec.structs.astuple(term)


def _reads(term: object) -> int:
    found = 0
    if isinstance(term, costs.Use):  # A payment keeps count of which objects are tapped.
        return _reads_itself(term) | _reads(term.objects.filter) & ~TAPS | _reads(term.count)
    if isinstance(term, Term):
        return _reads_itself(term) | _reads(_parts(term))
    for part in term if isinstance(term, tuple) else ():
        found |= _reads(part)
    return found


def _reads_itself(term: Term) -> int:
    """Apart from the terms in it."""
    match term:
        case t.Objects(test, zones):
            return SETTING | (0 if test in (THIS, HOST) else _zones(zones))
        case t.Is(state):
            return _STATES.get(state, EVERYTHING)
        case t.StatIs(stat) | t.StatOf(stat) | t.Aggregate(_, stat) | costs.Total(stat):
            return SETTING | _STATS.get(stat, 0)
        case t.Shares(aspect) | t.Distinct(aspect) | t.MostAlike(aspect):
            return SETTING | _STATS.get(aspect, 0)
        case t.Compares(left, _, right):
            return SETTING | _STATS.get(left, 0) | _STATS.get(right, 0)
        case t.OfPlayers("life", who):
            return SETTING | _LIVES.get(who, LIFE | THEIR_LIFE)
        case t.ThisTurn(key, who) if key in _LIFE_TALLIES:
            return _LIVES.get(who, LIFE | THEIR_LIFE)
        case ChangesLife(how="floor"):
            return LIFE
        case t.OfPlayers(what, who):
            return SETTING | (0 if who is Who.OPPONENT else _OF_PLAYERS.get(what, 0))
        case t.ThisTurn(_, who):
            return SETTING if who is Who.OPPONENT else TALLIES
        case costs.Use(verb=verb):
            looks = verb is Verb.REVEAL or term.different_names or term.pays_its_cost
            shown = _zones(term.objects.zones) if looks else 0
            reduces = term.reduces_by or term.reduces_each
            return shown | (SETTING | (TRAITS if term.reduces_by == "power" else 0)) * bool(reduces)
        case mana.ManaAbility():
            return SETTING if term.limit or term.sorcery_timing else 0
        case continuous.Change():
            return SETTING
    return _READS.get(type(term), 0 if isinstance(term, _STRUCTURAL) else EVERYTHING)


def _zones(zones: tuple[Zone, ...]) -> int:
    found = 0
    for zone in zones:
        found |= ZONES[zone]
    return found


def _helped_by(term: object, wants_more: bool) -> int:
    """Mana abilities only take permanents away, which is no help to what wants more of them."""
    match term:
        case tuple():
            found = 0
            for part in term:
                found |= _helped_by(part, wants_more)
            return found
        case t.Not(part):
            return _helped_by(part, not wants_more)
        case t.Compare(left, comparison, right) if comparison not in ("==", "!="):
            more = wants_more == (comparison[0] == ">")
            return _helped_by(left, more) | _helped_by(right, not more)
        case t.Scaled(amount, int(factor)):
            return _helped_by(amount, wants_more == (factor >= 0))
        case t.Aggregate(how) if how != "least" and wants_more:
            return _reads_itself(term) & CHANGEABLE | _helped_by(term.objects, True)
        case costs.Use(_, objects, count):
            arrivals = (
                _zones(objects.zones) & ~PERMANENTS
                if term.different_names or term.pays_its_cost
                else 0
            )
            return (_reads(objects.filter) & ~TAPS | _reads(count) | arrivals) & CHANGEABLE
        case casting.CostModifier(change):
            return _helped_by(_parts(term), wants_more == (change == "less"))
        case Term() if wants_more and isinstance(term, _KEEPING_DIRECTION):
            own = _reads_itself(term) & CHANGEABLE & ~PERMANENTS
            return own | _helped_by(_parts(term), True)
    return _reads(term) & CHANGEABLE


def changes_of(verb: Verb, zone: Zone) -> int:
    """What doing this to an object in that zone changes, apart from the object's own abilities."""
    if verb in _ARRIVALS:
        return ZONES[zone] & CHANGEABLE | _ARRIVALS[verb] | TALLIES
    return TAPS if verb is Verb.TAP else TAPS | NEW_USES if verb is Verb.UNTAP else 0


def _changes(term: object) -> int:
    found = 0
    match term:
        case tuple():
            for part in term:
                found |= _changes(part)
        case mana.ManaAbility():
            found = POOL | _changes(term.cost) | (LIFE if term.damage or term.life_gain else 0)
            found |= changes_of(Verb.SACRIFICE, Zone.BATTLEFIELD) if term.then_sacrifice else 0
            found |= (COUNTERS if term.marks else 0) | (THEIR_LIFE if term.opponents_gain else 0)
        case costs.Cost():
            found = _changes_by_paying(term)
        case abilities.Ability():
            found = _changes_by_leaving(term)
    return found


def _changes_by_paying(cost: costs.Cost) -> int:
    match cost:
        case costs.Use(verb, objects):
            found = 0
            for zone in objects.zones:
                found |= changes_of(verb, zone)
            return found
        case costs.TapSymbol() | costs.Waterbend():
            return TAPS
        case costs.UntapSymbol():
            return changes_of(Verb.UNTAP, Zone.BATTLEFIELD)
        case costs.PayMana() | costs.PayManaCost():
            return POOL
        case costs.PayLife():
            return LIFE
        case costs.PayPlayerCounters(kind):
            return COUNTERS | (TALLIES if kind == "energy" else 0)
        case costs.RemoveCounters(kind) | costs.PutCounters(kind):
            may_kill = kind is None or "/" in kind or kind == "loyalty"
            dying = TRAITS | NEW_USES | changes_of(Verb.SACRIFICE, Zone.BATTLEFIELD)  # CR 704.5f
            return COUNTERS | (dying if may_kill else 0)
        case costs.FromLibrary():
            return LIBRARY | GRAVEYARD | EXILE | TALLIES
        case costs.OneOf(choices):
            return _changes(choices)
        case costs.Gesture():
            return 0
    return CHANGEABLE


def _changes_by_leaving(ability: abilities.Ability) -> int:
    match ability:
        case continuous.Continuous():
            found = 0 if ability.affects.zones == (Zone.BATTLEFIELD,) else PLAY_RULES
            for change in ability.changes:
                found |= _changes_by_effect(change)
            return MANA_RULES | PLAY_RULES if found & MANA_RULES else TRAITS | found
        case abilities.Keyword(name):
            return MANA_RULES if name == "haste" else TRAITS
        case casting.Activated() | Ward() | ChangesDamage(players=None):
            return 0
        case ChangesDamage() | ChangesLife():
            return MANA_RULES
        case continuous.Crews():
            return TRAITS
        case continuous.Shield(player=player):
            return MANA_RULES | PLAY_RULES if player else 0
        case casting.Prohibition() | casting.CostModifier() | casting.AdditionalCost():
            plays = ability.plays
            on_mana = plays and "activate" in plays.actions and plays.mana_abilities != "not"
            return PLAY_RULES | (MANA_RULES if on_mana else 0)
    return PLAY_RULES if isinstance(ability, _OF_PLAYS) else MANA_RULES | PLAY_RULES


def _changes_by_effect(change: continuous.Change) -> int:
    """The rules that one part of a continuous effect bears on, beyond the traits that it gives."""
    if not isinstance(change, continuous.AddAbilities):
        return 0 if isinstance(change, _SIZES) else MANA_RULES
    found = 0
    for each in change.abilities:
        if isinstance(each, continuous.Shield):  # Only protection does more than bar targeting.
            found |= MANA_RULES if each.player or each.kind == "protection" else PLAY_RULES
        elif isinstance(each, abilities.Keyword):
            found |= MANA_RULES if each.name in _PAYING_KEYWORDS else 0
        elif isinstance(each, ChangesDamage):
            found |= _changes_by_leaving(each)
        elif not isinstance(each, Ward):
            found |= MANA_RULES
    return found


_PAYING_KEYWORDS = ("haste", "convoke", "improvise", "delve", "changeling")


@cached(4096)
def aims_at_triggers(term: Term | tuple[Term, ...]) -> bool:
    """Whether it has a target that a triggered ability could be."""
    aims = [each.objects for each in t.walk(term) if isinstance(each, targets.Target)]
    states = {each.state for each in t.walk(tuple(aims)) if isinstance(each, t.Is)}
    return "triggered" in states or ("ability" in states and "activated" not in states)
