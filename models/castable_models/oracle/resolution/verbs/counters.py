"""Clauses that double, move and share out counters, damage, power and life."""

import re

from castable_models.oracle.phrases.words import COUNTER
from castable_models.oracle.resolution.picks import read_count, read_pick, read_players
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import (
    IT,
    THAT,
    AddCounters,
    AnotherCounter,
    ClearCounters,
    Damage,
    Divide,
    DoubleCounters,
    ForEach,
    Instruction,
    Instructions,
    Lasting,
    Life,
    MoveCounters,
    OneWay,
    Pick,
    Some,
    Targeted,
    WithX,
)
from castable_models.vocabulary.terms import Amount, Stat, StatOf

COUNTERS: Rules[Instructions] = Rules()
"""As with `CLAUSES`, each names who does it."""


@COUNTERS.on(rf"you double the number of (?:each kind of counter|{COUNTER} counters) on <pick>")
def _double(kind: str | None, what: Pick) -> Instructions:
    return (DoubleCounters(what, kind),)


@COUNTERS.on(
    r"you choose a counter on <pick>\. put an additional counter of that kind on that permanent"
)
def _another(what: Pick) -> Instructions:
    return (AnotherCounter(what),)


@COUNTERS.on(rf"you remove all (?:{COUNTER} )?counters from <pick>")
def _clear(kind: str | None, what: Pick) -> Instructions:
    return (ClearCounters(what, kind),)


@COUNTERS.on(r"<players> loses all counters")
def _clear_players(who: Pick) -> Instructions:
    return (ClearCounters(who, None),)


@COUNTERS.on(rf"you move (all|\w+) (?:{COUNTER} )?counters? from <pick> onto <pick>")
def _move(number: str, kind: str | None, origin: Pick, what: Pick) -> Instructions | None:
    count = read_count(number)
    if (count is None and number != "all") or (kind is None and count not in (1, None)):
        return None
    return (MoveCounters(origin, what, kind, count),)


@COUNTERS.on(rf"you distribute <count> {COUNTER} counters among <pick>")
def _distribute(count: Amount, kind: str, what: Pick) -> Instructions | None:
    return (Divide(AddCounters(what, kind, count)),) if isinstance(what, Targeted) else None


@COUNTERS.on(
    r"(?:~|it|he|she) deals <count> damage divided (?:as you choose|(evenly), rounded down,) "
    r"among <pick>"
)
def _divide(amount: Amount, evenly: str | None, what: Pick) -> Instructions | None:
    is_aimed = isinstance(what, Targeted) or what == THAT
    return (Divide(Damage(what, amount), bool(evenly)),) if is_aimed else None


@COUNTERS.on(r"you put your choice of ([^.]+ counters?) on (.+)")
def _either_kind(listed: str, bearer: str) -> Instructions | None:
    """ "A flying counter or two charge counters"; "a vigilance, menace, or trample counter"."""
    ways, what = [], read_pick(bearer)
    for words in re.split(r",? or |, ", listed):
        found = re.fullmatch(rf"(?:(an?|two|three) )?{COUNTER}(?: counters?)?", words)
        count = read_count(found[1] or "a") if found else None
        if found is None or count is None or what is None:
            return None
        ways.append((found[2], (AddCounters(what, found[2], count),)))
    return (OneWay(tuple(ways)),)


@COUNTERS.on(
    r"you double the (power|toughness|power and toughness) of <pick> until end of turn",
)
def _double_size(stats: str, what: Pick) -> Instructions | None:
    """CR 701.10b-c."""
    each: list[Instruction] = []
    kinds: tuple[tuple[Stat, str], ...] = (("power", "+x/+0"), ("toughness", "+0/+x"))
    for stat, boost in kinds:
        more = Lasting(f"target creature gets {boost} until end of turn", IT)
        each += [WithX(StatOf(stat, "subject"), (more,), briefly=True, signed=True)] * (
            stat in stats
        )
    return None if isinstance(what, Some) else (ForEach(what, tuple(each)),)


@COUNTERS.on(
    r"<pick> deals (?:(\d+) damage to (itself|its controller)"
    r"|damage (?:to (itself|its controller) )?equal to its power(?: to (itself|its controller))?)"
)
def _damage_to_own_side(
    dealers: Pick, number: str | None, *victims: str | None
) -> Instructions | None:
    named = [each for each in victims if each]
    victim = IT if named == ["itself"] else read_players(named[0]) if len(named) == 1 else None
    amount = int(number) if number else StatOf("power", "subject")
    if victim is None or isinstance(dealers, Some) or dealers in (IT, read_pick("~")):
        return None
    return (ForEach(dealers, (Damage(victim, amount, IT),)),)


@COUNTERS.on(r"(?:you )?(your|.+'s) life total becomes <count>")
def _set_life(whose: str, amount: Amount) -> Instructions | None:
    who = read_players("you" if whose == "your" else whose.removesuffix("'s"))
    is_fixed = isinstance(amount, int) or whose in ("your", "§'s")
    return (Life(who, "set", amount),) if who and is_fixed else None
