"""The prevention and replacement effects that change what a mana ability does (CR 614, 615)."""

from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import ChangesCounters, GainsNoLife, PreventsDamage
from castable_models.vocabulary.terms import Who

_PREVENTS = lazy(
    r"prevent all (?:noncombat )?damage that would be dealt to you"
    r"(?: and (?:other )?\w+ you control)?"
)
_NO_GAIN = lazy(r"if (a player|an opponent) would gain life, that player gains no life instead")
_COUNTERS = lazy(r"would (?:be )?put [^.]*counters[^.]* instead")


def read_prevention(line: str) -> tuple[Ability, ...]:
    """Such an effect, if a line that is otherwise harmless is one."""
    if line.startswith("prevent") and _PREVENTS.fullmatch(line):
        return (PreventsDamage(),)
    if " instead" not in line:
        return ()
    if found := _NO_GAIN.fullmatch(line):
        return (GainsNoLife(Who.ANYONE if found[1] == "a player" else Who.OPPONENT),)
    return (ChangesCounters(),) if _COUNTERS.search(line) else ()
