"""What "it" and "that" stand for, where the order of the instructions does not tell."""

from typing import Any

from msgspec.structs import replace

from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import IT, THAT, Every, Instructions, Pick, Targeted
from castable_models.vocabulary.terms import SUBJECT, Term, Who, walk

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
