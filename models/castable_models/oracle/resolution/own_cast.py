"""Words about how the object itself was cast."""

from castable_models.oracle.patterns import lazy

_OF_ITSELF = lazy(r"(?:when |as |if [^,]+, )?~ enters(?! or)|when you cast ~,")
_CAST_IT = lazy(r"(?<=spent to cast )(?:it|him|her)\b|(?<=time )(?:it|he|she)(?= was kicked)")


def about_its_own_cast(line: str) -> str:
    """The line with "~" for an "it" that was cast, if nothing else can be meant."""
    return _CAST_IT.sub("~", line) if _OF_ITSELF.match(line) else line
