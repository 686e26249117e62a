"""Finds, among the payments that tie for best, one that an expectation describes.

Ties can be too many to list. So each solve breaks them towards the description, and where its
payment uses too many cards of a name, some of those are banned for the next.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from castable.api.inquiry import certain
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.receipts import payment_of
from castable.api.request import Request
from castable.board.objects import GameObject
from castable.budget import OutOfWorkError
from castable.checking.expectations import NAME_LISTS, comparable, front
from castable.checking.results import Data
from castable.legality import paying
from castable.legality.analysis import Choice
from castable.legality.leaning import Leaning, split_leaning
from castable.legality.measure import scores_of
from castable.legality.payment_search import PaymentSearch
from castable.legality.scored import ScoredPayment
from castable.legality.terms import Terms
from castable.payment.encode.appraisal import VERBS
from castable.structs import replace
from castable.verifying.claims import ClaimedPayment, ListedCards
from castable.verifying.replay import PaymentReplay
from castable.verifying.step_search import StepSearch
from castable_models.mana import MANA_TYPES, braced
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.terms import Zone

MOST_PAYMENTS = 500
"""How many are looked at for one expectation, before it is declined."""
_VERB_OF = dict(
    zip(NAME_LISTS, (Verb.TAP, Verb.SACRIFICE, Verb.DISCARD, Verb.EXILE, Verb.RETURN), strict=True)
)
Bans = frozenset[tuple[Id, Verb]]


def describes_a_best(
    play: Play, request: Request, facts: Data, fits: Callable[[Payment], bool]
) -> bool:
    """Whether a payment that is best for the request has these facts, as `fits` judges.

    Raises UnsureError if that cannot be told.
    """
    with certain():
        return _TieSearch(play, request, facts, fits).run()


class _TieSearch:
    def __init__(
        self, play: Play, request: Request, facts: Data, fits: Callable[[Payment], bool]
    ) -> None:
        self.play, self.facts, self.fits, self.board = play, facts, fits, play._board
        self.question = play._ruling.candidate.analysis.question
        with self.question():
            self.candidate, self.choice, self.wishes = play._understand(request)
            self.best = paying.best(self.candidate, self.choice, self.wishes)
        self.listed: dict[Verb, Counter[str]] = {
            verb: facts[key] for key, verb in _VERB_OF.items() if key in facts
        }
        self.looked_at = 0

    @cached_property
    def objects(self) -> list[GameObject]:
        zones = (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE)
        found = [obj for zone in zones for obj in self.board.objects(zone)]
        return [*found, *self.board.zone(YOU, Zone.HAND)]

    def run(self) -> bool:
        if self.best is None:
            return False
        if self.fits(payment_of(self.best, self.board)):
            return True
        if self._scores_otherwise(self.best):
            return False
        waiting: list[Bans] = [frozenset()]
        tried: set[Bans] = set()
        while waiting:
            if (bans := waiting.pop()) not in tried:
                tried.add(bans)
                with self.question():
                    found = self._look(bans, self.best.cost)
                if found is True:
                    return True
                waiting += found or ()
        return False

    def _scores_otherwise(self, best: ScoredPayment) -> bool:
        """Under ordered levels, all ties cost as much life and leave as much mana."""
        life, floating = best.receipt.life, comparable("floating", best.receipt.floating)
        return self.wishes.objective != "value" and (
            self.facts.get("life", life) != life
            or len(self.facts.get("floating", floating)) != len(floating)
        )

    def _look(self, bans: Bans, least: int) -> bool | list[Bans]:
        """Whether a best payment that respects the bans fits, or else the bans to try instead."""
        for number, scored in enumerate(self._payments(bans)):
            self.looked_at += 1
            cost, breaks_a_ban = split_leaning(scored.cost)
            if cost <= least and self._fits(scored):
                return True
            if self.looked_at > MOST_PAYMENTS or not (scored.optimal or cost <= least):
                raise OutOfWorkError
            if cost > least or breaks_a_ban:
                return False
            if breaks_a_ban is None or number:
                continue
            if further := self._further(bans, scored):
                return further
            # Under ordered levels all ties have as many steps, and this one uses the most.
            if self.wishes.objective != "value" and self._uses_too_few(scored):
                return False
        return False

    def _payments(self, bans: Bans) -> Iterator[ScoredPayment]:
        """Best first, and among equals those that lean most towards the description."""
        analysis = self.candidate.analysis
        apart = analysis.apart | {id for id, _ in bans}
        candidate = self.candidate.on(analysis.singling_out(apart)) if bans else self.candidate
        wishes = replace(self.wishes, leaning=Leaning(bans | self.unnamed, frozenset(self.listed)))
        prices = None
        if "total_cost" in self.facts and candidate.native:
            prices = [
                price
                for price in candidate.analysis.surest_prices(candidate.proposal, self.choice)
                if comparable("total_cost", str(price.shown)) == self.facts["total_cost"]
            ]
        search = PaymentSearch(candidate, self.choice, wishes, prices)
        if first := search.best():
            yield first
            yield from search.others()

    @cached_property
    def unnamed(self) -> Bans:
        """The uses that the description rules out for every card of a name."""
        kept = set(self.facts.get("keeps", ()))
        return frozenset(
            (obj.id, verb)
            for obj in self.objects
            for verb in _VERB_OF.values()
            if not kept.isdisjoint(obj.name.split(" // "))
            or (verb in self.listed and not self.listed[verb][front(obj.name)])
        )

    def _further(self, bans: Bans, scored: ScoredPayment) -> list[Bans]:
        """If the payment uses too many of a name: bans, one of which any that fits can respect."""
        parts = [part for step in scored.steps for part in (step, *step.costs)]
        for key, verb in _VERB_OF.items():
            if verb not in self.listed:
                continue
            for name in comparable(key, getattr(scored.receipt, key)) - self.listed[verb]:
                used = {part.id for part in parts if VERBS.get(part.do) is verb}
                sets = [s for s in self._copies(name, verb, bans) if not used.isdisjoint(s)]
                most = self.listed[verb][name]
                if surplus := [(id, verb) for ids in sets for id in ids[most:]]:
                    return [bans.union(surplus)]
                if sum([len(used.intersection(ids)) for ids in sets]) > most:
                    return [bans | {(ids[-1], verb)} for ids in sets]
        return []

    def _copies(self, name: str, verb: Verb, bans: Bans) -> list[list[Id]]:
        """The cards of this name that may still be used so, in sets of interchangeable ones."""
        named = [o for o in self.objects if front(o.name) == name and (o.id, verb) not in bans]
        inventory = self.candidate.analysis.resources.inventory
        sets: dict[object, list[Id]] = {}
        for obj in named:
            banned = frozenset(each for id, each in bans if id == obj.id)
            key = inventory.group_of(obj), banned, obj.id == self.play.id
            sets.setdefault(key, []).append(obj.id)
        return list(sets.values())

    def _uses_too_few(self, scored: ScoredPayment) -> bool:
        used = [len(getattr(scored.receipt, key)) for key in NAME_LISTS if key in self.facts]
        return sum(used) < sum([names.total() for names in self.listed.values()])

    def _fits(self, scored: ScoredPayment) -> bool:
        """Whether it fits as it is, or with other colours left floating at no greater cost."""
        payment = payment_of(scored, self.board)
        if self.fits(payment):
            return True
        letters = self.facts.get("floating")
        if not letters or not set(letters) <= set(MANA_TYPES):
            return False
        floating = braced(sorted(letters, key=MANA_TYPES.index))
        if not self.fits(replace(payment, floating=floating)):
            return False
        x, repeats = self.choice.x, self.choice.repeats
        choice = Choice(x, repeats, payment.modes or None, payment.targets or None, payment.spliced)
        lists = {key: ListedCards(Counter(getattr(payment, key)), {}) for key in NAME_LISTS}
        claim = ClaimedPayment({}, choice, True, None, lists, payment.life, floating)
        found = StepSearch(PaymentReplay(self.candidate, self.play.id, choice), claim).search()
        if found.after is None:
            return False
        terms = Terms(self.candidate, self.wishes)
        cost = terms.objective.of_scores(scores_of(terms, found.steps, found.after)[0])
        return cost <= split_leaning(scored.cost)[0]
