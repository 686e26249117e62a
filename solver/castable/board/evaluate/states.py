"""The tests that `Is` names."""

from collections.abc import Callable, Sequence

from castable.board.context import Context
from castable.board.evaluate.doubt import hidden, left_open, unstated
from castable.board.evaluate.earlier_spells import earlier_spell_passes
from castable.board.evaluate.facts import (
    chosen_for,
    commanders,
    host_id,
    object_or_player,
    spells_cast,
    subject_of,
    tallied,
)
from castable.board.evaluate.traits import colors_of, known
from castable.board.objects import GameObject
from castable.board.printed import is_face_down
from castable_models.cards.card import DOUBLE_FACED
from castable_models.oracle.clues import clues_of
from castable_models.oracle.facts import (
    has_rules_text,
    may_be_activated,
    may_trigger,
    names_counter,
)
from castable_models.position.state import TRIGGERED
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import Activated, SpellAbility
from castable_models.vocabulary.clues import Clue
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import TapSymbol
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import HasType, Objects, Zone
from castable_models.vocabulary.type_words import PERMANENT_TYPES

Test = Callable[[GameObject, Context], bool]

# Looking up a member of an enum is slow.
_BATTLEFIELD, _STACK = Zone.BATTLEFIELD, Zone.STACK


_ANY_CREATURE = Target((Objects(HasType("creature")),))


def attachments(obj: GameObject, context: Context) -> Sequence[GameObject]:
    return context.board.attached_to(obj.entry.id)


def _is_ability(obj: GameObject, context: Context) -> bool:
    return obj.on_stack is not None and obj.on_stack.ability


def _is_spell(obj: GameObject, context: Context) -> bool:
    return obj.zone is _STACK and (obj.on_stack is None or not obj.on_stack.ability)


def _has_generic_cost(obj: GameObject, context: Context) -> bool:
    cost = known(obj).mana_cost
    return cost is not None and not cost.symbols and not cost.xs


def _is_card(obj: GameObject, context: Context) -> bool:
    return not obj.entry.token and (obj.on_stack is None or not obj.on_stack.ability)


def _is_activated(obj: GameObject, context: Context) -> bool:
    """A position names only an ability's source, so the source's text has to tell the kind."""
    if not _is_ability(obj, context):
        return False
    card, text = obj.entry.card, obj.on_stack.text if obj.on_stack else None
    if text and text.lower().startswith((TRIGGERED, "when", "at ")):
        return False  # CR 603.1
    if card is None:
        raise hidden()
    if not (may_be_activated(card) or obj.traits.of(Activated)):
        return False  # CR 602.1
    if obj.traits.keywords or may_trigger(card):
        raise unstated("whether its ability on the stack is activated or triggered", obj)
    return True


def _is_modified(obj: GameObject, context: Context) -> bool:
    """CR 700.9."""
    return tallied(obj.entry.counters, None) > 0 or any(
        "equipment" in known(o).types
        or ("aura" in o.traits.types and o.controller == obj.controller)
        for o in attachments(obj, context)
    )


def _is_effect_target(obj: GameObject, context: Context) -> bool:
    if context.source.effect_target is None:
        raise unstated("what its effect applies to", context.source)
    return obj.entry.id == context.source.effect_target


def _is_among_effects(obj: GameObject, context: Context) -> bool:
    effects = [effect for player in context.board.state.players for effect in player.effects]
    return any(effect.card is not None and effect.card.name == obj.name for effect in effects)


def _is_chosen(obj: GameObject, context: Context) -> bool:
    chosen = context.source.entry.chosen
    if not any(context.board.by_id(choice) for choice in chosen):
        raise unstated("the id of the permanent that was chosen", context.source)
    return obj.entry.id in chosen


def _is_paired(obj: GameObject, context: Context) -> bool:
    """CR 702.95b: it is the source or its partner, whose id the source has as `chosen`."""
    source = context.source
    chosen = chosen_for(source)
    partner = next(filter(None, map(context.board.by_id, chosen)), None)
    if partner is None or partner.zone is not _BATTLEFIELD:
        return False
    return obj.entry.id in (source.entry.id, partner.entry.id)


def _is_namesake(obj: GameObject, context: Context) -> bool:
    """It is played by the owner of the card that an effect speaks of, and has that card's name."""
    source = context.source
    card = None if source.effect_target is None else context.board.by_id(source.effect_target)
    if card is not None:
        shared = not set(known(card).names).isdisjoint(known(obj).names)
        return shared and obj.controller == card.entry.owner
    if obj.controller == source.controller:
        return False
    names = {name.casefold() for name in known(obj).names}
    return any(str(name).casefold() in names for name in chosen_for(source))


def _is_like_last_spell(obj: GameObject, context: Context) -> bool:
    """It shares a colour with the spell most recently cast, which is some player's last."""
    state = context.board.state
    last = [spell for n in range(len(state.players)) for spell in spells_cast(state, n)[-1:]]
    colors = colors_of(obj)
    shared = {
        earlier_spell_passes(lambda it, _: not colors_of(it).isdisjoint(colors), spell, context)
        for spell in last
    }
    if len(shared) > 1:
        raise unstated("who cast the last spell", context.source)
    return any(shared)


def _is_cast_since(obj: GameObject, context: Context) -> bool:
    """One of this turn's spells, cast when the spell that made the effect had surely resolved.

    An ability may resolve at any time after its card was cast, and an instant may be a response.
    """
    source = context.source
    spells = spells_cast(context.board.state, source.controller)
    places = [n for n, spell in enumerate(spells) if spell.entry.card == source.entry.card]
    if not places or spells[places[-1]].traits.types.isdisjoint(("instant", "sorcery")):
        return False
    if all(spell.id != obj.id for spell in spells[places[-1] + 1 :]):
        return False
    return "instant" not in known(obj).types and "flash" not in obj.traits.keywords


def _is_off_identity(obj: GameObject, context: Context) -> bool:
    """It has a colour outside your commanders' identity, if you have one (CR 903.4f)."""
    you = context.source.controller
    cards = [entry.card for entry in commanders(context.board.state) if entry.owner == you]
    if None in cards:
        raise hidden()
    identity = "".join(card.color_identity for card in cards if card)
    return bool(cards) and not colors_of(obj) <= set(identity)


def _is_granter(obj: GameObject, context: Context) -> bool:
    """Granting an ability names its granter by id. One that the position states has none."""
    raise unstated("what gave it its ability", context.source)


def _is_imprinted(obj: GameObject, context: Context) -> bool:
    source = context.source.entry
    return source.imprinted == obj.entry.id or obj.entry.imprinted == source.id


def _is_exiled_by_you(obj: GameObject, context: Context) -> bool:
    """Its link tells, or else its counters, if no opponent shows a card that deals in them."""
    board, you = context.board, context.source.controller
    for other in board.objects(_BATTLEFIELD):
        if other.entry.imprinted == obj.id or obj.entry.imprinted == other.id:
            return other.controller == you
    theirs = [o.entry.card for o in board.seen if o.controller != you and o.id != obj.id]
    kinds = [kind for kind, _ in obj.entry.counters]
    if not kinds or any(card and names_counter(card, kind) for card in theirs for kind in kinds):
        raise unstated("who exiled it; link it to that permanent with `imprinted`", obj)
    return True


def _may_make_mana(obj: GameObject, context: Context) -> bool:
    """It has a mana ability that works where it is, and is untapped if that needs it to be."""
    traits = known(obj)
    return any(
        obj.zone in ability.zones and not (obj.entry.tapped and TapSymbol() in ability.cost)
        for ability in traits.of(ManaAbility)
    ) or any(obj.zone in u.zones and Touches.MORE_MANA in u.touches for u in traits.of(Unread))


def _is_top(obj: GameObject, context: Context) -> bool:
    """CR 401.2, 404.1. A position lists a library top first and a graveyard oldest first."""
    cards = context.board.zone(obj.controller, obj.zone)
    return bool(cards) and cards[0 if obj.zone is Zone.LIBRARY else -1].entry.id == obj.entry.id


def _has_attacked(obj: GameObject, context: Context) -> bool:
    state = context.board.state
    if obj.entry.attacking:
        return True
    seat = state.players[obj.controller]
    unseen = tallied(seat.this_turn, "attackers") - sum(e.attacking for e in seat.battlefield)
    if obj.controller != state.active or unseen <= 0 or "creature" not in known(obj).types:
        return False
    raise unstated("whether it attacked this turn", obj)


def _is_unblocked(obj: GameObject, context: Context) -> bool:
    """CR 509.1h: an attacker is neither blocked nor unblocked until blockers are declared."""
    declared = context.board.state.step != "declare_attackers"
    return obj.entry.attacking and declared and not obj.entry.blocked


def _with_role(role: str, context: Context) -> int:
    return sum(getattr(obj.entry, role) for obj in context.board.objects(_BATTLEFIELD))


def _fights(role: str, other_role: str, host: bool) -> Test:
    """Blocking, or blocked by, the source or its host. One blocker or one blocked settles it."""

    def test(obj: GameObject, context: Context) -> bool:
        other = object_or_player(host_id(context.source), context) if host else context.source
        if isinstance(other, GameObject) and other.zone is _STACK:
            raise unstated("which creature is meant", other)
        if not isinstance(other, GameObject) or not getattr(other.entry, other_role):
            return False
        if not getattr(obj.entry, role):
            return False
        if _with_role(role, context) > 1 and _with_role(other_role, context) > 1:
            raise unstated("which creature blocks which", obj)
        return True

    return test


def _has_ability(kinds: tuple[type, ...], touches: set[Touches]) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        abilities = known(obj).abilities
        if any(isinstance(a, kinds) and not getattr(a, "special", False) for a in abilities):
            return True
        for line in obj.traits.of(Unread):
            if line.touches & touches:
                raise left_open(obj, line)
        return False

    return test


def _has_tap_ability(obj: GameObject, context: Context) -> bool:
    traits = known(obj)
    abilities: tuple[Activated | ManaAbility, ...] = traits.of(Activated) + traits.of(ManaAbility)
    return any(TapSymbol() in ability.cost for ability in abilities) or any(
        Clue.TAP_IN_COST in clues_of(line, obj.entry.card) for line in traits.of(Unread)
    )


def _has_two_activated(obj: GameObject, context: Context) -> bool:
    """It has an activated ability besides the one that asks."""
    traits = known(obj)
    if len(traits.of(ManaAbility)) + sum(not each.special for each in traits.of(Activated)) > 1:
        return True
    for line in traits.of(Unread):
        if line.touches & {Touches.OWN_ABILITY, Touches.MORE_MANA}:
            raise left_open(obj, line)
    return False


def _has_enchant_creature(obj: GameObject, context: Context) -> bool:
    """With no further words, or by being bestowed (CR 702.103b)."""
    traits = known(obj)
    aims = [each.targeting.targets for each in traits.of(SpellAbility)]
    return "aura" in traits.types and ("bestow" in traits.keywords or (_ANY_CREATURE,) in aims)


def _has_no_abilities(obj: GameObject, context: Context) -> bool:
    card = known(obj).text_of
    if not all([isinstance(each, Continuous) and each.lost for each in obj.traits.abilities]):
        return False
    return not (card and has_rules_text(card.faces[obj.entry.face]))


def _has_layout(*layouts: str) -> Test:
    def test(obj: GameObject, context: Context) -> bool:
        if obj.entry.card is None:
            raise hidden()
        return obj.entry.card.layout in layouts

    return test


_is_double_faced = _has_layout(*DOUBLE_FACED)


def _is_exiled_by(way: str) -> Test:
    return lambda obj, context: obj.entry.exiled_by == way


STATES: dict[str, Test] = {
    "this": lambda obj, context: obj.entry.id == context.source.entry.id,
    "host": lambda obj, context: obj.entry.id == host_id(context.source),
    "effect_target": _is_effect_target,
    "chosen": _is_chosen,
    "granter": _is_granter,
    "paired": _is_paired,
    "namesake": _is_namesake,
    "like_last_spell": _is_like_last_spell,
    "cast_since": _is_cast_since,
    "used": lambda obj, context: bool(obj.entry.used),
    "off_identity": _is_off_identity,
    "prepared": lambda obj, context: obj.entry.prepared,
    "subject": lambda obj, context: obj.entry.id == subject_of(context).entry.id,
    "imprinted": _is_imprinted,
    "exiled_by_you": _is_exiled_by_you,
    "mana_source": _may_make_mana,
    "card": _is_card,
    "token": lambda obj, context: obj.entry.token,
    "permanent": lambda obj, context: obj.zone is _BATTLEFIELD,
    "permanent_type": lambda obj, context: not PERMANENT_TYPES.isdisjoint(known(obj).types),
    "spell": _is_spell,
    "ability": _is_ability,
    "activated": _is_activated,
    "triggered": lambda obj, context: _is_ability(obj, context) and not _is_activated(obj, context),
    "tapped": lambda obj, context: obj.entry.tapped,
    "damaged": lambda obj, context: obj.entry.damage > 0,
    "untapped": lambda obj, context: not obj.entry.tapped,
    "attacking": lambda obj, context: obj.entry.attacking,
    "attacked": _has_attacked,
    "alone": lambda obj, context: _with_role("attacking", context) == 1,
    "blocking_this": _fights("blocking", "blocked", host=False),
    "blocking_host": _fights("blocking", "blocked", host=True),
    "blocked_by_this": _fights("blocked", "blocking", host=False),
    "blocked_by_host": _fights("blocked", "blocking", host=True),
    "blocking": lambda obj, context: obj.entry.blocking,
    "blocked": lambda obj, context: obj.entry.blocked,
    "unblocked": _is_unblocked,
    "face_down": lambda obj, context: is_face_down(obj.entry, obj.zone),
    "summoning_sick": lambda obj, context: obj.entry.summoning_sick or obj.entry.entered_this_turn,
    "entered_this_turn": lambda obj, context: obj.entry.entered_this_turn,
    "discarded_this_turn": lambda obj, context: obj.entry.discarded_this_turn,
    "commander": lambda obj, context: obj.entry.commander,
    "attached": lambda obj, context: obj.entry.attached_to is not None,
    "modified": _is_modified,
    "top": _is_top,
    "colorless": lambda obj, context: not colors_of(obj),
    "monocolored": lambda obj, context: len(colors_of(obj)) == 1,
    "multicolored": lambda obj, context: len(colors_of(obj)) > 1,
    "historic": lambda obj, context: (  # CR 700.6
        not known(obj).types.isdisjoint(("legendary", "artifact", "saga"))
    ),
    "double_faced": _is_double_faced,
    "transformed": lambda obj, context: obj.entry.face > 0 and _is_double_faced(obj, context),
    "adventurer": _has_layout("adventure"),
    "generic_cost": _has_generic_cost,
    "among_effects": _is_among_effects,
    "cloaked": lambda obj, context: obj.entry.face_down and "cloak" in obj.entry.cast_with,
    "foretold": _is_exiled_by("foretell"),
    "plotted": _is_exiled_by("plot"),
    "warped": _is_exiled_by("warp"),
    "with_mana_ability": _has_ability((ManaAbility,), {Touches.MORE_MANA}),
    "with_activated_ability": _has_ability(
        (Activated, ManaAbility), {Touches.OWN_ABILITY, Touches.MORE_MANA}
    ),
    "with_tap_ability": _has_tap_ability,
    "with_another_activated_ability": _has_two_activated,
    "with_enchant_creature_ability": _has_enchant_creature,
    "without_abilities": _has_no_abilities,
}
