"""What sets a triggered ability off (CR 603.1-2)."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.clauses import cuts
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import A_PLAYER, Program, Trigger, losing_last
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Who, Zone, all_of

EVENTS: Rules[Trigger] = Rules()
"""They give triggers with no text and no program."""

_VERBS = {
    "enters?": "enter",
    "dies|die|(?:is|are) put into (?:a|your|an opponent's) graveyard from the battlefield": "dies",
    "leaves? the battlefield": "leaves",
    "(?:is|are) put into a graveyard from anywhere": "graveyard",
    "explores": "explore",
    "explores a land card": "explore land",
    "explores a nonland card": "explore nonland",
    "connives": "connive",
    "becomes monstrous": "monstrous",
    "becomes plotted": "plot",
    "becomes? tapped": "tap",
    "becomes? untapped": "untap",
    "is turned face up": "face up",
    "transforms(?: into ~)?": "transform",
    "(?:is|are) milled": "mill",
    "attacks?|blocks?|becomes? blocked|deals combat damage to a player": "",
}
_NTH = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: number for number, word in enumerate(_NTH.split(), 1)}
_WHO = {
    "you": Who.YOU,
    "a player": Who.ANYONE,
    "an opponent": Who.OPPONENT,
    "another player": Who.OPPONENT,
    "enchanted player": Who.ENCHANTED,
    "enchanted opponent": Who.ENCHANTED,
    "the chosen player": Who.CHOSEN,
}
_PLAYER = f"({'|'.join(_WHO)})"
_ORIGINS = tuple(zone for zone in Zone if zone is not Zone.OUTSIDE)
_PILE = r"(?:(?:your |their |a |the )?(?:hand|library|graveyard|battlefield|command zone|exile))"
_FROM = rf"from (anywhere(?: other than {_PILE})?|{_PILE}(?: (?:and/)?or {_PILE})?)"
_GRAVEYARD = r"(a|your|an opponent's|a player's) graveyard"
_NO_MANA = r" that isn't a mana ability"


@lru_cache(maxsize=2048)
def _subject(words: str, placed: bool = False) -> Filter | None:
    """If it is `placed`, the filter also says in which zone such an object is."""
    if own := re.fullmatch(r"~ (?:and/)?or (.+)", words):
        others = _subject(own[1], placed)
        return others and terms.any_of(THIS, others)
    if objects := phrases.read_some(words):
        is_plain = not placed or objects.filter == THIS
        return objects.filter if is_plain else all_of(objects.filter, terms.InZone(objects.zones))
    for first, second in cuts(words, r" or (?=an? |another )"):
        one, other = _subject(first, placed), _subject(second, placed)
        if one and other and ("you control" in first) == ("you control" in second):
            return terms.any_of(one, other)
    return None


slot("subject", _subject)
slot("placed", partial(_subject, placed=True))


def _on(names: str, filter: Filter = ANYTHING, who: str = "a player") -> Trigger:
    return Trigger("", frozenset(names.split(",")), Program(), filter, _WHO[who])


def _owned(filter: Filter, whose: str) -> Filter:
    owner = {"your": Who.YOU, "an opponent's": Who.OPPONENT}.get(whose)
    return all_of(filter, terms.OwnedBy(owner)) if owner else filter


def _of_kinds(trigger: Trigger, kinds: Iterable[str]) -> Trigger:
    return replace(trigger, kinds=frozenset(kinds))


def _zones(words: str) -> tuple[Zone, ...]:
    """Those in which words that `_FROM` matches put a card."""
    named = [zone for zone in _ORIGINS if zone.value in words]
    if words.startswith("anywhere"):
        return tuple(zone for zone in _ORIGINS if zone not in named)
    return tuple(named)


@EVENTS.on(r"<subject> ((?:enter|die|is |are |leave|explore|connive|transform|become|attack).*)")
def _object_does(filter: Filter, verbs: str) -> Trigger | None:
    names = [
        next((name for words, name in _VERBS.items() if re.fullmatch(words, verb)), None)
        for verb in re.split(r",? or |, ", verbs)
    ]
    if None in names:
        return None
    if whose := re.search(r"(your|an opponent's) graveyard", verbs):
        filter = _owned(filter, whose[1])
    return _on(",".join(name for name in names if name), filter)


@EVENTS.on(r"<subject> enters (tapped|untapped)")
def _enters_so(filter: Filter, how: str) -> Trigger:
    tapped = terms.Is("tapped")
    return _on("enter", all_of(filter, tapped if how == "tapped" else terms.Non(tapped)))


@EVENTS.on(rf"<subject> enters? {_FROM}")
def _enters_from(filter: Filter, origin: str) -> Trigger | None:
    if origin.startswith("anywhere"):
        return None
    such = _owned(filter, "your") if "your" in origin and filter != THIS else filter
    return _of_kinds(_on("enter", such), _zones(origin))


@EVENTS.on(rf"<subject> (?:is|are) put into {_GRAVEYARD} {_FROM}")
def _to_graveyard(filter: Filter, whose: str, origin: str) -> Trigger:
    zones = ANYTHING if origin == "anywhere" else terms.InZone(_zones(origin))
    return _on("graveyard", all_of(_owned(filter, whose), zones))


@EVENTS.on(r"<placed> (?:is|are) put into a graveyard")
def _permanent_to_graveyard(filter: Filter) -> Trigger | None:
    return _on("dies", filter) if terms.InZone((Zone.BATTLEFIELD,)) in terms.walk(filter) else None


@EVENTS.on(rf"<subject> (?:is|are) put into exile {_FROM}")
def _to_exile(filter: Filter, origin: str) -> Trigger:
    if _zones(origin) == (Zone.BATTLEFIELD,):
        return _of_kinds(_on("leaves", filter), [Zone.EXILE])
    such = _owned(filter, "your") if origin.startswith("your") else filter
    return _on("exile", all_of(such, terms.InZone(_zones(origin))))


@EVENTS.on(r"<subject> dies or is put into exile(?: from the battlefield)?")
def _dies_or_is_exiled(filter: Filter) -> Trigger:
    return _of_kinds(_on("leaves", filter), [Zone.GRAVEYARD, Zone.EXILE])


@EVENTS.on(r"<subject> leaves? the battlefield without dying")
def _leaves_alive(filter: Filter) -> Trigger:
    return _of_kinds(_on("leaves", filter), set(Zone) - {Zone.GRAVEYARD})


@EVENTS.on(r"<subject> (?:is|are) returned to (?:(your|a player's|its owner's) )?hand")
def _bounced(filter: Filter, whose: str | None) -> Trigger | None:
    is_card = terms.Is("card") in terms.walk(filter)
    return None if is_card else _of_kinds(_on("leaves", _owned(filter, whose or "")), [Zone.HAND])


@EVENTS.on(r"<subject> leaves? your graveyard")
def _from_graveyard(filter: Filter) -> Trigger:
    return _on("leaves graveyard", all_of(filter, terms.OwnedBy(Who.YOU)))


@EVENTS.on(
    rf"{_PLAYER} (casts? or cop(?:y|ie)|cast|cop(?:y|ie)|sacrifice|discard|cycles? or discard"
    r"|cycle|play|mill|create)s? <subject>"
)
def _player_does(who: str, verb: str, filter: Filter) -> Trigger | None:
    if verb == "play" and filter == terms.Is("card"):  # CR 601.1a
        return _on("land,cast", ANYTHING, who)
    if verb == "play" and terms.HasType("land") not in terms.walk(filter):
        return None
    last = verb.split()[-1].replace("copie", "copy")
    name = "cast,copy" if " or cop" in verb else "land" if verb == "play" else last
    return _on(name, filter, who)


@EVENTS.on(rf"{_PLAYER} (cast|play)s? <subject> {_FROM}")
def _plays_from(who: str, verb: str, filter: Filter, origin: str) -> Trigger | None:
    trigger = _player_does(who, verb, filter)
    if trigger is None:
        return None
    is_own = origin.startswith("your") and filter != THIS
    return _of_kinds(
        replace(trigger, filter=_owned(trigger.filter, "your" * is_own)), _zones(origin)
    )


@EVENTS.on(r"you turn <subject> face up")
def _turns_up(filter: Filter) -> Trigger:
    return _on("face up", filter, "you")


@EVENTS.on(
    rf"{_PLAYER} activates? an ability"
    rf"(?: of (.+?)(?: on the battlefield)?)?{_NO_MANA}"
)
def _activates(who: str, whose: str | None) -> Trigger | None:
    if whose and who == "an opponent":
        whose = whose.replace(" they control", " an opponent controls")
    source = _subject(whose, placed=True) if whose else ANYTHING
    return _on("activate", source, who) if source else None


@EVENTS.on(rf"an ability of <placed> is activated{_NO_MANA}")
def _is_activated(source: Filter) -> Trigger:
    return _on("activate", source)


@EVENTS.on(rf"{_PLAYER} activates? an? (loyalty|ninjutsu|equip|boast|outlast) ability(?: of (.+))?")
def _activates_keyword(who: str, keyword: str, whose: str | None) -> Trigger | None:
    trigger = _activates(who, whose)
    return trigger and _of_kinds(trigger, [keyword, f"commander {keyword}"])


@EVENTS.on(rf"{_PLAYER} search(?:es)? (?:your|their) library")
def _searches(who: str) -> Trigger:
    return _on("search", who=who)


@EVENTS.on(rf"{_PLAYER} (?:casts?) (?:your|their) (\w+) <objects> (?:each|in a) turn")
def _nth_spell(who: str, nth: str, spells: terms.Objects) -> Trigger | None:
    if nth not in _ORDINALS:
        return None
    count = terms.Compare(terms.SpellsCast(spells.filter, Who.THAT), "==", _ORDINALS[nth])
    return replace(_on("cast", spells.filter, who), when=count)


@EVENTS.on(rf"{_PLAYER} draws? (?:your|their) (\w+) card (?:each|in a) turn")
def _nth_card(who: str, nth: str) -> Trigger | None:
    if nth not in _ORDINALS:
        return None
    count = terms.Compare(terms.ThisTurn("cards_drawn", Who.THAT), "==", _ORDINALS[nth])
    return replace(_on("draw", who=who), when=count)


@EVENTS.on(rf"{_PLAYER} (draws? a card|gains? life|loses? life|scry|surveil|scry or surveil)")
def _player_has(who: str, what: str) -> Trigger:
    names = {"draw": "draw", "gain": "gain_life", "lose": "lose_life"}
    return _on(names.get(what[:4], what.replace(" or ", ",")), who=who)


@EVENTS.on(
    rf"{_PLAYER} draws? a card except the first one (?:you|they) draw in each of "
    r"(?:your|their) draw steps"
)
def _draws_more(who: str) -> Trigger:
    return _on("extra draw", who=who)


@EVENTS.on(r"one or more (opponent|player)s lose life")
def _several_lose(whom: str) -> Trigger:
    return _on("lose_life", who="a player" if whom == "player" else "an opponent")


@EVENTS.on(r"you gain or lose life")
def _life_changes() -> Trigger:
    return _on("gain_life,lose_life", who="you")


@EVENTS.on(r"you get one or more \{e\}")
def _energized() -> Trigger:
    return _on("energy", who="you")


@EVENTS.on(r"(.+?) deals (?:noncombat )?damage(?: to (.+))?")
def _deals_damage(dealer: str, victim: str | None) -> Trigger | None:
    """No position holds combat damage, so all that is dealt is noncombat damage."""
    source = _subject(dealer) if dealer != "a source" else ANYTHING
    trigger = _is_dealt_damage(victim) if victim else _on("damage")
    if source is None or trigger is None:
        return None
    return replace(trigger, dealer=source)


@EVENTS.on(r"(.+?)(?: is| are|'re) dealt (?:noncombat )?damage")
def _is_dealt_damage(victim: str) -> Trigger | None:
    if victim in _WHO:
        return _on("damage", A_PLAYER, victim)
    such = _subject(victim)
    return _on("damage", such) if such else None


@EVENTS.on(r"~ becomes (level \d+)")
def _level(level: str) -> Trigger | None:
    reached = phrases.read_condition(f"~ is {level}")
    return replace(_on("level", THIS), when=reached) if reached else None


@EVENTS.on(
    r"(you or )?(.+?) (?:attacks or |attacks, blocks, or )?becomes? the target of "
    r"(an? .+?)( you control| an opponent controls)?"
)
def _targeted(you_too: str | None, words: str, by: str, whose: str | None) -> Trigger | None:
    such = A_PLAYER if words == "you" else _subject(words, placed=True)
    aimer = ANYTHING if by == "a spell or ability" else _subject(by)
    if such is None or aimer is None:
        return None
    who = "a player" if not whose else "you" if "you" in whose else "an opponent"
    such = terms.any_of(A_PLAYER, such) if you_too else such
    return replace(_on("targeted", such, who), dealer=aimer)


@EVENTS.on(r"<subject> is tapped for mana")
def _tapped_for_mana(filter: Filter) -> Trigger:
    return replace(_on("mana", filter), needs_tap=True)


@EVENTS.on(rf"{_PLAYER} taps? <subject> for mana")
def _taps_for_mana(who: str, filter: Filter) -> Trigger:
    return replace(_on("mana", filter, who), needs_tap=True)


@EVENTS.on(r"you draw ~ as your first card this turn")
def _drawn_first() -> Trigger:
    first = terms.Compare(terms.ThisTurn("cards_drawn", Who.THAT), "==", 1)
    return replace(_on("draw", THIS), when=first)


@EVENTS.on(r"the last time counter is removed from ~( while it's exiled)?")
def _out_of_time(exiled: str | None) -> Trigger:
    zone = terms.InZone((Zone.EXILE if exiled else Zone.BATTLEFIELD,))
    return replace(_on(losing_last("time"), THIS), when=terms.ThisIs(zone))


@EVENTS.on(r"you expend (\d+)")
def _expend(mana: str) -> Trigger:
    enough = terms.Compare(terms.X(), ">=", int(mana))
    return replace(_on("cast", who="you"), when=enough, counts="expended")


@EVENTS.on(rf"{_PLAYER} commits? a crime")
def _crime(who: str) -> Trigger:
    return _on("crime", who=who)


@EVENTS.on(rf"{_PLAYER} puts? (one or more|an?) (?:(\S+) )?counters? on <placed>")
def _puts_counters(who: str, how_many: str, kind: str | None, filter: Filter) -> Trigger:
    return _of_counters(_on("counters", filter, who), how_many, kind)


def _of_counters(trigger: Trigger, how_many: str, kind: str | None) -> Trigger:
    return _of_kinds(replace(trigger, one_by_one=how_many != "one or more"), [kind] if kind else [])


@EVENTS.on(r"(one or more|an?) (\S+) counters? (?:is|are) removed from ~( while it's exiled)?")
def _loses_counters(how_many: str, kind: str, exiled: str | None) -> Trigger:
    zone = terms.InZone((Zone.EXILE if exiled else Zone.BATTLEFIELD,))
    trigger = replace(_on("counters removed", THIS), when=terms.ThisIs(zone))
    return _of_counters(trigger, how_many, kind)


@EVENTS.on(r"(one or more|an?) (?:(\S+) )?counters? (?:is|are) put on <placed>")
def _gets_counters(how_many: str, kind: str | None, filter: Filter) -> Trigger:
    return _of_counters(_on("counters", filter), how_many, kind)


@EVENTS.on(r"the (\w+) (\S+) counter is put on ~")
def _nth_counter(nth: str, kind: str) -> Trigger | None:
    if nth not in _ORDINALS:
        return None
    has = terms.CountersOn(kind, terms.Objects(THIS))
    had = terms.Sum((has, terms.Scaled(terms.X(), -1)))
    passed = terms.Compare(has, ">=", _ORDINALS[nth]), terms.Compare(had, "<", _ORDINALS[nth])
    return replace(
        _of_kinds(_on("counters", THIS), [kind]), when=terms.Both(passed), counts="amount"
    )


@EVENTS.on(r"<subject> (exploit)s a creature", r"<subject> (evolve)s")
def _does_a_deed(filter: Filter, deed: str) -> Trigger:
    return _on(deed, filter)


@EVENTS.on(r"you (proliferate|manifest dread)", r"the (ring) tempts you", r"you give a (gift)")
def _you_do_a_deed(deed: str) -> Trigger:
    return _on(deed, who="you")


@EVENTS.on(r"you unlock this door")
def _unlocked() -> Trigger:
    return _on("unlock", THIS)


@EVENTS.on(r"you fully unlock a room")
def _fully_unlocked() -> Trigger:
    return _on("fully unlock", who="you")


@EVENTS.on(
    r"(~ has (?:no|\w+ or more) \S+ counters on it|there are (?:no|\w+ or more) \S+ counters on ~)"
)
def _state_of_counters(words: str) -> Trigger | None:
    trigger = _on("enter,counters,counters removed", THIS)
    state = phrases.read_condition(words)
    return replace(trigger, when=state, of_a_state=True) if state else None


@EVENTS.on(
    r"(you control no [^,]+|there are no [^,]+ on the battlefield|no \w+ are on the battlefield)"
)
def _state_of_permanents(words: str) -> Trigger | None:
    state = phrases.read_condition(words)
    trigger = _on("enter,moved,control,transform")
    return replace(trigger, when=state, of_a_state=True) if state else None


@EVENTS.on(r"day becomes night or night becomes day")
def _dusk_or_dawn() -> Trigger:
    return _on("day or night")
