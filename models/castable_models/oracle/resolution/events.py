"""What sets a triggered ability off (CR 603.1-2)."""

import re

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.patterns import lazy
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import GROWING, Program, Trigger, losing_last
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Who, Zone, all_of

EVENTS: Rules[Trigger] = Rules()
"""They give triggers with no text and no program."""

_IN_ANOTHER_STEP = lazy(
    r"^at |\b(?:attacks?|attacked|blocks?|blocked|combat damage|end of combat)\b|^(?:visit|prize) "
    r"|^to solve|wins? (?:a|the) |\bphases? (?:in|out)|chaos ensues|planeswalk to|\bclash|\bvot"
    r"|\b(?:flip|roll)s? "
)
_WORDS = {
    "enter": r"\benter|onto the battlefield|\bcreate|you control|there are|controls an? ",
    "cast": r"\bcasts?\b|\bplay(?!er)|\bexpend|\bcrime|\bkick|onto the stack|waterbend|mutates",
    "land": r"\bplays?\b",
    "activate": r"\bactivate|\bcrime|\bcrews?\b|\bcrewed|\bsaddle|\bstation|\bexert"
    r"|onto the stack|waterbend",
    "targeted": r"becomes? the target|chooses one or more targets",
    "draw": r"\bdraws?\b|\bdrawn\b|into [a-z' ]*hand",
    "discard": r"\bdiscard|\bcycles?\b|no cards in|connives",
    "mill": r"\bmill",
    "scry": r"\bscry",
    "surveil": r"\bsurveil",
    "search": r"\bsearch|\bshuffle",
    "explore": r"\bexplore",
    "sacrifice": r"\bsacrific",
    "dies": r"\bdies?\b|graveyard from the battlefield|\bdestroy",
    "graveyard": r"put into [a-z' ]*graveyards?(?! from the battlefield)",
    "leaves": r"\bleaves? the battlefield|returned to|controls? no |there are no "
    r"|^no \w+ are on |lose control of|unattached",
    "moved": r"put into (?:a library|the command zone)",
    "control": r"(?:gains?|lose) control of|owner controls it",
    "leaves graveyard": r"\bleaves? [a-z' ]*graveyard|collect evidence|forage",
    "exile": r"(?:is|are) (?:exiled|put into exile)|foretell|plotted",
    "gain_life": r"\bgains? (?:or loses? )?life|\blife total|or more life",
    "lose_life": r"(?:loses?|pays?) (?:exactly \d+ )?life|\blife total|or less life",
    "damage": r"(?<!\bcombat )\bdamage\b",
    "counters": r"counters?\b|^~'s power is|\bget [a-z ]*\{e\}",
    "counters removed": r"\bremove|\b(?:no|or fewer) [\w+/-]+ counters|\bno counters",
    "tap": r"becomes? tapped|\btaps? (?!.*for (?:mana|\{))",
    "mana": r"for (?:mana|\{)|\bactivates? (?!.*(?:n't a mana ability|that targets|loyalty"
    r"|ninjutsu|eternalize|embalm|boast|outlast|equip ability))",
    "untap": r"becomes? untapped|\buntaps? ",
    "unlock": r"\bunlock",
    "face up": r"turn[a-z ]* face up",
    "attach": r"\b(?:un)?attached",
    "transform": r"\btransform",
    "copy": r"\bcopy|\bcopies",
    "level": r"becomes level",
    "day or night": r"becomes (?:day|night)",
}
_VERBS = {
    "enters?": "enter",
    "dies|die|(?:is|are) put into (?:a|your) graveyard from the battlefield": "dies",
    "leaves? the battlefield": "leaves",
    "(?:is|are) put into a graveyard from anywhere": "graveyard",
    "explores": "explore",
    "explores a land card": "explore land",
    "explores a nonland card": "explore nonland",
    "becomes? tapped": "tap",
    "becomes? untapped": "untap",
    "is turned face up": "face up",
    "attacks|blocks|deals combat damage to a player": "",
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_WHO = {"you": Who.YOU, "a player": Who.ANYONE, "an opponent": Who.OPPONENT}
_PLAYER = r"(you|a player|an opponent)"


EVERY_HAPPENING = tuple(_WORDS)


def happenings_in(words: str) -> frozenset[str]:
    """Every event that words which cannot be read might be about."""
    return frozenset(name for name, cue in _WORDS.items() if re.search(cue, words))


def waits_for_another_step(event: str) -> bool:
    """Only combat, the passing of the turn or chance can set it off."""
    return all(
        _IN_ANOTHER_STEP.search(part) for part in re.split(r" (?:or|and) (?=when)", event)
    ) and (
        not re.search(r"\b(?:enters?|dies|leaves|casts?)\b|becomes (?:tapped|the target)", event)
    )


def _subject(words: str) -> Filter | None:
    if words.startswith("~ or "):
        others = _subject(words.removeprefix("~ or "))
        return others and terms.any_of(THIS, others)
    objects = phrases.read_some(words)
    return objects.filter if objects else None


slot("subject", _subject)


def _on(names: str, filter: Filter = ANYTHING, who: str = "a player") -> Trigger:
    return Trigger("", frozenset(names.split(",")), Program(), filter, _WHO[who])


@EVENTS.on(r"<subject> ((?:enter|die|is |are |leave|explore|become|attack).*)")
def _object_does(filter: Filter, verbs: str) -> Trigger | None:
    names = [
        next((name for words, name in _VERBS.items() if re.fullmatch(words, verb)), None)
        for verb in re.split(r",? or |, ", verbs)
    ]
    if None in names:
        return None
    if "your graveyard" in verbs:
        filter = all_of(filter, terms.OwnedBy(Who.YOU))
    return _on(",".join(name for name in names if name), filter)


@EVENTS.on(r"<subject> enters (tapped|untapped)")
def _enters_so(filter: Filter, how: str) -> Trigger:
    tapped = terms.Is("tapped")
    return _on("enter", all_of(filter, tapped if how == "tapped" else terms.Non(tapped)))


@EVENTS.on(r"<subject> (?:is|are) put into your graveyard from (anywhere|your library)")
def _to_graveyard(filter: Filter, origin: str) -> Trigger:
    zones = ANYTHING if origin == "anywhere" else terms.InZone((Zone.LIBRARY,))
    return _on("graveyard", all_of(filter, terms.OwnedBy(Who.YOU), zones))


@EVENTS.on(
    r"<subject> (?:is|are) put into (a|your) graveyard from anywhere other than the battlefield"
)
def _to_graveyard_without_dying(filter: Filter, whose: str) -> Trigger:
    owned = terms.OwnedBy(Who.YOU) if whose == "your" else ANYTHING
    return _on("graveyard", all_of(filter, owned, terms.Non(terms.InZone((Zone.BATTLEFIELD,)))))


@EVENTS.on(r"<subject> leaves? your graveyard")
def _from_graveyard(filter: Filter) -> Trigger:
    return _on("leaves graveyard", all_of(filter, terms.OwnedBy(Who.YOU)))


@EVENTS.on(
    rf"{_PLAYER} (cast or copy|cast|sacrifice|discard|cycle or discard|cycle|play)s? <subject>"
)
def _player_does(who: str, verb: str, filter: Filter) -> Trigger | None:
    if verb == "play" and terms.HasType("land") not in terms.walk(filter):
        return None
    names = {"cast or copy": "cast,copy", "cycle or discard": "discard", "play": "land"}
    return _on(names.get(verb, verb), filter, who)


@EVENTS.on(rf"{_PLAYER} (?:casts?) (?:your|their) (\w+) <objects> each turn")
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


@EVENTS.on(r"~ becomes (level \d+)")
def _level(level: str) -> Trigger | None:
    reached = phrases.read_condition(f"~ is {level}")
    return replace(_on("level", THIS), when=reached) if reached else None


@EVENTS.on(r"~ becomes the target of a spell or ability( you control| an opponent controls)?")
def _targeted(whose: str | None) -> Trigger:
    return _on(
        "targeted", THIS, "a player" if not whose else "you" if "you" in whose else "an opponent"
    )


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


@EVENTS.on(r"you put one or more \+1/\+1 counters on ~")
def _grown_by_you() -> Trigger:
    return _on(GROWING, THIS, "you")


@EVENTS.on(r"one or more \+1/\+1 counters are put on ~")
def _grown() -> Trigger:
    return _on(GROWING, THIS)


@EVENTS.on(r"you unlock this door")
def _unlocked() -> Trigger:
    return _on("unlock", THIS)


@EVENTS.on(r"(.+) (during .+)")
def _during(event: str, words: str) -> Trigger | None:
    trigger, during = EVENTS.read(event), phrases.read_during(words)
    return replace(trigger, when=terms.both(trigger.when, during)) if trigger and during else None


@EVENTS.on(r"(.+) and when(?:ever)? (.+)")
def _two_events(first: str, second: str) -> Trigger | None:
    later = waits_for_another_step(second)
    one, other = EVENTS.read(first), None if later else EVENTS.read(second)
    if later or one is None or other is None:
        return one if later else None
    alike = (one.filter, one.when) == (other.filter, other.when) and one.filter == THIS
    return replace(one, happenings=one.happenings | other.happenings) if alike else None
