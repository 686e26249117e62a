"""The worth of the objects on one board, and the terms of each play there."""

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.casting import candidates
from castable.casting.proposal import Proposal
from castable.worth import hand, permanents, tapping
from castable.worth.bonuses import mana_bonuses
from castable.worth.graveyard import GraveyardWorth, of_chaff
from castable.worth.later import Outlay, SpellsInHand, color_reserves
from castable.worth.losses import NO_LOSS, Loss, ManaBonus, PlayWorth, Reserve, Uses, target_stays
from castable.worth.profile import chosen_objects, name_of, passes, profile
from castable.worth.survey import Survey
from castable_models.caching import cached
from castable_models.mana import COLORS
from castable_models.oracle.worth import read_ability_facts
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostModifier
from castable_models.vocabulary.costs import Costs, PayMana, Verb, is_own
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.worth import AbilityFacts, PaidReward

_TAP, _BATTLEFIELD, _GRAVEYARD = Verb.TAP, Zone.BATTLEFIELD, Zone.GRAVEYARD
_HARMLESS = frozenset({Verb.UNTAP, Verb.CHOOSE})
_TAKES_AWAY = frozenset(Verb) - {Verb.TAP, Verb.UNTAP, Verb.CHOOSE, Verb.REVEAL}
_PAYS_FOR_MANA = frozenset({"convoke", "delve", "improvise"})
_DELVES = frozenset({(Verb.EXILE, Zone.GRAVEYARD)})
_SLIGHT = Loss(1)
_MOST_RESERVES = 8

Chosen = frozenset[tuple[Verb, Zone]]


class Worth:
    """The terms of the `worth` level on one board. Nothing is worked out until it is asked for."""

    __slots__ = ("_graveyards", "_spells", "_surveyed", "board")

    def __init__(self, board: Board) -> None:
        self.board = board
        self._surveyed: Survey | None = None
        self._spells: SpellsInHand | None = None
        self._graveyards: dict[GameObject | None, GraveyardWorth] = {}

    def of_use(self, obj: GameObject, verb: Verb) -> Loss:
        """The loss when a cost does this to the object, whichever play it is for."""
        survey = self._surveyed or self._survey()
        if obj.controller != YOU:
            return NO_LOSS
        if verb is _TAP:
            return tapping.of_tapping(survey, obj)
        if verb in _HARMLESS:
            return NO_LOSS
        if verb is Verb.REVEAL:
            return _SLIGHT
        if obj.zone is _BATTLEFIELD:
            return permanents.of_leaving(survey, obj, verb)
        if obj.zone is Zone.HAND:
            return hand.of_card(survey, obj, verb, survey.mana)
        if obj.zone is not _GRAVEYARD:
            return _SLIGHT
        if verb is Verb.RETURN:
            return NO_LOSS
        return self._graveyard().losses.get(obj.entry.id) or of_chaff(obj)

    def of_counter(self, obj: GameObject, kind: str, put: bool) -> Loss:
        """The loss when a cost puts one such counter on the object, or removes one."""
        return permanents.of_counter(obj, kind, put) if obj.controller == YOU else NO_LOSS

    def of_activation(self, obj: GameObject, ability: ManaAbility) -> Loss:
        """The loss in a mana ability's drawback, beyond the objects that pay for it."""
        return tapping.of_activating(obj, ability)

    def bonuses_for(self, proposal: Proposal) -> tuple[ManaBonus, ...]:
        """What the play gains by the kinds of mana that are spent on it."""
        survey, attempt = self._surveyed or self._survey(), proposal.attempt
        known = profile(attempt.subject)
        facts = proposal.ability and read_ability_facts(proposal.ability, known.face)
        spent = facts.spent if facts else known.spent
        if not (spent or survey.active_others or attempt.subject.traits.keywords):
            return ()
        most = self._demands(proposal)[0].most
        return mana_bonuses(survey, attempt, spent, most) if most else ()

    def for_play(self, proposal: Proposal) -> PlayWorth:
        """The terms that belong to this play alone."""
        survey = self._surveyed or self._survey()
        attempt, uses = proposal.attempt, Uses()
        known = profile(attempt.subject)
        outlay, chosen = self._demands(proposal)
        if proposal.ability is None:
            rewards, draws = known.rewards, known.facts.draws
        else:
            facts = read_ability_facts(proposal.ability, known.face)
            rewards, draws = facts.rewards, facts.draws
            self._spare_source(proposal, facts, uses)
        reserves = self._for_objects(proposal, chosen, outlay, uses) if chosen else []
        for reward in rewards:
            self._reward(proposal, reward, chosen, uses)
        if survey.mana > outlay.least and (survey.sources_differ or outlay.least < outlay.most):
            self._spells = self._spells or SpellsInHand(survey)
            reserves += self._spells.reserves(proposal.object, outlay)
            reserves += color_reserves(survey, outlay, draws)
        return PlayWorth(uses, self.bonuses_for(proposal), tuple(reserves[:_MOST_RESERVES]))

    def _survey(self) -> Survey:
        survey = self._surveyed = self._surveyed or Survey(self.board)
        return survey

    def _graveyard(self, played: GameObject | None = None) -> GraveyardWorth:
        found = self._graveyards.get(played)
        if found is None:
            found = GraveyardWorth(self.board, self._survey().lands, played)
            self._graveyards[played] = found
        return found

    def _demands(self, proposal: Proposal) -> tuple[Outlay, Chosen]:
        """About how much mana the play takes, and which objects its payment may choose."""
        survey, costs = self._survey(), proposal.costs
        outlay, chosen = _printed_demands(costs)
        least, most, pips = outlay.least, outlay.most, outlay.pips
        if proposal.attempt.action == "cast":
            keywords = proposal.attempt.subject.traits.keywords
            if keywords and not _PAYS_FOR_MANA.isdisjoint(keywords):
                least, pips = (0, "") if "convoke" in keywords else (len(pips), pips)
                chosen |= _DELVES if "delve" in keywords else frozenset()
            if proposal.attempt.zone is Zone.COMMAND:
                tax = 2 * proposal.object.entry.casts  # CR 903.8
                least, most = least + tax, most + tax
        if proposal.modifiers or self.board.statics(CostModifier):
            least, most = min(least, len(pips)), most + 1
        if proposal.has_x or proposal.repeatable:
            most = max(most, survey.mana)
        for obj in survey.active_others:
            if obj.controller == YOU and profile(obj).exiles_for_mana:
                chosen |= _DELVES
        return Outlay(least, most, pips), chosen

    def _spare_source(self, proposal: Proposal, facts: AbilityFacts, uses: Uses) -> None:
        """An ability that improves its source is wasted if the source is what pays for it."""
        obj = proposal.object
        if obj.zone is not _BATTLEFIELD or not (facts.animates or facts.improves_itself):
            return
        if not any(map(is_own, proposal.costs)):
            why = f"leaves {name_of(obj)} to use its own ability"
            uses[obj.entry.id, _TAP] = self.of_use(obj, _TAP) + Loss(100, why)
            for verb in (Verb.SACRIFICE, Verb.RETURN, Verb.EXILE):
                uses[obj.entry.id, verb] = self.of_use(obj, verb) + Loss(600, why)

    def _for_objects(
        self, proposal: Proposal, chosen: Chosen, outlay: Outlay, uses: Uses
    ) -> list[Reserve]:
        """The reserves of a play whose payment chooses objects. It adds to `uses`."""
        reserves = self._targets_stay(proposal, chosen)
        if verbs := [verb for verb, zone in chosen if zone is _GRAVEYARD and verb in _TAKES_AWAY]:
            graveyard = shared = self._graveyard()
            if shared.is_wanted and proposal.object.zone is _GRAVEYARD:
                graveyard = self._graveyard(proposal.object)
                for id, loss in graveyard.losses.items():
                    if loss != shared.losses[id]:
                        uses.update({(id, verb): loss for verb in verbs})
            reserves += graveyard.reserves
        if (Verb.DISCARD, Zone.HAND) in chosen:
            reserves += self._for_madness(proposal, outlay, uses)
        return reserves

    def _targets_stay(self, proposal: Proposal, chosen: Chosen) -> list[Reserve]:
        """A play whose only targets are your own objects should not be paid for with them."""
        zones = {zone for verb, zone in chosen if verb in _TAKES_AWAY}
        if not zones or not any(
            not target.players and any(zones.intersection(o.zones) for o in target.objects)
            for target in proposal.targeting.targets
        ):
            return []
        try:
            slots = candidates(self.board, proposal)
        except Undecided:
            return []
        return [
            target_stays(slot.ids, slot.least)
            for slot in slots
            if slot.mode is None and 0 < slot.least <= len(slot.ids)
            if all((obj := self.board.by_id(id)) and obj.controller == YOU for id in slot.ids)
        ]

    def _for_madness(self, proposal: Proposal, outlay: Outlay, uses: Uses) -> list[Reserve]:
        """A card with madness is cheap to discard only if the play leaves its madness cost."""
        survey, reserves = self._survey(), {}
        for obj in self.board.zone(YOU, Zone.HAND):
            cost = profile(obj).facts.madness
            if cost is None or obj is proposal.object:
                continue
            spare = survey.mana - outlay.least
            uses[obj.entry.id, Verb.DISCARD] = hand.of_card(survey, obj, Verb.DISCARD, spare)
            if 0 < cost.mana_value() <= spare and survey.sources_differ and not cost.xs:
                loss = Loss(80, f"leaves mana to cast {name_of(obj)} once it is discarded")
                reserves[cost] = Reserve(loss, cost)
        return list(reserves.values())

    def _reward(self, proposal: Proposal, reward: PaidReward, chosen: Chosen, uses: Uses) -> None:
        """Make each object that could pay lose what it would earn less than the best one."""
        board, source = self.board, proposal.attempt.subject
        why = f"pays with what {name_of(source)} makes the most of"
        for verb, zone in chosen:
            if verb not in reward.verbs:
                continue
            objects = [obj for obj in board.zone(YOU, zone) if obj is not proposal.object]
            if reward.stat is None:
                earned = [60 * passes(board, source, reward.filter, obj) for obj in objects]
            else:
                rate = 25 if verb is _TAP or zone is _GRAVEYARD else 75
                earned = [rate * max(getattr(obj.traits, reward.stat) or 0, 0) for obj in objects]
            best = max(earned, default=0)
            for obj, amount in zip(objects, earned, strict=True) if best else ():
                key = obj.entry.id, verb
                loss = uses.get(key) or self.of_use(obj, verb)
                if zone is _GRAVEYARD and reward.stat is None:
                    # Mana may pay instead, so chaff must stay cheaper than a land.
                    less = Loss(max(loss.amount - amount, 0), loss.why)
                    uses[key] = less if amount else loss + Loss(2, why)
                elif amount < best and (verb is not _TAP or profile(obj).is_creature):
                    uses[key] = loss + Loss(best - amount, why)


@cached(4096)
def _printed_demands(costs: Costs) -> tuple[Outlay, Chosen]:
    paid = [cost.mana for cost in costs if isinstance(cost, PayMana)]
    symbols = [symbol for mana in paid for symbol in mana.symbols]
    most = sum(mana.mana_value() for mana in paid)
    least = most - sum("P" in symbol or "2" in symbol for symbol in symbols)
    return Outlay(least, most, "".join(s for s in symbols if s in COLORS)), chosen_objects(costs)
