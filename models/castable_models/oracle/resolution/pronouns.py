"""What "it" and "that" stand for, where the order of the instructions does not tell."""

from typing import Any

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import unquoted
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import (
    IT,
    THAT,
    CreateCopy,
    Every,
    Instructions,
    Manifest,
    Pick,
    Targeted,
)
from castable_models.vocabulary.terms import (
    SUBJECT,
    THIS,
    Non,
    Objects,
    Term,
    Who,
    Zone,
    all_of,
    substituted,
    walk,
)

_HOST = effects.Known("host")
_BRING_UP_OTHERS = (
    *(effects.Some, effects.Top, effects.Look, effects.Search),
    *(effects.Create, effects.Mill, effects.NotModelled),
)


def asks_about_it(term: object) -> bool:
    """Whether a condition or an amount depends on what was last spoken of."""
    return asks_about_its_player(term) or any(
        part == SUBJECT or getattr(part, "of", None) == "subject" for part in walk(term)
    )


def asks_about_its_player(term: object) -> bool:
    """ "That player" in a condition or an amount is read as the controller of its subject."""
    return any(getattr(part, "who", None) is Who.SUBJECT for part in walk(term))


def subject_for(test: object, do: Instructions) -> Pick:
    """The subject of a test whose words come after these instructions, but which is made first."""
    aimed = [part for part in walk(do) if isinstance(part, Targeted)]
    return aimed[-1] if aimed and asks_about_it(test) else IT


def in_place_of(before: Instructions, do: Instructions) -> Instructions | None:
    """`do` may speak of the objects that `before` names, although that is then not followed."""
    if not any(getattr(part, "what", None) in (IT, THAT) for part in walk(do)):
        return do
    named = {part for part in walk(before) if isinstance(part, Targeted | Every) or part == _HOST}
    if len(named) > 1 or any(isinstance(part, _BRING_UP_OTHERS) for part in walk(before)):
        return None
    return tuple(_naming(each, *named) for each in do) if named else do


def _naming(part: Any, pick: Pick) -> Any:
    if isinstance(part, tuple):
        return tuple(_naming(each, pick) for each in part)
    if not isinstance(part, effects.Instruction):
        return pick if isinstance(part, Term) and part in (IT, THAT) else part
    names = part.__struct_fields__
    return replace(part, **{name: _naming(getattr(part, name), pick) for name in names})


_A_PERMANENT = lazy(
    r"\b(?:that|those) (?:creature|permanent|land|artifact|enchantment|planeswalker)s?\b(?! card)"
)
_AS_IT_WAS = lazy(r"\bif (?:it|that \w+) was an? (?![\w ]*card)")
_A_TOKEN = lazy(r"\b(?:the|that|those) tokens?\b")
_THE_CHOSEN = lazy(r"\bthe chosen (?:creature|card|permanent)")
_OTHERS = lazy(r"\b(?:each|all) other (?!player|revealed|cards revealed)")
_MAKING = (effects.Create, CreateCopy)


def with_antecedents(text: str, do: Instructions, before: Instructions) -> Instructions | None:
    """`do` with "that creature" and the like made exact. None if what they mean is in doubt.

    As it resolves, "that" is whatever was last spoken of, which these words may reach back past.
    """
    speakers = [term for term in walk(before) if _speaks(term)]
    aimed = {what for term in speakers if isinstance(what := getattr(term, "what", 0), Targeted)}
    if _AS_IT_WAS.search(text) and not speakers:  # The object of a trigger is no longer as it was.
        return None
    if _OTHERS.search(text):
        own = {term for term in walk(do) if isinstance(term, Targeted)}
        if len(aimed or own) > 1:
            return None
        for every in [term for term in walk(do) if isinstance(term, Every)] if aimed | own else ():
            do = substituted(do, every, _other_than(every, *(aimed or own)))
    if not speakers or THAT not in walk(do):
        return do
    last, text = speakers[-1], unquoted(text)
    if _A_TOKEN.search(text):
        return do if isinstance(last, _MAKING) or any(map(_speaks, walk(do))) else None
    if _THE_CHOSEN.search(text):
        reaches_back = getattr(last, "verb", "") != "choose" and bool(aimed)
    elif isinstance(last, _MAKING):
        return None if aimed and _A_PERMANENT.search(text) else do
    else:
        reaches_back = bool(_A_PERMANENT.search(text)) and _is_of_cards(last)
    if not reaches_back:
        return do
    has_moved = any(isinstance(term, effects.Put) and term.what in aimed for term in speakers)
    return substituted(do, THAT, *aimed) if len(aimed) == 1 and not has_moved else None


def with_others_of_a_spell(do: Instructions) -> Instructions | None:
    """A spell is no permanent, so its "other creatures" leaves out those last spoken of.

    None if "other" stands where that cannot be said, as in a number.
    """
    for every in [term for term in walk(do) if isinstance(term, Every)]:
        if every.objects.zones == (Zone.BATTLEFIELD,) and every.but is None:
            do = substituted(do, every, _other_than(every, THAT))
    groups = [term for term in walk(do) if isinstance(term, Objects)]
    on_the_board = tuple(each for each in groups if each.zones == (Zone.BATTLEFIELD,))
    return None if Non(THIS) in walk(on_the_board) else do


def _other_than(every: Every, target: Pick) -> Every:
    parts = getattr(every.objects.filter, "parts", ())
    if Non(THIS) not in parts:
        return every
    such = all_of(*(part for part in parts if part != Non(THIS)))
    return Every(replace(every.objects, filter=such), target)


def _speaks(term: Term) -> bool:
    """Whether it is an instruction that brings up objects."""
    if isinstance(term, effects.Look):
        return term.keyword is None
    what = getattr(term, "what", None)
    is_named = what is not None and not isinstance(what, effects.Known | effects.Seats)
    is_placed = getattr(term, "to", "") in ("battlefield", "tapped")
    kinds = (*_MAKING, effects.Mill, effects.Discard, effects.Search)
    return isinstance(term, effects.Instruction) and (
        is_named or is_placed or isinstance(term, kinds)
    )


def _is_of_cards(term: Term) -> bool:
    """Whether the objects that it brings up are cards which stay off the battlefield."""
    if {"battlefield", "tapped"} & {getattr(term, "to", ""), *getattr(term, "places", ())}:
        return False
    if isinstance(term, Manifest):
        return False
    what = getattr(term, "what", None)
    if isinstance(what, effects.Some):
        return Zone.BATTLEFIELD not in what.objects.zones
    return what is None or isinstance(what, effects.Top)
