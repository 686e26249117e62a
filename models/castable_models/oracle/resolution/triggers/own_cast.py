"""Words about how the object itself was cast."""

from castable_models.oracle.patterns import lazy

_OF_ITSELF = lazy(r"(?:when |as |if [^,]+, )?~ enters(?! or)|when you cast ~,")
_CAST_IT = lazy(
    r"(?<=spent to cast )(?:it|him|her)\b|(?<=that convoked )it\b"
    r"|(?:(?<=time )|(?<=times ))(?:it|he|she)(?= was kicked)"
)
_COPIES_ITSELF = lazy(
    r"as an additional cost to cast ~, you may [^.]+\. when you do, copy ~"
    r"( for each \w+ sacrificed this way)?"
)


def copying_for_its_cost(line: str) -> str | None:
    """The reflexive trigger of an additional cost that copies the spell (CR 603.12).

    A payment of "one or more" takes just one, so there is one copy.
    """
    trigger = "when you cast ~, if its additional cost was paid, copy ~"
    return trigger if _COPIES_ITSELF.fullmatch(line) else None


def about_its_own_cast(line: str) -> str:
    """The line with "~" for an "it" that was cast, if nothing else can be meant."""
    return _CAST_IT.sub("~", line) if _OF_ITSELF.match(line) else line
