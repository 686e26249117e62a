"""What a trigger does to the spell that set it off, or to a permanent's prepare spell."""

from castable_models.oracle.resolution.triggers.quoted import as_sentences
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import IT, ChangeSpell, Enters, Instructions, Pick, Prepare
from castable_models.vocabulary.terms import Amount

OF_ITS_SPELL: Rules[Instructions] = Rules()
_KEYWORD = r"(?:sunburst|riot|deathtouch|lifelink|wither|(?:bloodthirst|devour|mobilize) \d+)"


@OF_ITS_SPELL.on(r"(?:it|that \w+) enters with <count> additional (\S+) counters? on it")
def _enters_with(count: Amount, kind: str) -> Instructions:
    return (ChangeSpell(IT, Enters("with counters", kind, count)),)


@OF_ITS_SPELL.on(
    rf'that spell gains (?:({_KEYWORD}(?: and {_KEYWORD})?)|"(when ~ dies, [^"]+?)\.?")'
)
def _gains(keywords: str | None, quoted: str | None) -> Instructions:
    words = [each.capitalize() for each in keywords.split(" and ")] if keywords else []
    lines = words or [as_sentences(quoted or "")]
    return tuple(ChangeSpell(IT, Enters("gaining", line)) for line in lines)


@OF_ITS_SPELL.on(r"double the value of x")
def _doubled() -> Instructions:
    return (ChangeSpell(IT),)


@OF_ITS_SPELL.on(r"<pick> becomes? (un)?prepared")
def _prepared(what: Pick, undone: str | None) -> Instructions:
    return (Prepare(what, not undone),)
