"""The gains of instructions and costs. A kind that is not named here could do anything."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from castable.board.printed import of_face
from castable.planning.gains import (
    EXILE,
    FIELD,
    HAND,
    LIBRARY,
    OTHERS,
    OWN,
    YARD,
    Boon,
    Gains,
    Shift,
    Tokens,
    Untap,
    most,
    parts_of,
)
from castable.planning.known_terms import (
    IDLE_INSTRUCTIONS,
    IDLE_RULES,
    IDLE_VERBS,
    MULTIPLYING,
    OF_PERMANENTS,
    PLAIN_ENTERING,
    says_more,
)
from castable.planning.profile import ENDLESS
from castable_models.cards import catalog
from castable_models.cards.card import Card, Face
from castable_models.mana import BASIC_LAND_MANA
from castable_models.oracle import guesses
from castable_models.oracle.resolution import (
    spell_program,
)
from castable_models.oracle.resolution.scope import scope_of
from castable_models.oracle.spells import is_spell
from castable_models.vocabulary import casting, costs, effects, terms
from castable_models.vocabulary.effects import Instruction, Pick, Program, Trigger
from castable_models.vocabulary.mana_abilities import Production
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Objects, Who, Zone

_PLACES = {"hand": HAND, "battlefield": FIELD, "tapped": FIELD, "graveyard": YARD, "exile": EXILE}
_ANYWHERE = Objects(ANYTHING, tuple(Zone))
_GOES_TO = {
    costs.Verb.DISCARD: YARD,
    costs.Verb.TO_GRAVEYARD: YARD,
    costs.Verb.EXILE: EXILE,
    costs.Verb.RETURN: HAND,
    costs.Verb.TO_LIBRARY: LIBRARY,
}


class EffectReader(ABC):
    """Adds up the gains of one face. An opponent's count as far as they could serve you."""

    def __init__(self, card: Card | None, index: int, yours: bool) -> None:
        self.gains, self.yours = Gains(), yours
        self.face = card.faces[index] if card else Face("")
        self.targets: list[Target] = []
        if card:
            self.aim_at(of_face(card, index).of(casting.SpellAbility))
        self._times = 1
        self._is_granted, self._is_copying = card is None, False
        self._own = Objects(terms.Named(card.name), (HAND, FIELD, YARD)) if card else _ANYWHERE
        self._spoken: list[Objects] = []
        """All that "it" and "those cards" may stand for, besides the source."""
        self._just_put: tuple[list[Objects], int] | None = None

    def give(self, boon: Boon) -> None:
        self.gains.boons |= boon

    def aim_at(self, holder: object) -> None:
        self.targets += [term for term in terms.walk(holder) if isinstance(term, Target)]

    def program(self, program: Program) -> None:
        self.aim_at(program.targeting)
        self._just_put = None
        modes = program.targeting.modes
        self._follow(program.do)
        for mode in program.modes:
            self._follow(mode, most(modes.most) if modes and modes.repeatable else 1)

    def trigger(self, trigger: Trigger) -> None:
        if THIS not in parts_of(trigger.filter):
            zones = (FIELD, YARD) if trigger.happenings <= OF_PERMANENTS else tuple(Zone)
            self._spoken.append(Objects(trigger.filter, zones))
        self.program(trigger.program)
        self._follow([trigger.unread] if trigger.unread else [])

    def replacement(self, replacement: effects.Replacement) -> None:
        self._spoken += [] if replacement.filter == THIS else [_ANYWHERE]
        self._follow(replacement.do, 1 if replacement.filter == THIS else ENDLESS)

    def rule(self, rule: effects.EventRule) -> None:
        is_idle = rule.of.startswith("no ") or rule.of in IDLE_RULES
        if not is_idle and (self.yours or rule.who is not Who.YOU):
            self.give(Boon.REPEATS if rule.of in MULTIPLYING else Boon.ANYTHING)

    def mana(self, made: Iterable[Production], times: int = 1) -> None:
        self.gains.mana += [(each, times * self._times) for each in made]

    def _repeat(self, times: int) -> int:
        """Multiplies all that follows, and returns the factor to go back to."""
        before, self._times = self._times, min(self._times * times, ENDLESS)
        return before

    def _follow(self, instructions: Iterable[Instruction], times: int = 1) -> None:
        before = self._repeat(times)
        for each in instructions:
            is_yours = getattr(each, "who", effects.CONTROLLER) == effects.CONTROLLER
            for pick in terms.walk(each):
                if isinstance(pick, effects.Targeted | effects.Every | effects.Some | effects.Top):
                    found = self._picked(pick)[0]
                    found = found if is_yours else [Objects(ANYTHING, o.zones) for o in found]
                    self._spoken += [o for o in found if o not in self._spoken]
            is_known = self._control(each) or self._move(each) or self._other(each)
            if not is_known or any(map(says_more, terms.walk(each))):
                self.give(Boon.ANYTHING)
            self._just_put = self._moved_by(each) if is_yours else None
        self._times, self._just_put = before, None

    def _moved_by(self, instruction: Instruction) -> tuple[list[Objects], int] | None:
        """What "it" then stands for, if that is plain."""
        if isinstance(instruction, effects.Put) and not isinstance(instruction.what, effects.Top):
            return self._picked(instruction.what)
        if isinstance(instruction, effects.Search) and not instruction.theirs:
            found = Objects(terms.all_of(instruction.filter, terms.YOURS), (LIBRARY, YARD))
            zones = found.zones if instruction.or_graveyard else (LIBRARY,)
            return [Objects(found.filter, zones)], most(instruction.most)
        return None

    def _control(self, instruction: Instruction) -> bool:
        match instruction:
            case effects.May():
                self._follow(instruction.do)
                self._follow(instruction.otherwise)
            case effects.If() | effects.IfDone():
                self._follow(instruction.then)
                self._follow(instruction.otherwise)
            case effects.OneWay():
                for _, way in instruction.ways:
                    self._follow(way)
            case effects.ForPlayers(who, do):
                self._follow(do, self._picked(who)[1])
            case effects.ForEach() | effects.Process():
                self._just_put = None
                self._follow(instruction.do, ENDLESS)
            case effects.Gift():
                self._follow(instruction.do)
            case effects.WithX():
                known = len(self.gains.tokens)
                self._follow(instruction.do, most(instruction.amount) if instruction.repeat else 1)
                self.gains.tokens[known:] = [  # This X is not paid for.
                    Tokens(each.card, most(each.count), each.tapped)
                    for each in self.gains.tokens[known:]
                ]
            case effects.Divide():
                self._follow([instruction.whole])
            case effects.Reflexive():
                self.program(instruction.program)
            case effects.ChangeSpell(_, change) if change:
                self._follow([change])
            case effects.Later():
                self._just_put = None
                self._follow(instruction.this_turn)
            case effects.Pay():
                self.pay(instruction.toll.costs or ())
            case effects.Storm():
                self._copy_itself()
            case effects.Lasting():
                self.text(instruction.text, self._picked(instruction.what)[1])
            case _:
                return False
        return True

    def _copy_itself(self) -> None:
        if self._is_granted:
            self.give(Boon.PLENTY)
        elif not is_spell(self.face):
            self._copy(effects.SOURCE, effects.EXACTLY, ENDLESS)
        elif not self._is_copying:
            before, self._is_copying = self._repeat(ENDLESS), True
            self.program(spell_program(self.face))
            self._times, self._is_copying = before, False

    def _move(self, instruction: Instruction) -> bool:
        match instruction:
            case effects.Draw():
                self._from_pile(instruction.who, LIBRARY, ["hand"])
            case effects.Mill():
                self._from_pile(instruction.who, LIBRARY, ["graveyard"])
            case effects.Extract() | effects.Hideaway():
                self._from_pile(None, LIBRARY, ["exile", "hand"])
            case effects.Discard():
                self._from_pile(instruction.who, HAND, ["graveyard"])
            case effects.Search(filter=such, most=count, places=places):
                self._from_pile(instruction.who, LIBRARY, places, such, most(count))
                if instruction.or_graveyard:
                    self._from_pile(instruction.who, YARD, places, such, most(count))
            case effects.Look(who=who, count=count):
                taken = min(
                    most(count), ENDLESS if instruction.all_that_fit else most(instruction.most)
                )
                self._from_pile(who, LIBRARY, [instruction.to], instruction.filter, taken)
                rest = [instruction.rest, instruction.second or "top"]
                self._from_pile(who, LIBRARY, rest, ANYTHING, most(count))
            case effects.Put(what=what, to=to):
                if instruction.who == effects.CONTROLLER:
                    self._put(what, _PLACES.get(to, LIBRARY), instruction.yours, to == "tapped")
                for each in self._picked(what)[0] if instruction.who != effects.CONTROLLER else ():
                    self._send(Objects(ANYTHING, each.zones), _PLACES.get(to, LIBRARY), ENDLESS)
                self.give(Boon.TRANSFORMS if instruction.transformed else Boon(0))
                if to in ("battlefield", "tapped") and (
                    instruction.face_down or instruction.type_line
                ):
                    is_land = "land" in (instruction.type_line or "").lower()
                    self.give(Boon.ANYTHING if is_land else Boon.NEW_TYPES | Boon.HASTE)
                origins, count = self._picked(what) if instruction.until_it_leaves else ([], 0)
                for each in origins:
                    for zone in each.zones:
                        self._send(Objects(each.filter, (zone,)), zone, count)
                return all(self._counter(kind) for kind, _ in instruction.counters)
            case effects.Act(verb="counter", to=to) if to != "graveyard":
                self._put(instruction.what, _PLACES.get(to, LIBRARY), True)
            case effects.CreateCopy(what, count):
                return self._copy(what, instruction.but, most(count))
            case effects.EnterAsCopy(what, but):
                return self._copy(what, but, 1)
            case effects.BecomeCopy(of, but, _, what):
                self.give(Boon.HASTE | Boon.UNTAPPED)
                return self._copy(of, but, self._picked(what)[1])
            case effects.GainControl() if self.yours:
                self.give(Boon.UNTAPPED | Boon.TRANSFORMS)
                self._put(instruction.what, FIELD, True)
            case effects.Cast(what, None, "", False, for_energy=False):
                self._put(what, HAND, True, takes=True)
            case effects.Act(verb="may_play"):
                self._put(instruction.what, HAND, True, takes=True)
            case effects.Act(verb="explore" | "connive"):
                self._from_pile(None, LIBRARY, ["hand", "graveyard"])
                self._from_pile(None, HAND, ["graveyard"])
            case _:
                return False
        return True

    def _copy(self, what: Pick, but: effects.Exceptions, times: int) -> bool:
        """As if what is copied entered again."""
        before = self._repeat(times)
        self._put(what, FIELD, True)
        for line in but.lines:
            self.text(line)
        self._times = before
        self.gains.types |= {*but.adds, *(but.creature_types or ())}
        is_reshaped = but.colors is not None or but.no_mana_cost
        self.give(Boon.COPIES | Boon.TRANSFORMS | (Boon.NEW_TYPES if is_reshaped else Boon(0)))
        is_plain = {"land", *BASIC_LAND_MANA}.isdisjoint(but.adds)
        return self.yours and is_plain and all(self._counter(each[0]) for each in but.counters)

    def _other(self, instruction: Instruction) -> bool:
        match instruction:
            case effects.AddMana():
                self.mana([instruction.made] if self.yours else [])
            case effects.Create():
                return self._create(instruction)
            case effects.Act(verb="untap"):
                origins, count = self._picked(instruction.what)
                is_own = instruction.who == effects.CONTROLLER
                self._untap([each.filter if is_own else ANYTHING for each in origins], count)
            case effects.Act(verb="transform"):
                self.give(Boon.TRANSFORMS)
            case effects.CopySpell(effects.SOURCE):
                self._copy_itself()
            case effects.DoubleCounters() | effects.ClearCounters() | effects.MoveCounters():
                return self._counter(instruction.kind)
            case effects.Proliferate() | effects.AnotherCounter():
                return self._counter(None)
            case effects.Prepare():
                self.give(Boon.REPEATS)
            case effects.CopySpell():
                self.give(Boon.PLENTY)
                return self.yours and all(
                    not OWN.isdisjoint(parts_of(each.filter))
                    or terms.Is("spell") in parts_of(each.filter)
                    for each in self._picked(instruction.what)[0]
                    if each is not self._own
                )
            case effects.Act(verb=verb):
                return verb in (*IDLE_VERBS, "exile_graveyard")
            case effects.AddCounters(kind=kind) | effects.TakeCounters(kind=kind):
                return self._counter(kind)
            case effects.Enters(how="with counters", kind=kind, count=count):
                return (kind, count) == ("lore", 1) or self._counter(kind)
            case effects.Enters(how="gaining"):
                self.text(instruction.kind)
            case effects.Enters(how=how):
                self.give(Boon.UNTAPPED if how == "untapped" else Boon(0))
                self.give(Boon.TRANSFORMS if how == "bringing day" else Boon(0))
                return how in PLAIN_ENTERING
            case effects.NotModelled():
                return self._guess(instruction)
            case _:
                return isinstance(instruction, IDLE_INSTRUCTIONS)
        return True

    def _untap(self, filters: list[Filter], count: int) -> None:
        theirs = OTHERS if self.yours else {self._own.filter, *OWN} - {ANYTHING}
        yours = [each for each in filters if theirs.isdisjoint(parts_of(each))]
        if yours:
            self.gains.untaps.append(Untap(terms.any_of(*yours), count * self._times))

    def _counter(self, kind: str | None) -> bool:
        """None is any kind that is there already."""
        self.give(Boon.HASTE if kind in ("haste", None) else Boon(0))
        self.give(Boon.CHAPTERS if kind in ("lore", None) else Boon(0))
        self.give(Boon.LOYALTY if kind in ("loyalty", None) else Boon(0))
        return kind not in ("time", "defense", "everything")

    def _create(self, instruction: effects.Create) -> bool:
        token = instruction.token
        card = catalog.find_token(token) if isinstance(token, str) else token
        if card and self._may_be_you(instruction.who):
            is_x = instruction.count == terms.X() and self._times == 1
            count = None if is_x else most(instruction.count) * self._times
            self.gains.tokens.append(Tokens(card, count, instruction.tapped))
        if instruction.who != effects.CONTROLLER or not self.yours:
            self.give(Boon.THEIR_TOKENS)
        return card is not None

    def _guess(self, unread: effects.NotModelled) -> bool:
        if not self.yours and guesses.is_about_its_controller(unread):
            self._spoken.append(_ANYWHERE)
            return True
        scope = scope_of(unread)
        if scope is None:
            return False
        whose = terms.YOURS if self.yours and scope.only_yours else ANYTHING
        origins = Objects(whose, scope.origins)
        earlier = (self._spoken or [self._own]) * scope.looks_back
        self._spoken.append(origins if scope.origins else _ANYWHERE)
        for to in scope.places:
            for each in (origins, *earlier):
                if each.zones:
                    self._send(each, to, ENDLESS, takes=to is FIELD or scope.plays)
        self._untap([ANYTHING] * scope.untaps, ENDLESS)
        if scope.copies_itself:
            self._copy_itself()
        for is_so, boon in (
            (scope.hastens, Boon.HASTE),
            (scope.animates, Boon.NEW_TYPES),
            (scope.creates, Boon.THEIR_TOKENS | Boon.BARE_TOKENS),
            (scope.adds_counters, Boon.CHAPTERS | Boon.LOYALTY),
            (scope.repeats, Boon.PLENTY),
        ):
            self.give(boon if is_so else Boon(0))
        return True

    def _may_be_you(self, who: Pick | None) -> bool:
        not_you = Who.OPPONENT if self.yours else Who.YOU
        return not (isinstance(who, effects.Seats) and who.who is not_you)

    def _picked(self, pick: Pick | None) -> tuple[list[Objects], int]:
        """What it may pick from, and how many at the most."""
        match pick:
            case effects.Targeted() if self.targets:
                aimed = [objects for target in self.targets for objects in target.objects]
                return aimed, max(most(target.most) for target in self.targets)
            case effects.Every():
                return [pick.objects], ENDLESS
            case effects.Some(among=True):
                piles = dict.fromkeys(self._spoken or [_ANYWHERE])
                such = pick.objects.filter
                return [terms.narrowed(each, such) for each in piles], most(pick.most)
            case effects.Some():
                return [pick.objects], most(pick.most)
            case effects.Top():
                whose = ANYTHING if pick.theirs else terms.YOURS
                return [Objects(whose, (LIBRARY,))], ENDLESS if pick.until else most(pick.count)
            case effects.Known("it" | "that") if self._just_put:
                return self._just_put
            case effects.ThisWay() | effects.Known("rest"):
                return self._picked(effects.IT)[0] + self._spoken, ENDLESS
            case effects.Known("this"):
                return [_ANYWHERE if self._is_granted else self._own], 1
            case effects.Known("host"):
                return [Objects(ANYTHING, (FIELD,))], 1
            case effects.Known("linked"):
                return [Objects(ANYTHING, (EXILE,))], 1
            case effects.Known("it" | "that" as which):
                own = self._picked(effects.SOURCE)[0] if which == "it" else []
                return own + self._spoken or [_ANYWHERE], ENDLESS if self._spoken else 1
            case None:
                return [], 1
        return [_ANYWHERE], ENDLESS

    def _from_pile(
        self,
        who: Pick | None,
        zone: Zone,
        places: Iterable[str],
        such: Filter = ANYTHING,
        count: int = ENDLESS,
    ) -> None:
        is_own = who in (effects.CONTROLLER, None)
        self._spoken.append(Objects(terms.YOURS if is_own else ANYTHING, (zone,)))
        for place in dict.fromkeys(places) if self._may_be_you(who) else ():
            to = _PLACES.get(place, LIBRARY)
            self._shift(Objects(such, (zone,)), to, count, place == "tapped")

    def _put(
        self, what: Pick, to: Zone, yours: bool, tapped: bool = False, takes: bool = False
    ) -> None:
        origins, count = self._picked(what)
        for each in origins:
            self._send(each, to, count, tapped, takes or (yours and to is FIELD))

    def _send(
        self, what: Objects, to: Zone, count: int, tapped: bool = False, takes: bool = False
    ) -> None:
        """With `takes`, the card comes to the effect's controller, whoever owns it."""
        parts = parts_of(what.filter)
        is_source = self._own is not _ANYWHERE and self._own.filter in parts
        is_own = is_source or not OWN.isdisjoint(parts)
        is_others = not OTHERS.isdisjoint(parts)
        only_yours, only_theirs = (is_own, is_others) if self.yours else (is_others, is_own)
        if not only_theirs:
            self._shift(what, to, count, tapped)
        was_in_play = what.zones in ((FIELD,), (FIELD, YARD))
        if takes and self.yours and not only_yours and to is FIELD and was_in_play:
            shift = Shift(frozenset([Zone.OUTSIDE]), what.filter, to, count, tapped, self._times)
            self.gains.shifts.append(shift)
        elif takes and self.yours and not only_yours:
            self.give(Boon.ANYTHING)
        elif to is FIELD and not only_yours:
            is_seen = is_source or what.zones in ((FIELD,), (FIELD, YARD), (EXILE,))
            self.give(Boon.THEIRS_ENTER if is_seen else Boon.ANYTHING)

    def _shift(self, what: Objects, to: Zone, count: int, tapped: bool = False) -> None:
        zones = set(what.zones)
        if Zone.STACK in zones:  # Whatever is cast counts as being in the graveyard.
            zones.add(YARD)
        if zones != {to} or to is FIELD:
            shift = Shift(frozenset(zones), what.filter, to, count, tapped, self._times)
            self.gains.shifts.append(shift)

    def pay(self, whole: costs.Costs) -> None:
        """What paying a cost does by the way."""
        for cost in terms.walk(whole):
            match cost:
                case costs.Use(verb=costs.Verb.UNTAP, count=count):
                    self._untap([ANYTHING], count if type(count) is int else ENDLESS)
                case costs.UntapSymbol():
                    self._untap([self._picked(effects.SOURCE)[0][0].filter], 1)
                case costs.Use(verb=verb) if verb in _GOES_TO:
                    is_own = costs.is_own(cost) and not self._is_granted
                    such = self._own.filter if is_own else cost.objects.filter
                    self._spoken.append(Objects(such, cost.objects.zones))
                    self._shift(self._spoken[-1], _GOES_TO[verb], ENDLESS)
                case costs.Use():
                    self._spoken += [] if costs.is_own(cost) else [cost.objects]
                case costs.FromLibrary():
                    self._from_pile(None, LIBRARY, ["graveyard", "exile"])
                case costs.RemoveCounters() if cost.zones != (FIELD,):
                    self.give(Boon.ANYTHING)
                case costs.PutCounters() if cost.on and not self._counter(cost.kind):
                    self.give(Boon.ANYTHING)

    @abstractmethod
    def text(self, text: str, times: int = 1) -> None:
        """A rules line that an effect leaves or an object gains."""
