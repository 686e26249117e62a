"""Replacement effects that no template reads. Each is an unknown change to what it fits."""

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_some
from castable_models.oracle.text import unquoted
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import ChangesCounters
from castable_models.vocabulary.terms import ANYTHING, Non, Objects, Who

_COUNTERS = lazy(
    r"would (?:(?:be )?put [^.]*counters|get one or more (?:counters|\{e\}))[^.]* instead"
)
_WOULD = (
    lazy(r"if one or more (?:(?P<kind>\S+) )?counters would be put on (?P<on>.+)"),
    lazy(
        r"if (?P<by>you|an opponent|an effect) would put one or more (?:(?P<kind>\S+) )?counters "
        r"on (?P<on>.+?)(?P<players> or player| or on yourself)?"
    ),
    lazy(r"if (?P<players>you) would get one or more (?:counters|(?P<kind>\{e\}))"),
)
_SO_MANY = lazy(
    r"(?P<event>.+), (?:(?:it |they )?puts? |you get )?"
    r"(?:(?P<factor>twice|half) that many|that many (?P<more>plus one)"
    r"|that many(?= \S+ counters (?P<fewer>minus)))"
    r" (?:(?:\S+|of (?:each of those kinds of|those)) counters|\{e\})(?: minus one)?"
    r"(?: (?:are put )?on (?:it|that \w+(?: or player)?))? instead(?:, rounded down)?"
)
_BY = {"you": Who.YOU, "an opponent": Who.OPPONENT}


def unmodelled(sentence: str) -> tuple[Ability, ...]:
    """What an otherwise harmless sentence does to damage, life or losing the game."""
    if "would" not in sentence and "prevent " not in sentence:
        return ()
    # Their templates import the reader in their turn.
    from castable_models.oracle.statics.damage import unmodelled_damage
    from castable_models.oracle.statics.life import unmodelled_life

    text = unquoted(sentence)
    return unmodelled_damage(text) or unmodelled_life(text)


def changing_counters(line: str) -> tuple[Ability, ...]:
    """What an otherwise harmless line does to the counters that are put on permanents."""
    if " instead" not in line or not _COUNTERS.search(line):
        return ()
    found = _SO_MANY.fullmatch(line.replace("your team controls", "you control"))
    events = [each.fullmatch(found["event"]) for each in _WOULD] if found else []
    event = next((each.groupdict() for each in events if each), None)
    objects = read_some(event["on"]) if event and "on" in event else Objects(Non(ANYTHING))
    if found is None or event is None or objects is None:
        return (ChangesCounters(),)
    players = event.get("players")
    change = ChangesCounters(
        objects.filter,
        "energy" if event["kind"] == "{e}" else event["kind"],
        plus=1 if found["more"] else -1 if found["fewer"] else 0,
        times=2 if found["factor"] == "twice" else 1,
        halved=found["factor"] == "half",
        players=None if not players else Who.ANYONE if players == " or player" else Who.YOU,
        by=_BY.get(event.get("by", ""), Who.ANYONE),
        by_effect=event.get("by") == "an effect",
    )
    return (change,)
