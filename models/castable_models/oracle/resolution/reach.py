"""What text that is not modelled could change. Any word not listed here could do anything."""

import re

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import sentences, unquoted
from castable_models.vocabulary.effects import NotModelled, Reach

_COMBAT = """~ a an the and or of to for from with this that those it its it's they their them he
    she each all any other another target up one two three four five x if unless then instead
    where is are was were be been has have had not no don't didn't doesn't can't can may must able
    as though than less more least most equal number amount much many times plus twice half
    rounded down until end turn next combat step steps during you your control controls controlled
    controller controller's owner who whose in on at by only also except both either choose
    chooses chosen creature creatures permanent permanents player players player's opponent
    opponents opponent's planeswalker planeswalkers artifact artifacts enchantment land lands
    nonland noncreature instant sorcery white blue black red green colorless color type power
    toughness value name source sources choice attack attacks attacking attacked block blocks
    blocked blocking defending gain gains get gets flying trample vigilance menace reach lifelink
    deathtouch first double strike indestructible defender fear intimidate shadow goad suspect
    regenerate regenerated prevent prevented would dealt countered way otherwise life monarch
    become"""
_OPPONENTS = """reveals reveal revealed look hand hands discard discards discarded card cards
    loses lose lost mills draws library graveyard top bottom random exile exiles deals damage
    poison counter counters pays shuffles puts into mana half"""
_CARDS = """draw draws drawn discard discards discarded mill mills milled scry surveil look looks
    reveal reveals revealed search searches searched shuffle shuffles put puts rest top bottom
    card cards hand hands library libraries graveyard graveyards into among order random pile
    piles separate separates back lose loses lost six seven mana named basic different names same
    repeat process"""
_HARMLESS = frozenset(_COMBAT.split())
_ABOUT_OPPONENTS = _HARMLESS | frozenset(_OPPONENTS.split())
_ABOUT_CARDS = _HARMLESS | frozenset(_CARDS.split())

PLAIN_WORDS = _ABOUT_OPPONENTS | _ABOUT_CARDS
"""Of combat, life and cards in piles."""

_WORD = lazy(r"[a-z~']+|-[\dx]")
_AN_OPPONENT = lazy(r"\bopponent|defending player")
_YOU_TOO = lazy(
    r"\byour\b|\byou (?!choose|gain)|each player|target player|any target|creature(?! card)"
    r"|permanent|artifact(?! card)|planeswalker|~(?! deals)"
)
_NO_BEARING = lazy(
    r"(?:it|that \w+|those \w+|they|~|target [\w ]+) (?:doesn't|don't) untap during [^,]+"
    r"|(?:exile|sacrifice|return) [^,]+ at the beginning of [\w' ]+"
    r"|at the beginning of [\w' ]*\bnext [\w ]+, .*|[^,]* at the beginning of the next [\w' ]+"
    r"|look at the top card of target [\w ]+'s library|you win the game"
    r"|each opponent searches their library|prevent all combat damage [^,]*"
    r"|take an extra turn after this one|damage can't be prevented this turn"
    r"|look at target [\w ]+'s hand|you have no maximum hand size.*"
    r"|until end of turn, you don't lose this mana as steps and phases end"
    r"|if (?:that|a) [\w ]+ would die this turn, exile it instead"
)
_TELLING = lazy(
    r"gains? control|you gain|you get|controller gains|^choose (?!target)|^it's an? "
    r"|become (?!the monarch)|(?:owner|each) gains? \w+ life"
)
_OPTIONAL = lazy(r"(?:then |if [^,]+, )?you may (?!.*\bthis turn|.*\buntil )")
_HINDERS = lazy(
    r"sacrific|discard|destroy|\bexile (?!the top|cards from the top)|\btaps?\b"
    r"|\bloses?\b|\bpays?\b"
    r"|can't|don't|doesn't|\bcounter (?:it|that|all)|\breturn (?![^.]*graveyard)|shuffles? "
    r"|damage to (?:you|each|that player|its controller)|\binstead\b|from your hand on"
    r"|-\w+/|/-|\bfight|end the turn|\bwould\b|\benters?\b(?!,)|\bward\b"
    r"|phases? out|control of|exchange|\bbecomes?\b|\bepic\b|champion|\bchoice\b|\bremove"
    r"|position does not|what it |whether|mutat|costs? \S+ more|each player|come to an end|unknown"
)
_OPENING = lazy(r"^(?:then |you |[^,—]+ — |(?:if|until|for each|when|whenever|as) [^,]+, )+")
_ONLY_GIVES = lazy(
    r"(?:may|draw|scry|surveil|look at|reveal|search your|shuffle$|add|gain|untap|regenerate"
    r"|copy|flip|roll|choose(?!.*•)|create(?!.*\b(?:copy|copies|role)\b)|mill|double the number"
    r"|distribute \w+ \+1|put [\w ]+ \+1/\+1 counters?|the ring tempts|an opponent gets the gift"
    r"|put (?!.*graveyard)[^.]*(?:into your hand|on the bottom of your library)"
    r"|proliferate|investigate|amass|incubate|learn|adapt|monstrosity|support|bolster|evolve"
    r"|increment|cascade|discover|backup|hideaway|ravenous|sunburst|bloodthirst|station)\b"
    r"|(?:~|it|[\w ]*creatures?(?: you control)?) (?:gets? \+|gains? (?!shroud|protection))"
)
_LIBRARY = lazy(
    r"library|\bdraws?\b|\bmills?\b|scr[yi]|surveil|explore|connive|cascade|discover|manifest|cloak"
    r"|hideaway|clash|learn|venture|initiative"
)


def may_hinder(text: str) -> bool:
    """Whether leaving it out might let a line do what it could not.

    It might unless each sentence is of a kind that only gives, and has no word of taking away.
    """
    text = unquoted(text.lower())
    gives = all(_ONLY_GIVES.match(_OPENING.sub("", each)) for each in sentences(text.rstrip(".")))
    return not gives or _HINDERS.search(text) is not None


def touches_library(text: str) -> bool:
    return _LIBRARY.search(text.lower()) is not None


def not_modelled(text: str, context: str = "") -> NotModelled:
    """`context` is the text before it, which tells who "that player" is."""
    text = re.sub(r"(?<=target)#\d+", "", text)
    return NotModelled(text, reach_of(text, context), bool(_OPTIONAL.match(text)))


def for_an_opponent(unread: NotModelled) -> NotModelled:
    """The same words on an opponent's card: no option of yours, and not about your cards."""
    effect, unless, _ = unread.text.partition(" unless ")
    reach = reach_of(effect) if unless else unread.reach  # You need not pay.
    theirs = "player" not in effect and "opponent" not in unread.text.rpartition(", ")[2]
    harmless = reach is Reach.CARDS and theirs
    return replace(unread, reach=Reach.NOTHING if harmless else unread.reach, optional=False)


def is_about_targets_cards(unread: NotModelled) -> bool:
    """Whether it changes only the cards of the player who is, or controls, a target."""
    subjects = ("that player", "its controller", "target player")
    return unread.reach is Reach.CARDS and unread.text.startswith(subjects)


def reach_of(text: str, context: str = "") -> Reach:
    words = set(_WORD.findall(re.sub(r"\{[^{}]*\}", "", text)))
    if _NO_BEARING.fullmatch(text):
        return Reach.NOTHING
    if "end the turn" in text:  # CR 725.1
        return Reach.ANYTHING
    if words <= _HARMLESS and not _TELLING.search(text):
        return Reach.NOTHING
    theirs = _AN_OPPONENT.search(text) or (
        _AN_OPPONENT.search(context) and re.match(r"that player|they |you choose", text)
    )
    if theirs and words <= _ABOUT_OPPONENTS and not _YOU_TOO.search(text):
        return Reach.NOTHING
    moves_a_permanent = re.search(
        r"(?:target|each|all|that) (?![\w ,]*\bcards?\b|player|oppo)", text
    )
    if words <= _ABOUT_CARDS and not moves_a_permanent and "gain control" not in text:
        return Reach.CARDS
    return Reach.ANYTHING
