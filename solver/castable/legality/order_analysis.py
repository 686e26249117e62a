"""Finds the plays for which the order of mana abilities changes the question itself.

The constraint model takes the board as fixed. But an ability used beforehand can discard the card
that then escapes, or sacrifice what forbade the play; and one used while paying can change what
another makes. So each thing that a mana ability could move is moved, alone and all together, to see
what changes; so are your life, and counters that change a size. Only the plays that are touched go
on to the search in `routes`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import partition
from castable.board.mana import (
    activation_mana,
    can_activate,
    has_x,
    reads_payment,
    yields,
)
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price, modifiers_of
from castable.legality.analysis import Analysis, Choice
from castable.legality.watching import LIFE, TAPS, watched
from castable.legality.what_if import Change, WhatIfBoard, life_stat_changes, size_stat_changes
from castable.payment.encode.inventory import Inventory
from castable.payment.fast.capacity import at_hand
from castable.payment.problem import FIRST_TALLY, IN_GRAVEYARD, SLOT, SLOT_BITS, Source, Supply
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.casting import (
    AdditionalCost,
    CostModifier,
    CostProhibition,
    Prohibition,
)
from castable_models.vocabulary.continuous import AsThoughHaste, Continuous, ExileInstead
from castable_models.vocabulary.costs import Costs, Use, Verb, is_own
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import (
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    SpendAsThough,
    TapTrigger,
)
from castable_models.vocabulary.terms import Quantity, Zone, walk

LEAVING = frozenset({Verb.SACRIFICE, Verb.DISCARD, Verb.EXILE, Verb.RETURN, Verb.TO_GRAVEYARD})
HINDRANCES: frozenset[type[Ability]] = frozenset({CostProhibition, ExileInstead})
"""Abilities that stand in the way of a payment without changing any source."""
_BEARING = HINDRANCES | {SpendAsThough, PayWithLife, Continuous}
_PRICE_RULES: tuple[type[Ability], ...] = (AdditionalCost, CostProhibition, PayWithLife)
_MANA_RULES: tuple[type[Ability], ...] = (TapTrigger, ManaReplacement, Prohibition, CostModifier)
_PILES = (Zone.GRAVEYARD, Zone.EXILE)
MAX_PROBES = 24
"""With more things that could move, they are only tried all together."""


class OrderAnalysis:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        board, sources = analysis.board, analysis.resources.sources
        self.singles: list[WhatIfBoard] = []
        self.everything: WhatIfBoard | None = None
        self.readers: frozenset[Id] = frozenset()
        """Sources whose mana depends on what has moved, and the objects that it depends on."""
        self.may_gain = False
        """Whether some order gives a source more than the model allows it."""
        taps_matter = TAPS in watched(board)
        movers = sources.all if taps_matter else sources.moving
        if not sources.left_out:  # Those may bring objects that the model does not see coming.
            movers = [
                found for each in movers if (found := at_hand(each, analysis.resources.supply))
            ]
        stat_changes = list(size_stat_changes(analysis.resources, movers))
        stat_changes += life_stat_changes(analysis.resources) if LIFE in watched(board) else ()
        self._is_nudged = bool(stat_changes)
        self.moves_for_free = (
            taps_matter
            or self._is_nudged
            or any(
                move.place & SLOT == IN_GRAVEYARD
                for source in movers
                for demand in source.demands
                for move in demand.moves
            )
        )
        """Whether a mana ability can change the question without giving anything up."""
        batches = list(self._changes(movers, taps_matter))
        self._left_out: list[tuple[frozenset[Id], WhatIfBoard]] = []
        for obj, ability in sources.left_out:
            copies = frozenset(
                each.id for each in analysis.resources.inventory.group_of(obj).members
            )
            batches.append(list(self._all_of(obj, ability)))
            self._left_out.append((copies, WhatIfBoard(board, batches[-1])))
            if not ability.only_beforehand:
                self.readers, self.may_gain = self.readers | copies, True
        self._only_counts = not (batches or stat_changes)
        if sources.counting_cards:  # CR 601.2a: the card itself counts only beforehand.
            self.readers, self.may_gain = self.readers | sources.counting_cards, True
        elif self._only_counts:
            return
        changes = [change for batch in batches for change in batch]
        if len(batches) + len(stat_changes) > 1:
            self.singles = [
                WhatIfBoard(board, batch) for batch in batches if len(batches) <= MAX_PROBES
            ]
            self.singles += [WhatIfBoard(board, [], [stat_change]) for stat_change in stat_changes]
        self.everything = WhatIfBoard(board, changes, stat_changes)
        self._only_fodder = not stat_changes and all(_is_fodder(obj) for obj, _ in changes)
        self._changes_abilities = bool(board.statics(Continuous)) or any(
            obj.traits.standing.get(zone) for obj, _ in changes for zone in _PILES
        )
        if self._changes_abilities or not _is_mana_steady(board):
            self._compare_mana(_sparing_readers(board, changes))
        leaving = [obj for obj, verb in changes if verb is not Verb.TAP]
        self._note_statics([obj for obj in leaving if obj.zone is Zone.BATTLEFIELD])

    @property
    def what_ifs(self) -> list[WhatIfBoard]:
        return [*self.singles, self.everything] if self.everything else []

    def bear_on(self, proposal: Proposal) -> bool:
        """Where only the play's own card can move, that matters only if it is counted."""
        return not self._only_counts or self.counts(proposal)

    def counts(self, proposal: Proposal) -> bool:
        """Whether a source may make more before the play's card has left its zone."""
        return proposal.object.zone in self.analysis.resources.sources.counted_zones

    @cached_property
    def calm_supply(self) -> Supply | None:
        """The sources that change nothing for any other, in whatever order they are used."""
        resources = self.analysis.resources
        if TAPS in watched(resources.board) or self._is_nudged:
            return None
        supply, groups, counting = (
            resources.supply,
            resources.inventory.groups,
            resources.sources.counting_cards,
        )
        calm = [
            source
            for source in supply.sources
            if source not in resources.sources.moving
            and groups[source.tag.group].members[0].id not in counting
        ]
        return Supply(tuple(calm), supply.stock, supply.pool, supply.life)

    def may_cheapen(self, proposal: Proposal) -> bool:
        """Whether a change could lower the mana that the play costs."""
        modifiers = [modifier for _, modifier in modifiers_of(self.analysis.board, proposal)]
        steady = all(
            m.change == "less" and not m.condition and type(m.times) is int for m in modifiers
        )
        return self._changes_abilities or not steady or not _is_plain(self.analysis.board, proposal)

    def _changes(self, movers: Sequence[Source], taps_matter: bool) -> Iterator[list[Change]]:
        """What mana abilities could do to each group: to one of it, and to all."""
        resources = self.analysis.resources
        found: dict[tuple[int, Verb], None] = {}
        for source in movers:
            for demand in source.demands:
                verbs = [
                    Verb(v)
                    for v in demand.tag.verbs
                    if v in LEAVING or (taps_matter and v == "tap")
                ]
                for move in demand.moves if verbs else ():
                    if move.place & SLOT < FIRST_TALLY:
                        found[move.place >> SLOT_BITS, verbs[-1]] = None
        for number, verb in found:
            members = resources.inventory.groups[number].members
            yield [(obj, verb) for obj in members]
            if len(members) > 1:
                yield [(members[-1], verb)]

    def _all_of(self, obj: GameObject, ability: ManaAbility) -> Iterator[Change]:
        context = Context(self.analysis.board, obj)
        for cost in ability.cost:
            if isinstance(cost, Use) and cost.verb in LEAVING:
                objects = [obj] if is_own(cost) else partition(cost.objects, context)[0]
                yield from ((each, cost.verb) for each in objects)

    def _compare_mana(self, further: list[WhatIfBoard]) -> None:
        before = mana_on(self.analysis.board)
        readers: set[Id] = set()
        for what_if in (*self.what_ifs, *further):
            after = mana_on(what_if.board)
            changed = {
                id
                for id, made in after.items()
                if made != before.get(id, {}) and id not in what_if.moved
            }
            changed |= {id for id in before if id not in after and id not in what_if.moved}
            if changed and (what_if in self.singles or not changed <= readers):
                readers |= changed | what_if.ids
            self.may_gain |= any(gains(before.get(id, {}), after.get(id, {})) for id in changed)
        self.readers |= readers

    def _note_statics(self, leaving: list[GameObject]) -> None:
        """A permanent's abilities stop bearing on the payment as soon as it has paid for mana."""
        for obj in leaving:
            if not _BEARING.isdisjoint(obj.traits.by_kind):
                self.readers |= {obj.id}
                self.may_gain |= not HINDRANCES.isdisjoint(obj.traits.by_kind)

    def new_proposals(self, known: list[Proposal]) -> list[Proposal]:
        """Plays that cannot begin on this board, but can after a change."""
        seen = {
            (each.object.zone is Zone.BATTLEFIELD and id, key_of(each))
            for each in known
            for id in (each.object.id, *each.same_as)
        }
        found = []
        for what_if in self.what_ifs[-1:] if self._only_fodder else self.what_ifs:
            for (_, key), proposal in what_if.proposals.items():
                mark = proposal.object.zone is Zone.BATTLEFIELD and proposal.object.id, key
                if mark not in seen:
                    seen.add(mark)
                    found.append(proposal)
        return found

    def left_out_for(self, proposal: Proposal) -> frozenset[Id]:
        """The sources that the model leaves out, but for those that would undo the play itself."""
        ids: frozenset[Id] = frozenset()
        for copies, what_if in self._left_out:
            key = proposal.object.id, key_of(proposal)
            if any(key in each.proposals for each in (what_if, *self.what_ifs[-1:])):
                ids |= copies
        return ids

    def helping(
        self, proposal: Proposal, choice: Choice, now: list[Price], dearer: bool
    ) -> list[tuple[WhatIfBoard, list[Price]]]:
        """The probes on which the play can be made for something that it cannot be now.

        With `dearer` a higher price counts too, since it may use up mana that would float.
        """
        covers, traits = _is_same if dearer else _no_dearer, proposal.attempt.subject.traits
        fixed = bool(now) and has_fixed_price(self.analysis.board, proposal)
        if fixed and not self._changes_abilities:
            return []
        found, key = [], (proposal.object.id, key_of(proposal))
        for what_if in self.what_ifs:
            twin = what_if.proposals.get(key)
            if twin is None:
                continue
            same = twin.costs == proposal.costs and twin.attempt.subject.traits is traits
            if fixed and same and has_fixed_price(what_if.board, twin):
                continue
            announcements = Analysis(what_if.board, self.analysis.payer).announcements(twin, choice)
            if isinstance(announcements, Reason):
                continue
            pricer = Inventory(what_if.board).pricer(hopeful=True)
            prices = [
                p for each in announcements for p in pricer.prices(twin, each, choice.repeats)
            ]
            if not all(any(covers(old, new) for old in now) for new in prices):
                found.append((what_if, prices))
        return found


def _sparing_readers(board: Board, changes: list[Change]) -> list[WhatIfBoard]:
    """A source that could itself be moved may still be there when all the others have gone."""
    readers = {
        obj.id
        for obj, _ in changes
        if obj.zone is Zone.BATTLEFIELD and not footprint(obj.traits.of(ManaAbility)).is_steady
    }
    rests = ([pair for pair in changes if pair[0].id != id] for id in sorted(readers, key=str))
    return [WhatIfBoard(board, rest) for rest in rests if len(rest) > 1]


def _is_fodder(obj: GameObject) -> bool:
    """A permanent that gives no play and bears on none, such as a Treasure."""
    plain = all(isinstance(each, ManaAbility | Keyword) for each in obj.traits.abilities)
    return plain and obj.zone is Zone.BATTLEFIELD


def _is_mana_steady(board: Board) -> bool:
    permanents = board.zone(YOU, Zone.BATTLEFIELD)
    ruled = any(map(board.statics, _MANA_RULES)) or bool(board.statics(AsThoughHaste))
    return not ruled and all(
        footprint(ability).is_steady for obj in permanents for ability in obj.traits.of(ManaAbility)
    )


def has_fixed_price(board: Board, proposal: Proposal) -> bool:
    """Whether its own costs are all that there is to it, and none of them reads the board."""
    if modifiers_of(board, proposal) or proposal.targeting.modes or proposal.x_rule:
        return False
    return _is_plain(board, proposal)


def _is_plain(board: Board, proposal: Proposal) -> bool:
    return _are_constant(proposal.costs) and not any(map(board.statics, _PRICE_RULES))


@lru_cache(maxsize=4096)
def _are_constant(costs: Costs) -> bool:
    return not any(
        isinstance(term, Quantity)
        or (isinstance(term, Use) and (term.reduces_by or term.reduces_each))
        for term in walk(costs)
    )


def _is_same(old: Price, new: Price) -> bool:
    return _no_dearer(old, new) and _no_dearer(new, old)


def _no_dearer(old: Price, new: Price) -> bool:
    a, b = old.total, new.total
    same_aids = a.attempt.subject.traits.keywords >= b.attempt.subject.traits.keywords
    pips = all(a.mana.symbols.count(s) <= b.mana.symbols.count(s) for s in a.mana.symbols)
    return same_aids and pips and a.mana.generic <= b.mana.generic and a.others == b.others


Made = dict[ManaAbility, frozenset[tuple[str, ...]]]


def mana_on(board: Board) -> dict[Id, Made]:
    """What each of your permanents' mana abilities would make, with its mana cost in front."""
    found: dict[Id, Made] = {}
    quiet = not any(map(board.statics, _MANA_RULES))
    for obj in board.zone(YOU, Zone.BATTLEFIELD):
        abilities = obj.traits.of(ManaAbility)
        if not abilities:
            continue
        usual = quiet and not obj.entry.summoning_sick and footprint(abilities).is_fixed
        made = obj.traits.memo.get(mana_on) if usual else None
        if made is None:
            made = _made_by(board, obj)
            if usual:
                obj.traits.memo[mana_on] = made
        if made:
            found[obj.id] = made
    return found


def _made_by(board: Board, obj: GameObject) -> Made:
    found: Made = {}
    for ability in obj.traits.of(ManaAbility):
        with suppress(Undecided):
            if can_activate(board, obj, ability):
                x, paid = int(has_x(ability)), obj if reads_payment(ability) else None
                cost = str(activation_mana(board, obj, ability, x))
                made = yields(board, obj, ability, x, paid)
                outcomes = ((f"{cost} {y.damage}", *(mana.types for mana in y.mana)) for y in made)
                found[ability] = frozenset(outcomes)
    return found


def gains(before: Made, after: Made) -> bool:
    def within(new: tuple[str, ...], old: tuple[str, ...]) -> bool:
        fewer = new[0] == old[0] and len(new) <= len(old)
        return fewer and all(set(a) <= set(b) for a, b in zip(new[1:], old[1:], strict=False))

    return any(
        not any(within(new, old) for old in before.get(ability, ()))
        for ability, outcomes in after.items()
        for new in outcomes
    )


def orders_of(analysis: Analysis) -> OrderAnalysis | None:
    """None where no mana ability changes anything but its own source's being tapped."""
    if OrderAnalysis not in analysis.memo:
        sources = analysis.resources.sources
        unusual = sources.moving or sources.left_out or sources.counting_cards
        found = OrderAnalysis(analysis) if unusual or watched(analysis.board) else None
        analysis.memo[OrderAnalysis] = found if found and found.everything else None
    known = analysis.memo[OrderAnalysis]
    return known if isinstance(known, OrderAnalysis) else None
