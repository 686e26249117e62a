"""What a face is good for, and what tapping, sacrificing or discarding it brings."""

from collections.abc import Iterator
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.mana import parse_mana_cost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.text import unquoted
from castable_models.oracle.worth.scanning import TextLine, lines_of
from castable_models.oracle.worth.sources import drawbacks_in
from castable_models.vocabulary.worth import Drawback, FaceFacts, Hindrance

_DIES = lazy(
    r"(?m)^when(?:ever)? (?:~(?: enters or)? (?:dies|leaves the battlefield"
    r"|is put into (?:a|your) graveyard)|you sacrifice ~|~ enters and when you sacrifice it)"
    r"[^,]*, (.*)|(?:^|, )(?:afterlife|modular|soulshift|haunt)\b"
)
_HARM = lazy(
    r"you lose|you discard|^(?:sacrifice|discard|exile (?:it|~)$)|damage to you|opponent (?:creates"
    r"|gains|draws)|return (?:the|each|all|that) (?:exiled )?card|controller (?:sacrifices|creates)"
    r"|exiled card's owner|loses? \w+ life$(?<!opponent loses . life)"
)
_COMES_BACK = lazy(r"return (?:it|~) to (?:its owner's hand|your hand|the battlefield)")
_DISCARDED = lazy(
    r"(?m)^when you (?:cycle or )?discard ~|^when ~ is put into .* from anywhere, (?!sh)"
)
_MADNESS = lazy(r"(?m)^(?:madness|mayhem)[ —]((?:\{[^{}]+\})+)")
_TAPPED = lazy(r"(?m)^when(?:ever)? ~ (?:attacks or |enters or )?becomes tapped[^,]*, (.*)")
_TAPPED_FOR_MANA = lazy(r"(?m)^when(?:ever)? (?:you tap ~|~ is tapped) for mana, (.*)")
_WHILE_TAPPED = lazy(r"(?m)^at the beginning of [^,]*, if ~ is tapped, (.*)")
_WHILE_UNTAPPED = lazy(r"as long as ~ is untapped, (?:it gets|.*\byou\b)|as long as it's untapped")
_NO_UNTAP = lazy(r"(?m)^([^.,:\n]+?) do(?:es)?n't untap during (?:your|its|their)[a-z' ]* steps?$")
_PACIFIED = lazy(r"(?m)^(~|enchanted \w+) can't (attack or block|attack|block)(?:$|, and| and)")
_HOST_TAPPED = lazy(r"(?m)^when(?:ever)? (enchanted \w+) becomes tapped, (.*)")
_WHILE_IT_STAYS = ("until ~ leaves", "as long as you control ~", "as long as ~ remains")
_ENTERS_TAPPED = lazy(r"(?m)^~ enters tapped|it enters tapped")
_GIVES_HASTE = lazy(r"(?m)^(?!other)[\w ]+ have haste")
_DRAWS = lazy(r"\bdraw |into your hand|exile the top .* you may (?:play|cast)")


@lru_cache(maxsize=8192)
def read_face_facts(face: Face) -> FaceFacts:
    """The facts of one face. Abilities that it gives to others are left out."""
    lines = lines_of(face)
    if not lines:
        return FaceFacts()
    text = "\n".join(unquoted(line.text) for line in lines)
    deaths = [found[1] or "" for found in _DIES.finditer(text)]
    madness = _MADNESS.search(text)
    taps = _TAPPED.findall(text) + _WHILE_TAPPED.findall(text) if "tapped" in text else []
    barred = " ".join(what for who, what in _PACIFIED.findall(text) if who == "~")
    return FaceFacts(
        lasting_lines=sum(map(_keeps_working, lines)),
        has_entry_effect="when ~ enters" in text or "whenever ~ enters" in text,
        enters_tapped=bool(_ENTERS_TAPPED.search(text)),
        gives_haste=bool(_GIVES_HASTE.search(text)),
        draws=bool(_DRAWS.search(text)),
        pays_off_dying=any(not _HARM.search(effect) for effect in deaths),
        returns_from_dying=any(map(_COMES_BACK.search, deaths)),
        pays_off_discarded=bool(_DISCARDED.search(text)),
        pays_off_tapped=any(not (_HARM.search(tap) or drawbacks_in(tap)) for tap in taps),
        madness=parse_mana_cost(madness[1]) if madness else None,
        cannot_attack="attack" in barred,
        cannot_block="block" in barred,
        when_tapped=tuple(_when_tapped(text)) if "tap" in text else (),
        when_tapped_for_mana=drawbacks_in("\n".join(_TAPPED_FOR_MANA.findall(text))),
        hinders=tuple(_hindrances(text)),
    )


def _keeps_working(line: TextLine) -> bool:
    """Whether the line is a reason to keep its permanent on the battlefield."""
    if dies := _DIES.match(line.text):
        return bool(_HARM.search(dies[1] or ""))
    return line.lasting or any(words in line.text for words in _WHILE_IT_STAYS)


def _when_tapped(text: str) -> Iterator[Drawback]:
    if "~" in _NO_UNTAP.findall(text):
        yield Drawback.STAYS_TAPPED
    if any(map(_HARM.search, _WHILE_TAPPED.findall(text))):
        yield Drawback.HURTS_LATER
    if _WHILE_UNTAPPED.search(text):
        yield Drawback.STOPS_WORKING
    for effect in _TAPPED.findall(text):
        yield from drawbacks_in(effect)


def _hindrances(text: str) -> Iterator[Hindrance]:
    for words in _NO_UNTAP.findall(text) if "n't untap" in text else ():
        if words != "~" and (which := read_filter(words)):
            yield Hindrance(which, Drawback.STAYS_TAPPED)
    if "enchanted" not in text:
        return
    for words, effect in _HOST_TAPPED.findall(text):
        which, drawbacks = read_filter(words), drawbacks_in(effect)
        if which and (drawbacks or "its controller" in effect):
            yield Hindrance(which, drawbacks[0] if drawbacks else Drawback.HURTS_LATER)
    for words, what in _PACIFIED.findall(text):
        if words != "~" and (which := read_filter(words)):
            yield Hindrance(which, None, "attack" in what, "block" in what)
