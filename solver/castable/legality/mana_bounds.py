"""The mana that you can surely make, and the most that you could in any order of abilities."""

from functools import lru_cache

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.copies import copies_among
from castable.board.evaluate import partition
from castable.board.floating import floating
from castable.board.life import has_rules
from castable.board.mana import (
    activation,
    activation_mana,
    can_activate,
    has_x,
    reads_payment,
    shared_sources,
    summoning_sick,
    taps,
    yields,
)
from castable.board.objects import GameObject
from castable.board.pain import life_change
from castable.board.pool import Mana
from castable.board.spending import may_spend
from castable.budget import OutOfWorkError, Share
from castable.casting.proposal import Proposal
from castable.legality.changes import CARDS, mana_changes, reading
from castable.payment.encode.influence import influence_on, rules_of
from castable.payment.fast.source_sums import (
    AbilitySums,
    SourceSums,
    SureUse,
    by_its_text,
    combined,
    empties_hand_first,
    in_all,
    most_of,
    most_together,
    sure_uses,
)
from castable.payment.fast.sums import ENDLESS_MANA, GUARDS, CostVector, packed
from castable.structs import replace
from castable_models.caching import cached
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostModifier, CostProhibition, Prohibition
from castable_models.vocabulary.costs import Use, Verb
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    COUNTERS,
    LEAVING,
    LIBRARY,
    LIFE,
    MANA_RULES,
    PERMANENTS,
    POOL,
    TALLIES,
    TAPS,
    TARGETS,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import (
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    Restriction,
    SpendAsThough,
    TapTrigger,
)
from castable_models.vocabulary.terms import Zone

_BATTLEFIELD, _HAND = Zone.BATTLEFIELD, Zone.HAND
_BY_TAPPING = TAPS | LIFE
_BY_GIVING_UP = PERMANENTS | CARDS | TALLIES | COUNTERS | TRAITS
_BY_BEGINNING = CARDS | LIBRARY
"""CR 601.2a: the play's own card moves."""
_FREE = ManaCost()
_NO_TAP = {zone: f"sums without a tap in {zone}" for zone in Zone}
"""The keys under which an object's sums are kept with its characteristics."""
_CLOSER_WORK = 5_000


class ManaBounds:
    """`sure` and `most` are packed, with their guard bits set.

    They begin as sums that are kept for each card. `look_closer` narrows them on this board.
    """

    __slots__ = (
        *("board", "boosted", "changes", "disturbing", "has_others", "is_bounded", "is_close"),
        *("is_safe", "loss", "meddled", "most", "pool", "sources", "sure"),
    )

    def __init__(self, board: Board) -> None:
        found = mana_changes(board)
        self.board, self.changes, self.disturbing = board, found.changes, found.disturbing
        self.is_bounded = found.is_steady
        """Whether `most` holds."""
        self.is_safe = True
        """Whether `sure` holds."""
        self.boosted = self.meddled = False
        """Whether a static ability may give sources more mana; and whether one may give less."""
        self.is_close = False
        self.pool = floating(board) if board.state.players[YOU].mana_pool else []
        if influence_on(board).on_paying:
            self._note_statics(found.makers)
        self.sources: dict[GameObject, SourceSums] = {}
        for obj in found.makers:
            entry = obj.entry
            may_tap = not (entry.tapped or (entry.summoning_sick and self._is_sick(obj)))
            sums = _by_card(obj, may_tap and obj.zone is _BATTLEFIELD)
            if sums.abilities:
                self.sources[obj] = sums
        self._add_up()
        if self.meddled:
            self.look_closer()

    def _note_statics(self, makers: list[GameObject]) -> None:
        board = self.board
        self.boosted = any([trigger.adds for _, trigger in board.statics(TapTrigger)])
        if board.statics(ManaReplacement):
            self.boosted = self.meddled = True
        for _, ban in board.statics(Prohibition):
            self.meddled = self.meddled or bool(footprint(ban).changes & MANA_RULES)
        for _, modifier in board.statics(CostModifier):
            if footprint(modifier).changes & MANA_RULES:
                self.meddled = True
                if modifier.change == "less" and any([_takes_mana(obj) for obj in makers]):
                    self.is_bounded = False
        if board.statics(PayWithLife) or shared_sources(board):
            self.is_bounded = False
        if board.statics(CostProhibition) or self.disturbing & _BY_TAPPING:
            self.is_safe = False
        if self.changes & LIFE and has_rules(board):
            self.is_safe = False
        if any([rule.only for _, rule in board.statics(SpendAsThough)]):
            self.is_safe = False

    def _is_sick(self, obj: GameObject) -> bool:
        try:
            return summoning_sick(self.board, obj)
        except Undecided:
            self.is_bounded = False
            return True

    def _add_up(self) -> None:
        sure = most = GUARDS
        loss, has_others = 0, False
        for sums in self.sources.values():
            sure += sums.sure
            most += sums.most
            loss += sums.loss
            if sums.others:
                has_others = True
        for mana in self.pool:
            unit = packed(((mana.types, 1),))
            most += unit
            sure += 0 if mana.restriction else unit
        for _, trigger in self.board.statics(TapTrigger):
            loss += trigger.damage * len(self.board.zone(YOU, _BATTLEFIELD))
        if self.boosted and not self.is_close:
            most += ENDLESS_MANA
        self.sure, self.most, self.loss, self.has_others = sure, most, loss, has_others

    def may_put_counters_on(self, obj: GameObject) -> bool:
        """False only if no mana ability can."""
        for source, sums in self.sources.items() if self.changes & COUNTERS else ():
            for each in sums.abilities:
                known = footprint(each.ability)
                if known.changes & COUNTERS and (source is obj or known.takes_others):
                    return True
        return False

    def pays_life(self) -> bool:
        """Whether a source has life in its cost. Mere damage stops no payment (CR 704.3)."""
        return any([sums.pays_life for sums in self.sources.values()])

    def is_enough_with_little_life(self, extra: int, busy: GameObject | None, life: int) -> bool:
        """Whether `extra` and the sources but `busy` leave no field short, within so much life."""
        hurts = any([trigger.damage for _, trigger in self.board.statics(TapTrigger)])
        spare, painful = self.sure + extra, list[SourceSums]()
        for obj, sums in self.sources.items():
            if obj is busy:
                spare -= sums.sure
            elif sums.loss:
                spare -= sums.sure - sums.painless
                painful += [] if hurts else [sums]
        for sums in painful:
            if spare & GUARDS == GUARDS:
                break
            better = spare + sums.sure - sums.painless
            if sums.loss <= life and _nearness(better) > _nearness(spare):
                spare, life = better, life - sums.loss
        return spare & GUARDS == GUARDS

    def look_closer(self) -> bool:
        """Ask the board what the less plain sources make. False if that has nothing new to say."""
        if self.is_close:
            return False
        self.is_close, every = True, self.boosted or self.meddled
        unsettled = [obj for obj, sums in self.sources.items() if every or not sums.is_exact]
        if not (unsettled or every):
            return False
        with Share(_CLOSER_WORK):
            for group in copies_among(self.board, unsettled):
                obj = group[0]
                here = [self._here(obj, each.ability) for each in self.sources[obj].abilities]
                sums = _combined(tuple(here))
                for copy in group:
                    self.sources[copy] = sums
        self._add_up()
        return True

    def _here(self, obj: GameObject, ability: ManaAbility) -> AbilitySums:
        """The ability's sums on this board."""
        board, known = self.board, footprint(ability)
        may_grow = bool(reading(board, known.helped_by) & (self.changes | _BY_BEGINNING))
        if has_x(ability) or reads_payment(ability):
            return _unknown(ability, self.boosted)
        try:
            made = yields(board, obj, ability) if can_activate(board, obj, ability) else []
            pains = made[0].pains if made else ()
            damage = life_change(board, pains, False).loss + life_change(board, pains, True).loss
            takes_mana = self.meddled or footprint(ability.cost).changes & POOL
            cost = activation_mana(board, obj, ability) if made and takes_mana else _FREE
        except (Undecided, OutOfWorkError):
            return _unknown(ability, self.boosted)
        if any([each.doubles_pool for each in made]):
            return _unknown(ability, True)
        outcomes = tuple([tuple([(mana.types, n) for mana, n in each.lots]) for each in made])
        # It goes before whatever gives up an object, but after other taps.
        reads = reading(board, known.reads) & CHANGEABLE
        is_sure = not reads & (_BY_TAPPING | _BY_BEGINNING | POOL) and not (reads and ability.marks)
        return _as_found(
            ability,
            outcomes,
            cost if is_sure else None,
            damage,
            _unknown(ability, self.boosted).most if may_grow else None,
            _most_activations(board, obj, ability) if known.takes_others else None,
        )

    def most_for(self, proposal: Proposal, vector: CostVector, any_colors: int) -> int:
        """The most, without the abilities that cannot go toward this play or cannot be paid for.

        `any_colors` is what to add if mana may be spent as though it were of another colour.
        """
        attempt, most = proposal.attempt, self.most
        # Restricted mana may pay for another mana ability, and X may lift a restriction.
        picky = not (self.boosted or self.meddled or proposal.has_x)
        picky = picky and not any([sums.takes_mana for sums in self.sources.values()])
        unpaid: list[tuple[list[AbilitySums], AbilitySums]] = []
        for obj, sums in self.sources.items():
            own = obj is proposal.object
            if not (own or sums.is_particular):
                continue
            usable: list[AbilitySums] = []
            for each in sums.abilities:
                ability = each.ability
                if own and (attempt.action == "cast" or (vector.taps and taps(ability))):
                    continue
                if attempt.zone is _HAND and empties_hand_first(ability):
                    continue
                if each.need:
                    unpaid.append((usable, each))
                elif not picky or self._allows(obj, ability.restriction, attempt) is not False:
                    usable.append(each)
            most += most_together(usable)[0] - sums.most
        while ready := [p for p in unpaid if (most + any_colors - p[1].need) & GUARDS == GUARDS]:
            unpaid = [p for p in unpaid if (most + any_colors - p[1].need) & GUARDS != GUARDS]
            for usable, each in ready:
                most -= most_together(usable)[0]
                usable.append(each)
                most += most_together(usable)[0]
        return most

    def _allows(
        self, obj: GameObject, restriction: Restriction | None, attempt: Attempt
    ) -> bool | None:
        """Whether the object's mana may pay any part of the play's cost; None if that depends."""
        if restriction is None:
            return True
        if not _is_by_play_alone(restriction):
            return None
        try:
            return may_spend(self.board, Mana(MANA_TYPES, obj, restriction), attempt, _FREE)
        except Undecided:
            return None

    def makes_up(
        self, spare: int, proposal: Proposal, vector: CostVector, life: int, x: int
    ) -> bool:
        """Whether Signets, Treasures and the like surely make up what the plain taps leave short.

        `spare` is the sure mana less the cost, and `life` what is left to lose. Each source in turn
        does what brings the cost nearest, so a failure proves nothing.
        """
        own = proposal.object
        unspent = {obj: list(sums.units) for obj, sums in self.sources.items() if obj is not own}
        spent: set[GameObject] = {own}
        may_give_up = vector.use is None and not self.disturbing & _BY_GIVING_UP
        for gives_up in (False, True) if may_give_up else (False,):
            for obj, sums in self.sources.items():
                if not sums.others or obj in spent or (gives_up and rules_of(obj)):
                    continue
                best, chosen, feeders = spare, None, list[tuple[GameObject, int]]()
                for use in sums.others:
                    restriction = use.ability.restriction
                    if use.gives_up != gives_up or use.loss > life:
                        continue
                    if restriction and (x or not self._allows(obj, restriction, proposal.attempt)):
                        continue
                    after, taken = _fed(spare - sums.sure + use.makes, use, obj, unspent)
                    if len(taken) == len(use.fed) and _nearness(after) > _nearness(best):
                        best, chosen, feeders = after, use, taken
                if chosen is None:
                    continue
                if best & GUARDS == GUARDS:
                    return True
                spare, life = best, life - chosen.loss
                spent.add(obj)
                unspent[obj] = [] if chosen.ability.restriction else list(chosen.units)
                for feeder, unit in feeders:
                    spent.add(feeder)
                    unspent[feeder].remove(unit)
        return False


def _nearness(spare: int) -> tuple[int, int]:
    """For how many sets of types there is enough; and then how much there is in all."""
    return (spare & GUARDS).bit_count(), spare


def _fed(
    spare: int, use: SureUse, source: GameObject, unspent: dict[GameObject, list[int]]
) -> tuple[int, list[tuple[GameObject, int]]]:
    """Pay as much of its cost as other sources can, with the mana that is missed the least."""
    taken: list[tuple[GameObject, int]] = []
    for field in use.fed:
        offers: dict[int, GameObject] = {}
        for obj, units in unspent.items():
            for unit in units if obj is not source else ():
                if unit & field and units.count(unit) > taken.count((obj, unit)):
                    offers.setdefault(unit, obj)
        if not offers:
            break
        left = max([_nearness(spare - unit) for unit in offers])[1]
        taken.append((offers[spare - left], spare - left))
        spare = left
    return spare, taken


def _by_card(obj: GameObject, may_tap: bool) -> SourceSums:
    """The sums of the abilities that work where it is."""
    traits = obj.traits
    found: SourceSums | None = (
        traits.notes.mana_bounds if may_tap else traits.memo.get(_NO_TAP[obj.zone])
    )
    if found is None:
        working = [each for each in traits.of(ManaAbility) if obj.zone in each.zones]
        found = _combined(tuple([by_its_text(a) for a in working if may_tap or not taps(a)]))
        if may_tap:
            traits.notes.mana_bounds = found
        else:
            traits.memo[_NO_TAP[obj.zone]] = found
    return found


_combined = lru_cache(maxsize=4096)(combined)


@lru_cache(maxsize=4096)
def _unknown(ability: ManaAbility, boosted: bool) -> AbilitySums:
    most = by_its_text(ability).most
    return replace(by_its_text(ability), most=ENDLESS_MANA if boosted else most, uses=())


@lru_cache(maxsize=4096)
def _as_found(
    ability: ManaAbility,
    outcomes: tuple[tuple[tuple[str, int], ...], ...],
    cost: ManaCost | None,
    damage: int,
    most: int | None,
    times: int | None,
) -> AbilitySums:
    """With no `cost` it is not to be counted on; with no `most`, the outcomes are its best."""
    uses = () if cost is None else sure_uses(ability, outcomes, cost, damage)
    most = in_all(ability, most_of(outcomes), times) if most is None else most
    return replace(by_its_text(ability), most=most, uses=uses)


def _most_activations(board: Board, obj: GameObject, ability: ManaAbility) -> int | None:
    """How often there are permanents enough for its cost; None if they do not limit it."""
    for cost in ability.cost:
        if not isinstance(cost, Use) or cost.objects.zones != (_BATTLEFIELD,):
            continue
        reads = footprint(cost.objects.filter).reads & CHANGEABLE
        fixed = not reads & ~TAPS if cost.verb is Verb.TAP else cost.verb in LEAVING and not reads
        if fixed and isinstance(cost.count, int) and cost.count > 0:
            sure, maybe = partition(cost.objects, Context(board, obj, activation(obj)))
            return (len(sure) + len(maybe)) // cost.count
    return None


def _takes_mana(obj: GameObject) -> bool:
    """Whether one of its mana abilities costs mana."""
    return any([by_its_text(each).need for each in obj.traits.of(ManaAbility)])


@cached(1024)
def _is_by_play_alone(restriction: Restriction) -> bool:
    """Whether it allows all of a play's cost or none, whatever is announced or paid."""
    reads = footprint((*(restriction.only or ()), *restriction.never)).reads
    fussy = restriction.not_generic or restriction.needs_symbol
    return not (fussy or reads & (CHANGEABLE | TARGETS))
