"""The terms by which the payments of one play are judged, as problems and as scores."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, permutations, product

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.budget import spend
from castable.game.state_based import survives
from castable.legality.analysis import PLAINEST, Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.leaning import LeaningObjective
from castable.legality.objectives import Keep, Wishes, ranking_of
from castable.legality.other_plays import OtherPlay, arrivals_of, mana_only, other_plays_of
from castable.payment.capacity import capacity
from castable.payment.encode.appraisal import Appraisal, bills_of_reserve
from castable.payment.encode.resources import Resources
from castable.payment.objective import Level, Objective
from castable.payment.problem import (
    SLOT_BITS,
    Bills,
    Bonus,
    Problem,
    SoftBills,
    Supply,
    kinds,
    mana_type,
)
from castable.structs import replace
from castable.worth import Loss, ManaBonus, PlayWorth, Reserve, Worth
from castable.worth.losses import target_stays
from castable_models.mana import COLORS
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.terms import Zone

_NO_WORTH = PlayWorth({}, (), ())
EACH_COLOR = tuple([ManaBonus(Loss(1), color) for color in COLORS])


class Terms:
    """They are the same along every order of mana abilities, so that costs compare."""

    def __init__(
        self, candidate: Candidate, wishes: Wishes, choice: Choice = PLAINEST, weighs: bool = True
    ) -> None:
        """Unless it `weighs`, worth and other plays are left out of every cost."""
        analysis, self.wishes = candidate.analysis, wishes
        self.choice, self.weighs = choice, weighs
        board = self.board = analysis.board
        self.ranking = ranking_of(board, wishes)
        self.ranks, self.levels = self.ranking.ranks, self.ranking.levels
        self.worth: Worth | None = None
        self.of_play = _NO_WORTH
        self._values: dict[Id, int] | None = None
        is_land = candidate.proposal.attempt.action == "land"
        if Level.WORTH in self.levels and weighs and not is_land:
            self.worth = analysis.worth
            self.of_play = self.worth.for_play(candidate.proposal)
            for id in choice.targets or ():
                if (obj := _off_stack(board, id)) and obj.controller == YOU:
                    reserves = (*self.of_play.reserves, target_stays((id,), 1))
                    self.of_play = replace(self.of_play, reserves=reserves)
        makers = [id for bonus in self.of_play.bonuses for id in bonus.makers or ()]
        self.candidate = candidate.on(analysis.marking(frozenset(makers))) if makers else candidate
        """The play in an analysis that tells apart the mana which earns a bonus."""
        self.weighs_others = weighs and wishes.weigh_other_plays and not is_land
        self.objective = self.objective_on(self.candidate.analysis)

    def objective_on(self, analysis: Analysis) -> Objective:
        """Plays with no terms of their own share one, and so the options priced with it."""
        shared = not (self.of_play.uses or Level.VALUES in self.levels or self.wishes.leaning)
        known = analysis.memo.get((self.ranking, self.worth)) if shared else None
        if isinstance(known, Objective):
            return known
        resources, played = (
            analysis.resources,
            None if shared else self.candidate.proposal.object.id,
        )
        appraisal = (
            Appraisal(resources, self.worth, self.of_play.uses, played) if self.worth else None
        )
        values = partial(self._value_at, resources) if Level.VALUES in self.levels else None
        objective = Objective(self.ranking, appraisal, values)
        if self.wishes.leaning:
            objective = LeaningObjective(objective, self.wishes.leaning, resources.inventory)
        if shared:
            analysis.memo[self.ranking, self.worth] = objective
        return objective

    def value_of(self, obj: GameObject) -> int:
        """What using the object costs at the level of values."""
        if Level.VALUES not in self.levels or self.wishes.objective == "sources":
            return int(Level.VALUES in self.levels)
        if self._values is None:
            self._values = self._work_out_values()
        return self._values.get(obj.id, 0)

    def _work_out_values(self) -> dict[Id, int]:
        if self.wishes.objective != "flexible":
            return dict(self.wishes.values)
        resources, types = self.candidate.analysis.resources, dict[Id, set[int]]()
        for source in resources.supply.sources:
            made = {mana_type(kind) for mask, _ in source.makes for kind in kinds(mask)}
            for obj in resources.inventory.groups[source.origin.group].members:
                types.setdefault(obj.id, set()).update(made)
        return {id: len(made) for id, made in types.items()}

    def _value_at(self, resources: Resources, place: int) -> int:
        """An object counts once, as it leaves the place where it starts."""
        group = resources.inventory.groups.get(place >> SLOT_BITS)
        if not group or group.start != place:
            return 0
        used = resources.board is not self.board and any(map(self._has_been_used, group.members))
        return 0 if used else self.value_of(group.members[0])

    def _has_been_used(self, obj: GameObject) -> bool:
        """Whether the mana abilities that led to its board have tapped, untapped or moved it."""
        first = self.board.by_id(obj.id)
        return not first or (first.zone, first.entry.tapped) != (obj.zone, obj.entry.tapped)

    def problems(self, analysis: Analysis, supply: Supply, bills: Bills) -> Iterator[Problem]:
        """The problem on this analysis's board, for each order of the kept plays that matters."""
        wishes, resources = self.wishes, analysis.resources
        survive = wishes.survive and not survives(self.board)
        if wishes.objective:
            is_root = analysis is self.candidate.analysis
            objective = self.objective if is_root else self.objective_on(analysis)
            others, bonuses = self.others(analysis, bills), self._bonuses(resources)
            problem = Problem(supply, bills, objective, others, bonuses, must_survive=survive)
        else:
            problem = Problem(supply, bills, must_survive=survive)
        if wishes.spare:
            objects = [_off_stack(analysis.board, id) for id in wishes.spare]
            spared = frozenset(resources.inventory.group_of(obj).number for obj in objects if obj)
            problem = replace(problem, spared=spared)
        if not wishes.keep:
            return iter((problem,))
        orders = kept_orders(analysis, wishes.keep, arrivals_of(bills))
        return _keeping(problem, orders)

    def others(self, analysis: Analysis, own: Bills) -> tuple[SoftBills, ...]:
        """The other plays, and then the reserves, as bills for after one of the play's `own`."""
        if not self.weighs_others:
            return ()
        objective, is_root = self.objective, analysis is self.candidate.analysis
        found, arrivals, played = [], arrivals_of(own), self.candidate.proposal.object
        counting = mana_only(analysis, played, own) if is_root else None
        for other in other_plays_of(self.candidate):
            if is_root and not (arrivals and other.minds_objects()):
                bills = counting.leaves(other) if counting else other.bills
            else:
                bills = other.billed(analysis, arrivals)
            found.append(SoftBills(bills, objective.stranded, other))
        for reserve in self.of_play.reserves:
            bills = self.bills_of(reserve, analysis)
            penalty = reserve.loss.amount * objective.worth
            found.append(SoftBills(bills, penalty, reserve.loss.why or "a reserve"))
        return tuple(found)

    def bills_of(self, reserve: Reserve, analysis: Analysis) -> Bills:
        """The reserve's bills on this analysis's board."""
        zones = {id: obj.zone for id in reserve.objects if (obj := self.board.by_id(id))}
        return bills_of_reserve(analysis.resources, reserve, zones)

    def _bonuses(self, resources: Resources) -> tuple[Bonus, ...]:
        objective = self.objective
        if not (self.of_play.bonuses or objective.color_missed):
            return ()
        weighted = [(each, objective.worth) for each in self.of_play.bonuses]
        weighted += [
            (each, objective.color_missed) for each in EACH_COLOR if objective.color_missed
        ]
        penalties: Counter[tuple[int, int]] = Counter()
        for bonus, weight in weighted:
            penalties[resources.mana_kinds.earning(bonus), bonus.at_least] += (
                bonus.loss.amount * weight
            )
        return tuple([Bonus(mask, least, penalty) for (mask, least), penalty in penalties.items()])


def _keeping(
    problem: Problem, orders: Iterator[tuple[Keep, tuple[Bills, ...]]]
) -> Iterator[Problem]:
    for _, keep in orders:
        yield replace(problem, keep=keep)


def _off_stack(board: Board, id: Id) -> GameObject | None:
    obj = board.by_id(id)
    return obj if obj and obj.zone is not Zone.STACK else None


def kept_orders(
    analysis: Analysis, keep: Keep, arrivals: frozenset[int]
) -> Iterator[tuple[Keep, tuple[Bills, ...]]]:
    """The plays to keep and their bills, in each order that could make a difference."""
    for other_play in chain(*keep):
        arrivals |= arrivals_of(other_play.billed(analysis, arrivals))
    takes = capacity(analysis.resources.supply).layout.needs_priority  # It may discard the hand.
    for bills in product(*[_by_card(analysis, ways, arrivals) for ways in keep]):
        # Plays that take only mana neither feed nor starve another by going first.
        feeding = [
            [at]
            for at, each in enumerate(bills)
            if any(bill.demands or bill.life or takes for bill in each)
        ]
        plain = [at for at in range(len(bills)) if [at] not in feeding]
        for groups in permutations([*feeding, plain] if plain else feeding):
            spend(100)
            order = [at for group in groups for at in group]
            yield tuple([keep[at] for at in order]), tuple([bills[at] for at in order])


def _by_card(
    analysis: Analysis, ways: tuple[OtherPlay, ...], arrivals: frozenset[int]
) -> list[Bills]:
    """Bills that are offered together must be for one card, not a copy in each zone."""
    found: dict[object, Bills] = {}
    for bill in chain(*[other_play.billed(analysis, arrivals) for other_play in ways]):
        card = bill.card and bill.card.moves
        found[card] = (*found.get(card, ()), bill)
    return list(found.values())
