"""Searches, with the referee, for steps that do just what a payment's lists of cards say."""

from collections import Counter
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count, product

from msgspec.structs import replace

from castable.board.mana import is_fixed
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting.total_cost import Price
from castable.legality.order_analysis import orders_of
from castable.payment.problem import OutOfWorkError
from castable.referee import Receipt, Referee, substitutes
from castable.referee.pool import letters, spelled
from castable.referee.steps import Step, TotalCost
from castable.referee.symmetry import alike, picks
from castable.verifying.claims import HEADINGS, Claim, Listed, told
from castable.verifying.replay import Announced, Heard, PaymentReplay, Steps
from castable_models.mana import ManaCost
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Costs, PayLife, TapSymbol, Use, Verb
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Zone

MOST_WORK = 10_000
"""Activations and payments tried."""

_VERBS = dict(zip(HEADINGS, ("tap", "sacrifice", "discard", "exile", "return"), strict=True))
_HEADING_OF = {verb: heading for heading, verb in _VERBS.items()}
_HEADING_OF |= {aid: "exiled" if aid == "delve" else "tapped" for aid in substitutes.RULES}
_LIKELIEST_ZONE = {"discarded": Zone.HAND, "exiled": Zone.GRAVEYARD}
_ORDER = ("tapped", "sacrificed", "discarded", "returned", "exiled")
"""A permanent can be tapped and then sacrificed, and a card discarded and then exiled."""
_LAST = ("mill", "exile_top", "to_library")
_NONE = Listed(Counter(), {})


class StepSearch:
    def __init__(self, replay: PaymentReplay, claim: Claim) -> None:
        self.replay, self.claim = replay, claim
        self.lists = {heading: claim.lists.get(heading, _NONE) for heading in HEADINGS}
        self.work = 0
        self._seen: set[Hashable] = set()

    def unlisted(self) -> list[Id]:
        """The objects of yours that the lists rule out."""
        allowed = [self._understood(heading) for heading in HEADINGS]
        ids = {self.replay.subject, *(id for each in allowed for id in each.ids)}
        names = {name for each in allowed for name in each.names - Counter(each.ids.values())}
        zones = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD)
        yours = [obj for zone in zones for obj in self.replay.board.zone(YOU, zone)]
        return [obj.id for obj in yours if obj.id not in ids and obj.name not in names]

    def fitting(self, steps: Steps) -> Heard | None:
        """The referee's word on these steps, if they do just what is listed."""
        heard = self.replay.replay(steps)
        return heard if heard.after and not self._fault(heard.after.receipt, steps) else None

    def search(self) -> Heard:
        """The reading that costs least life, or else the refusal of the one that gets furthest."""
        pinned = [self.replay.subject, *(id for each in self.lists.values() for id in each.ids)]
        start = Referee(self.replay.board, pinned)
        found = list(self._begin(start, (), shortcuts=True))
        if not any(heard.after for heard in found) and (
            orders_of(self.replay.candidate.analysis)
            or any(heard.price and not heard.price.total.has_mana for heard in found)
        ):
            self._seen.clear()
            for table, steps in self._reach(start, (), None, shortcuts=False):
                found += self._begin(table, steps, shortcuts=False)
                if any(heard.after for heard in found):
                    break
        paid = [(bool(h.reasons), h.after.receipt.life, i) for i, h in enumerate(found) if h.after]
        return found[min(paid)[2]] if paid else max(found, key=Heard.progress)

    def _spend(self) -> None:
        self.work += 1
        if self.work > MOST_WORK:
            raise OutOfWorkError

    def _begin(self, table: Referee, before: Steps, shortcuts: bool) -> Iterator[Heard]:
        """For each total cost that the play can have from here, the best attempt to pay it."""
        announced = self.replay.announce(table)
        if isinstance(announced, tuple):
            yield Heard(before, reasons=announced)
            return
        if not announced.prices:
            yield Heard(before, reasons=self.replay.no_price(announced))
        for price in announced.prices:
            best = None
            for heard in self._attempts(
                announced, price, table._begun(price.total), before, shortcuts
            ):
                if heard.after or best is None or _closeness(heard) > _closeness(best):
                    best = heard
                if heard.after:
                    break
            yield from filter(None, [best])

    def _attempts(
        self, announced: Announced, price: Price, begun: Referee, before: Steps, shortcuts: bool
    ) -> Iterator[Heard]:
        total = price.total
        tables = (
            self._reach(begun, before, total, shortcuts) if total.has_mana else [(begun, before)]
        )
        for table, steps in tables:
            for rest in self._endings(table, steps, total):
                self._spend()
                heard = self.replay.pay(announced, price, steps + rest, (table, len(steps)))
                if heard.after and (fault := self._fault(heard.after.receipt, heard.steps)):
                    heard = Heard(heard.steps, None, price, (Reason("cost", "601.2h", fault),))
                yield heard

    def _reach(
        self, start: Referee, steps: Steps, total: TotalCost | None, shortcuts: bool
    ) -> Iterator[tuple[Referee, Steps]]:
        """The tables that listed mana abilities lead to: while casting, or else beforehand."""
        numbers = count()
        cost = total and (total.mana, total.others)
        queue = [(0, 0, next(numbers), start, steps)]
        while queue:
            *_, table, steps = heappop(queue)
            moves = []
            for step, after in table.moves(before=total is None):
                self._spend()
                if not self._excess(after.receipt, (*steps, step)):
                    moves.append((step, after))
            forced = self._forced(table, moves, total) if total and shortcuts else []
            if not forced:
                yield table, steps
            for step, after in forced or moves:
                if (key := (cost, after.key(), after.receipt.life)) not in self._seen:
                    self._seen.add(key)
                    rank = after.receipt.life, -len(steps), next(numbers)
                    heappush(queue, (*rank, after, (*steps, step)))

    def _forced(
        self, table: Referee, moves: list[tuple[Step, Referee]], total: TotalCost
    ) -> list[tuple[Step, Referee]]:
        """The moves of one listed card that can only be tapped for mana, and may as well go now."""
        yours = table.board.zone(YOU, Zone.BATTLEFIELD)
        costs = [total.others, *(a.cost for obj in yours for a in obj.traits.of(ManaAbility))]
        left = self.lists["tapped"].names - Counter(table.receipt.tapped)
        # Short of life, damage may have to wait until life is paid (CR 119.4).
        if any(map(_taps_others, costs)) or table.state.players[YOU].life <= 3 * left.total():
            return []
        aids = [do for do in substitutes.RULES if substitutes.is_offered(do, total)]
        for name in left:
            copies = [obj for obj in yours if obj.name == name]
            plain = all(
                obj.id != self.replay.subject
                and not any(substitutes.can_stand_in(do, obj) for do in aids)
                and all(
                    a.cost == (TapSymbol(),) and is_fixed(a) for a in obj.traits.of(ManaAbility)
                )
                for obj in copies
            )
            if plain and (own := [move for move in moves if move[0].card == name]):
                return own
        return []

    def _understood(self, heading: str) -> Listed:
        """What may go unlisted: the play's own source, and tapping what is then sacrificed."""
        names, ids = self.lists[heading].names.copy(), dict(self.lists[heading].ids)
        own = self.replay.candidate.proposal
        if own.attempt.action != "cast" and own.object.name not in names:
            names[own.object.name], ids[self.replay.subject] = 1, own.object.name
        if heading == "tapped":
            gone = self.lists["sacrificed"]
            ids |= {id: name for id, name in gone.ids.items() if name not in names}
            names += Counter({name: n for name, n in gone.names.items() if name not in names})
        return Listed(names, ids)

    def _excess(self, receipt: Receipt, steps: Steps) -> str | None:
        """What the steps take that is not listed."""
        for heading in HEADINGS:
            if not (done := Counter(getattr(receipt, heading))):
                continue
            allowed = self._understood(heading)
            unnamed = Counter(
                p.card or "" for p in _under(heading, steps) if p.id not in allowed.ids
            )
            free = allowed.names - Counter(allowed.ids.values())
            if extra := (done - allowed.names) or (unnamed - free):
                return f"That also has {told(extra)} {heading}, which is not listed."
        return None

    def _fault(self, receipt: Receipt, steps: Steps) -> str | None:
        for heading, listed in self.lists.items():
            if missing := listed.names - Counter(getattr(receipt, heading)):
                return f"Nothing in the cost has {told(missing)} {heading}."
        wrong = self.claim.wrong_total(receipt)
        return self._excess(receipt, steps) or (wrong and f"{wrong[0].upper()}{wrong[1:]}.")

    def _endings(self, table: Referee, steps: Steps, total: TotalCost) -> Iterator[Steps]:
        """Each way to use the rest of the listed cards for the cost itself."""
        own = self._own_steps(total)
        choices = [self._uses(table, steps + own, total, heading) for heading in _ORDER]
        unlisted = tuple(cost for cost in total.others if not _is_listed(cost))
        rest = replace(total, mana=ManaCost(), others=unlisted, waterbend=0, x_mana=0)
        others = next(table.cost_steps(rest), _life_of(unlisted)) if unlisted else ()
        for uses in product(*choices):
            used = sorted(sum(uses, own), key=lambda step: _rank(step, own))
            stuck = [step for step in used if step.do == "mana"]
            aids = sum(step.do in substitutes.RULES for step in used)
            paying = [self._paying(table)] if total.mana.mana_value() > aids else []
            ending = [*stuck, *paying, *others, *(step for step in used if step.do != "mana")]
            yield tuple(sorted(ending, key=lambda step: step.do in _LAST))

    def _paying(self, table: Referee) -> Step:
        pool, left = Counter(mana.types for mana in table.pool), letters(self.claim.floating or "")
        is_told = bool(left) and not left - pool
        return Step("pay", mana=spelled(list((pool - left).elements())) if is_told else None)

    def _own_steps(self, total: TotalCost) -> Steps:
        subject = total.attempt.subject
        verbs = ["tap" for cost in total.others if isinstance(cost, TapSymbol)]
        verbs += [
            cost.verb.value
            for cost in total.others
            if isinstance(cost, Use) and cost.objects.filter == THIS and _is_listed(cost)
        ]
        return tuple(Step(verb, subject.id, subject.name) for verb in verbs)

    def _uses(self, table: Referee, steps: Steps, total: TotalCost, heading: str) -> list[Steps]:
        """Each choice of objects, and of what they pay for, for what is left under one heading."""
        taken = _under(heading, steps)
        by_cost = Counter(p.card or "" for p in taken if p in steps and p.do != "mana")
        left = self.lists[heading].names - Counter(getattr(table.receipt, heading)) - by_cost
        verbs = _verbs(total, heading)
        each_name = [
            self._copies(table, heading, name, number, {part.id for part in taken})
            for name, number in left.items()
        ]
        found: list[Steps] = []
        for chosen in product(*each_name):
            objects = [obj for copies in chosen for obj in copies]
            for doing in product(verbs, repeat=len(objects)):
                self._spend()
                pairs = zip(doing, objects, strict=True)
                found.append(tuple(self._use(table, do, obj) for do, obj in pairs))
        return found

    def _use(self, table: Referee, do: str, obj: GameObject) -> Step:
        """A card that is left over can only be meant for mana; the referee will say why not."""
        step = Step(do, obj.id, obj.name)
        moves = table.mana_steps(before=False) if do == "mana" else ()
        return next((move for move in moves if move.id == obj.id), step)

    def _copies(
        self, table: Referee, heading: str, name: str, number: int, taken: set[Id | None]
    ) -> list[list[GameObject]]:
        """Each choice of so many objects of this name, likeliest first."""
        board, ids = table.board, self.lists[heading].ids
        named = [o for o in (*board.seen, *board.zone(YOU, Zone.HAND)) if o.name == name]
        named = list(dict.fromkeys([*named, *(o for o in board.stack if o.name == name)]))
        given = [obj for obj in named if obj.id in ids and obj.id not in taken][:number]
        zone = _LIKELIEST_ZONE.get(heading, Zone.BATTLEFIELD)
        free = [obj for obj in named if obj.id not in ids and obj.id not in taken]
        free.sort(
            key=lambda o: (
                o.controller != YOU,
                o.zone is not zone,
                o.entry.tapped == (heading == "tapped"),
            )
        )
        need = number - len(given)
        if len(free) < need:  # the referee will object to the second use of one of them
            return [(given + free + named * number)[:number]]
        return [given + chosen for chosen in picks(alike(free, frozenset()), need)]


def _closeness(heard: Heard) -> tuple[bool, int]:
    """The more mana abilities that were activated, the more of the lists is accounted for."""
    return heard.progress()[1:]


def _under(heading: str, steps: Steps) -> list[Step]:
    parts = (part for step in steps for part in (step, *step.costs))
    return [part for part in parts if _HEADING_OF.get(part.do) == heading]


def _rank(step: Step, own: Steps) -> tuple[int, bool]:
    return _ORDER.index(_HEADING_OF.get(step.do, "tapped")), step not in own


def _is_listed(cost: object) -> bool:
    return isinstance(cost, TapSymbol) or (isinstance(cost, Use) and cost.verb.value in _HEADING_OF)


def _life_of(costs: Costs) -> Steps:
    """Steps for costs that cannot be paid, for the referee to refuse."""
    return tuple(Step("life") for cost in costs if isinstance(cost, PayLife))[:1]


def _taps_others(costs: Costs) -> bool:
    return any(
        isinstance(c, Use) and c.verb is Verb.TAP and c.objects.filter != THIS for c in costs
    )


def _verbs(total: TotalCost, heading: str) -> list[str]:
    verb = _VERBS[heading]
    asked = any(
        isinstance(cost, Use) and cost.verb.value == verb and cost.objects.filter != THIS
        for cost in total.others
    )
    aids = [do for do in substitutes.RULES if _HEADING_OF[do] == heading]
    found = [verb] * asked + [do for do in aids if substitutes.is_offered(do, total)]
    return found or ["mana" if heading == "tapped" else verb]
