"""Searches, with the referee, for steps that do just what a payment's lists of cards say."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import product

from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.budget import spend
from castable.casting.total_cost import Price
from castable.legality.order_analysis import orders_of
from castable.referee import Receipt, Referee, substitutes
from castable.referee.orders import best_first
from castable.referee.pool import letters, spelled
from castable.referee.steps import Step, TotalCost
from castable.referee.symmetry import alike, picks
from castable.structs import replace
from castable.verifying.claims import HEADINGS, ClaimedPayment, ListedCards, in_words
from castable.verifying.replay import Announced, PaymentReplay, Replayed, Steps
from castable_models.mana import ManaCost
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Costs, PayLife, TapSymbol, Use, Verb
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import THIS, Zone

_VERBS = dict(zip(HEADINGS, ("tap", "sacrifice", "discard", "exile", "return"), strict=True))
_HEADING_OF = {verb: heading for heading, verb in _VERBS.items()}
_HEADING_OF |= {do: "exiled" if do == "delve" else "tapped" for do in substitutes.RULES}
_LIKELIEST_ZONE = {"discarded": Zone.HAND, "exiled": Zone.GRAVEYARD}
_ORDER = ("tapped", "sacrificed", "discarded", "returned", "exiled")
"""A permanent can be tapped and then sacrificed, and a card discarded and then exiled."""
_LAST = ("mill", "exile_top", "to_library")
_NONE = ListedCards(Counter(), {})


class StepSearch:
    def __init__(self, replay: PaymentReplay, claim: ClaimedPayment) -> None:
        self.replay, self.claim = replay, claim
        self.lists = {heading: claim.lists.get(heading, _NONE) for heading in HEADINGS}
        self._seen: set[Hashable] = set()

    def unlisted(self) -> list[Id]:
        """The objects of yours that the lists rule out."""
        allowed = [self._allowed(heading) for heading in HEADINGS]
        ids = {self.replay.subject, *(id for each in allowed for id in each.ids)}
        names = {name for each in allowed for name in each.names - Counter(each.ids.values())}
        zones = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD)
        yours = [obj for zone in zones for obj in self.replay.board.zone(YOU, zone)]
        return [obj.id for obj in yours if obj.id not in ids and obj.name not in names]

    def fitting(self, steps: Steps) -> Replayed | None:
        """The referee's verdict on these steps, if they do just what is listed."""
        replayed = self.replay.replay(steps)
        return (
            replayed if replayed.after and not self._fault(replayed.after.receipt, steps) else None
        )

    def search(self) -> Replayed:
        """The reading that costs least life, or else the refusal of the one that gets furthest."""
        pinned = [self.replay.subject, *(id for each in self.lists.values() for id in each.ids)]
        attempt = self.replay.candidate.proposal.attempt
        start = Referee(self.replay.board, pinned).with_a_view_to(attempt)
        found = list(self._begin(start, (), shortcuts=True))
        if not any(replayed.after for replayed in found) and (
            orders_of(self.replay.candidate.analysis)
            or any(replayed.price and not replayed.price.total.has_mana for replayed in found)
        ):
            self._seen.clear()
            for referee, steps in self._reach(start, (), None, shortcuts=False):
                found += self._begin(referee, steps, shortcuts=False)
                if any(replayed.after for replayed in found):
                    break
        paid = [(bool(h.reasons), h.after.receipt.life, i) for i, h in enumerate(found) if h.after]
        return found[min(paid)[2]] if paid else max(found, key=Replayed.progress)

    def _begin(self, referee: Referee, before: Steps, shortcuts: bool) -> Iterator[Replayed]:
        """For each total cost that the play can have from here, the best attempt to pay it."""
        announced = self.replay.announce(referee)
        if isinstance(announced, tuple):
            yield Replayed(before, reasons=announced)
            return
        if not announced.prices:
            yield Replayed(before, reasons=self.replay.no_price(announced))
        for price in announced.prices:
            best = None
            for replayed in self._attempts(
                announced, price, referee._begun(price.total), before, shortcuts
            ):
                if replayed.after or best is None or _closeness(replayed) > _closeness(best):
                    best = replayed
                if replayed.after:
                    break
            yield from filter(None, [best])

    def _attempts(
        self, announced: Announced, price: Price, begun: Referee, before: Steps, shortcuts: bool
    ) -> Iterator[Replayed]:
        total = price.total
        referees = (
            self._reach(begun, before, total, shortcuts) if total.has_mana else [(begun, before)]
        )
        for referee, steps in referees:
            for rest in self._endings(referee, steps, total):
                spend(100)
                replayed = self.replay.pay(announced, price, steps + rest, (referee, len(steps)))
                if replayed.after and (
                    fault := self._fault(replayed.after.receipt, replayed.steps)
                ):
                    replayed = Replayed(
                        replayed.steps, None, price, (Reason("cost", "601.2h", fault),)
                    )
                yield replayed

    def _reach(
        self, start: Referee, steps: Steps, total: TotalCost | None, shortcuts: bool
    ) -> Iterator[tuple[Referee, Steps]]:
        """The states that listed mana abilities lead to: while casting, or else beforehand."""
        cost = total and (total.mana, total.others)
        moves: list[tuple[Step, Referee]] = []
        walk = best_first(
            (start, steps),
            lambda _: moves,
            lambda node, step, after: (after, (*node[1], step)),
            lambda node: (node[0].receipt.life, -len(node[1])),
            lambda *_: cost,
            self._seen,
        )
        for (referee, taken), _ in walk:
            moves = [
                (step, after)
                for step, after in referee.moves(before=total is None)
                if not self._excess(after.receipt, (*taken, step))
            ]
            if total and shortcuts and (forced := self._forced(referee, moves, total)):
                moves = forced
            else:
                yield referee, taken

    def _forced(
        self, referee: Referee, moves: list[tuple[Step, Referee]], total: TotalCost
    ) -> list[tuple[Step, Referee]]:
        """The moves of one listed card that can only be tapped for mana, and may as well go now."""
        yours = referee.board.zone(YOU, Zone.BATTLEFIELD)
        costs = [total.others, *(a.cost for obj in yours for a in obj.traits.of(ManaAbility))]
        left = self.lists["tapped"].names - Counter(referee.receipt.tapped)
        # Short of life, damage may have to wait until life is paid (CR 119.4).
        if any(map(_taps_others, costs)) or referee.state.players[YOU].life <= 3 * left.total():
            return []
        stand_ins = [do for do in substitutes.RULES if substitutes.is_offered(do, total)]
        for name in left:
            copies = [obj for obj in yours if obj.name == name]
            plain = all(
                obj.id != self.replay.subject
                and not any(substitutes.can_stand_in(do, obj) for do in stand_ins)
                and all(
                    a.cost == (TapSymbol(),) and footprint(a).is_fixed
                    for a in obj.traits.of(ManaAbility)
                )
                for obj in copies
            )
            if plain and (own := [move for move in moves if move[0].card == name]):
                return own
        return []

    def _allowed(self, heading: str) -> ListedCards:
        """The listed cards, plus the play's own source and the tapping of what is sacrificed."""
        names, ids = self.lists[heading].names.copy(), dict(self.lists[heading].ids)
        own = self.replay.candidate.proposal
        if own.attempt.action != "cast" and own.object.name not in names:
            names[own.object.name], ids[self.replay.subject] = 1, own.object.name
        if heading == "tapped":
            gone = self.lists["sacrificed"]
            ids |= {id: name for id, name in gone.ids.items() if name not in names}
            names += Counter({name: n for name, n in gone.names.items() if name not in names})
        return ListedCards(names, ids)

    def _excess(self, receipt: Receipt, steps: Steps) -> str | None:
        """What the steps take that is not listed."""
        spend(30 + 3 * len(steps))
        for heading in HEADINGS:
            if not (done := Counter(getattr(receipt, heading))):
                continue
            allowed = self._allowed(heading)
            unnamed = Counter(
                p.card or "" for p in _under(heading, steps) if p.id not in allowed.ids
            )
            free = allowed.names - Counter(allowed.ids.values())
            if extra := (done - allowed.names) or (unnamed - free):
                return f"That also has {in_words(extra)} {heading}, which is not listed."
        return None

    def _fault(self, receipt: Receipt, steps: Steps) -> str | None:
        for heading, listed in self.lists.items():
            if missing := listed.names - Counter(getattr(receipt, heading)):
                return f"Nothing in the cost has {in_words(missing)} {heading}."
        wrong = self.claim.wrong_total(receipt)
        return self._excess(receipt, steps) or (wrong and f"{wrong[0].upper()}{wrong[1:]}.")

    def _endings(self, referee: Referee, steps: Steps, total: TotalCost) -> Iterator[Steps]:
        """Each way to use the rest of the listed cards for the cost itself."""
        own = self._own_steps(total)
        choices = [self._uses(referee, steps + own, total, heading) for heading in _ORDER]
        unlisted = tuple(cost for cost in total.others if not _is_listed(cost))
        rest = replace(total, mana=ManaCost(), others=unlisted, waterbend=0, x_mana=0)
        others = next(referee.cost_steps(rest), _life_of(unlisted)) if unlisted else ()
        for uses in product(*choices):
            used = sorted(sum(uses, own), key=lambda step: _rank(step, own))
            stuck = [step for step in used if step.do == "mana"]
            stand_ins = sum(step.do in substitutes.RULES for step in used)
            paying = [self._paying(referee)] if total.mana.mana_value() > stand_ins else []
            ending = [*stuck, *paying, *others, *(step for step in used if step.do != "mana")]
            yield tuple(sorted(ending, key=lambda step: step.do in _LAST))

    def _paying(self, referee: Referee) -> Step:
        pool, left = (
            Counter(mana.types for mana in referee.pool),
            letters(self.claim.floating or ""),
        )
        is_stated = bool(left) and not left - pool
        return Step("pay", mana=spelled(list((pool - left).elements())) if is_stated else None)

    def _own_steps(self, total: TotalCost) -> Steps:
        subject = total.attempt.subject
        verbs = ["tap" for cost in total.others if isinstance(cost, TapSymbol)]
        verbs += [
            cost.verb.value
            for cost in total.others
            if isinstance(cost, Use) and cost.objects.filter == THIS and _is_listed(cost)
        ]
        return tuple(Step(verb, subject.id, subject.name) for verb in verbs)

    def _uses(self, referee: Referee, steps: Steps, total: TotalCost, heading: str) -> list[Steps]:
        """Each choice of objects, and of what they pay for, for what is left under one heading."""
        taken = _under(heading, steps)
        by_cost = Counter(p.card or "" for p in taken if p in steps and p.do != "mana")
        left = self.lists[heading].names - Counter(getattr(referee.receipt, heading)) - by_cost
        verbs = _verbs(total, heading)
        each_name = [
            self._copies(referee, heading, name, number, {part.id for part in taken})
            for name, number in left.items()
        ]
        found: list[Steps] = []
        for chosen in product(*each_name):
            objects = [obj for copies in chosen for obj in copies]
            for doing in product(verbs, repeat=len(objects)):
                spend(5 + 5 * len(objects))
                pairs = zip(doing, objects, strict=True)
                found.append(tuple(self._use(referee, do, obj) for do, obj in pairs))
        return found

    def _use(self, referee: Referee, do: str, obj: GameObject) -> Step:
        """The step that uses the object. For mana, it is one of its abilities if any is usable."""
        step = Step(do, obj.id, obj.name)
        moves = referee.mana_steps(before=False) if do == "mana" else ()
        return next((move for move in moves if move.id == obj.id), step)

    def _copies(
        self, referee: Referee, heading: str, name: str, number: int, taken: set[Id | None]
    ) -> list[list[GameObject]]:
        """Each choice of so many objects of this name, likeliest first."""
        board, ids = referee.board, self.lists[heading].ids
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


def _closeness(replayed: Replayed) -> tuple[bool, int]:
    """Ranks failed attempts: those that got further explain more of the lists."""
    return replayed.progress()[1:]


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
    stand_ins = [do for do in substitutes.RULES if _HEADING_OF[do] == heading]
    found = [verb] * asked + [do for do in stand_ins if substitutes.is_offered(do, total)]
    return found or ["mana" if heading == "tapped" else verb]
