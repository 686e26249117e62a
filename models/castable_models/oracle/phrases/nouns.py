"""Noun phrases: which objects, and where (CR 109.2)."""

from typing import NamedTuple

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.heads import JOINERS, Head, read_heads
from castable_models.oracle.phrases.lexicon import CARD, Rank, Word, look_up
from castable_models.oracle.phrases.qualifiers import Qualifier, read_place, read_qualifiers
from castable_models.oracle.phrases.words import THE_SUBJECT, phrase
from castable_models.oracle.text import GRANTER
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import CARD_ZONES, Filter, Is, Objects, Who, Zone

_ANYWHERE = (Zone.BATTLEFIELD, Zone.STACK, *CARD_ZONES)
_DEFAULT_ZONES = {
    "permanent": (Zone.BATTLEFIELD,),
    "spell": (Zone.STACK,),
    "ability": (Zone.STACK,),
    "card": CARD_ZONES,
    "source": _ANYWHERE,
}
_HOST = lazy(r"(?:enchanted|equipped|fortified) ([a-z]+)(?: creature| land| card)?")
_EXILED = lazy(
    r"the exiled (?:creature )?cards?(?: used to craft (?:it|~|¤))?|the card exiled with ~"
)
_TOP = lazy(r"(?:the )?top card of (.+)")
_TOPMOST = lazy(r"(?:the )?top ([a-z]+ card) of your graveyard")
_QUALIFIED_ITEM = lazy(r" with [a-z ]+, or [a-z]+$")
_WHOSE_OR_WHERE = lazy(r" (?:controls?|owns?|graveyard|hand)$")
_ARTICLE = lazy(r"(?:an?|one or more|any) |(?=another )")
_SECOND_PHRASE = lazy(r",? (?:or (?:an? )?|and/or |and )|, (?:an? )?")


class _Phrase(NamedTuple):
    """Alternatives, each a filter with the zones that it applies in."""

    parts: tuple[Objects, ...]
    placed: bool = False
    """The words name a zone, so a filter made of it has to test that."""
    qualified: bool = False
    plural: bool = False


def _is_host(text: str) -> bool:
    found = _HOST.fullmatch(text)
    word = look_up(found[1]) if found else None
    return word is not None and not word.plural


def _single(text: str) -> Objects | None:
    if text == "~":
        return Objects(terms.THIS)
    if text in ("the chosen creature", "the chosen permanent"):
        return Objects(Is("chosen"))
    if text == GRANTER:
        return Objects(Is("granter"))
    if text == THE_SUBJECT:
        return Objects(terms.SUBJECT, _ANYWHERE)
    if _is_host(text):
        zone = Zone.GRAVEYARD if text.endswith(" card") else Zone.BATTLEFIELD
        return Objects(terms.HOST, (zone,))
    if text == "the last chosen card":
        return Objects(terms.all_of(Is("imprinted"), Is("chosen")), (Zone.EXILE,))
    if _EXILED.fullmatch(text):
        return Objects(Is("imprinted"), (Zone.EXILE,))
    if text in ("your commander", "your commanders"):
        return Objects(terms.all_of(Is("commander"), terms.OwnedBy(Who.YOU)), _ANYWHERE)
    if (top := _TOP.fullmatch(text)) and (place := read_place(top[1])) and place.zones:
        return Objects(terms.all_of(CARD, Is("top"), place.filter), place.zones)
    if (top := _TOPMOST.fullmatch(text)) and (kind := read_filter(top[1])):
        return Objects(terms.all_of(terms.Topmost(kind), terms.YOURS), (Zone.GRAVEYARD,))
    return None


@phrase
def read_objects(text: str) -> Objects | None:
    """A noun phrase without article or number, or one particular object: "enchanted land"."""
    return _single(text) or read_described(text)


@phrase
def read_described(text: str) -> Objects | None:
    """What follows "target", "each" or "a": here an "enchanted creature" is any with an Aura."""
    read = _read(text)
    if read is None or not all(part.zones for part in read.parts):
        return None
    return _union(read.parts)


@phrase
def read_some(text: str) -> Objects | None:
    """A noun phrase with its article: "a creature or a land", "another Elf", "~"."""
    article = _ARTICLE.match(text)
    return read_described(text[article.end() :]) if article else _single(text)


@phrase
def read_filter(text: str) -> Filter | None:
    """A noun phrase, or adjectives alone. It tests the zone only if the words name one."""
    if single := _single(text):
        return single.filter
    read = _read(text)
    if read is None:
        return None
    if read.placed:
        return terms.any_of(*(terms.all_of(terms.InZone(p.zones), p.filter) for p in read.parts))
    return _factored([part.filter for part in read.parts])


def _union(parts: tuple[Objects, ...]) -> Objects:
    zones = tuple(dict.fromkeys(zone for part in parts for zone in part.zones))
    filters = [
        part.filter if part.zones == zones else terms.all_of(terms.InZone(part.zones), part.filter)
        for part in parts
    ]
    return Objects(_factored(filters), zones)


def _factored(filters: list[Filter]) -> Filter:
    """Their disjunction, with what they all ask for taken outside, where a search can see it."""
    if len(filters) == 1:
        return filters[0]
    split = [f.parts if isinstance(f, terms.AllOf) else (f,) for f in filters]
    common = [part for part in split[0] if all(part in parts for parts in split)]
    rests = [terms.all_of(*(part for part in parts if part not in common)) for parts in split]
    return terms.all_of(terms.any_of(*rests), *common)


@phrase
def _read(text: str) -> _Phrase | None:
    texts = text.replace("time lord", "time_lord").replace(",", " ,").split(" ")
    length = _head_length(texts)
    if length == 0:
        return None
    heads = read_heads(texts[:length])
    rest = " ".join(texts[length:]).replace(" ,", ",").replace("time_lord", "time lord")
    qualifiers = read_qualifiers(rest) if heads and rest else ()
    if heads and qualifiers is not None:
        return _qualified(heads, qualifiers)
    return _two_phrases(text) if rest else None


def _head_length(texts: list[str]) -> int:
    """An adjective right after a noun starts a qualifier: "card exiled with ~"."""
    after_noun = False
    for place, text in enumerate(texts):
        word = look_up(text)
        if text not in JOINERS and (word is None or (after_noun and _starts_qualifier(word))):
            return place
        after_noun = word is not None and word.rank >= Rank.SUBTYPE
    return len(texts)


def _starts_qualifier(word: Word) -> bool:
    return word.group == "state" or word.rank is Rank.OTHER


def _two_phrases(text: str) -> _Phrase | None:
    """ "Creature you control or creature card in your graveyard"."""
    for joint in _SECOND_PHRASE.finditer(text):
        left = _read(text[: joint.start()])
        article = joint[0].endswith((" a ", " an "))
        listed = joint[0] == ", " and ", or " in text and _QUALIFIED_ITEM.search(text, joint.end())
        if left is None or not (left.qualified or article or listed):
            continue
        right = _read(text[joint.end() :])
        if right is None or not _joins(joint[0], left, right, text[joint.end() :]):
            continue
        if not left.qualified and not listed and _WHOSE_OR_WHERE.search(text):
            # In "an artifact or a creature you control" the qualifier is meant for both.
            return _read(f"{text[: joint.start()]} or {text[joint.end() :]}")
        return left._replace(parts=left.parts + right.parts, placed=left.placed or right.placed)
    return None


def _joins(joint: str, left: _Phrase, right: _Phrase, rest: str) -> bool:
    """Whether two phrases make one class of objects, and not two things to choose."""
    if joint.endswith(" and "):
        return left.plural and right.plural
    return "or" in joint or " or " in rest or (left.plural and " and " in rest)


def _qualified(heads: tuple[Head, ...], qualifiers: tuple[Qualifier, ...]) -> _Phrase | None:
    places = [qualifier for qualifier in qualifiers if qualifier.zones]
    if len(places) > 1:
        return None
    parts = []
    for head in heads:
        filters, zones = [head.filter], _DEFAULT_ZONES.get(head.noun, ())
        if head.words & {"exiled", "suspended", "foretold", "plotted", "warped"}:
            zones = (Zone.EXILE,) if head.noun == "card" else zones
        for qualifier in qualifiers:
            if not qualifier.zones:
                filters += [qualifier.filter] * _reaches(qualifier, head, heads)
            elif head.noun == "card" or qualifier.zones == zones or "commander" in head.words:
                filters.append(qualifier.filter)
                zones = qualifier.zones
            elif head is heads[-1] or heads[-1].noun != "card":
                return None
        parts.append(Objects(terms.all_of(*filters), zones))
    return _Phrase(tuple(parts), bool(places), bool(qualifiers), any(head.plural for head in heads))


def _reaches(qualifier: Qualifier, head: Head, heads: tuple[Head, ...]) -> bool:
    """In "artifact, enchantment, or creature with flying", only the creature has to fly."""
    if not qualifier.of_creatures or "creature" not in heads[-1].words:
        return True
    return "creature" in head.words or head.words.isdisjoint(
        ("artifact", "enchantment", "land", "planeswalker", "battle", "instant", "sorcery")
    )
