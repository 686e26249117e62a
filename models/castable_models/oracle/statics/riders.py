"""Sentences that qualify the continuous effect before them."""

from msgspec.structs import replace

from castable_models.oracle.clauses import items
from castable_models.oracle.costs import read_cost
from castable_models.oracle.phrases.lexicon import KEYWORDS
from castable_models.oracle.statics.subjects import read_subject, union
from castable_models.oracle.statics.table import RIDERS, Abilities, Rider, only_if
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Keyword, Plays
from castable_models.vocabulary.casting import BORROWED, Activated, Prohibition
from castable_models.vocabulary.mana_abilities import SpendAsThough
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    Count,
    HasKeyword,
    Is,
    Not,
    PlayersWho,
    ThisIs,
    Who,
    substituted,
    walk,
)

IGNORE = "Ignore this effect until end of turn."
_OF_A_QUALITY = frozenset({"protection", "protection from any color", "landwalk"})


@RIDERS.on(r"(?:it's|he's|she's|they're) still (?:an? )?([a-z]+(?: land)?)")
def _still(word: str) -> Rider:
    """CR 205.1b: it keeps all its types."""

    def kept(change: c.Change) -> c.Change:
        return c.AddTypes(change.words, change.chosen) if isinstance(change, c.SetTypes) else change

    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (c.Continuous(changes=(c.BorrowTypes(), *_)) as effect,):
                return (replace(effect, changes=(*effect.changes, c.AddTypes((word,)))),)
        if not any(isinstance(term, c.SetTypes) for term in walk(abilities)):
            return None
        return tuple(
            replace(a, changes=tuple(map(kept, a.changes))) if isinstance(a, c.Continuous) else a
            for a in abilities
        )

    return rider


@RIDERS.on(r"the same is true for (.*spells you control) and (.+)")
def _the_same(*others: str) -> Rider | None:
    more = [subject.objects for words in others if (subject := read_subject(words))]

    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (c.Continuous() as effect,):
                return (replace(effect, affects=union([effect.affects, *more])),)
        return None

    return rider if len(more) == len(others) else None


@RIDERS.on(r"the same is true for ((?:fear|first strike), .+)")
def _the_same_keywords(listed: str) -> Rider | None:
    """After "it has flying as long as" some objects do: it has each keyword that they have."""
    names, flying = ("flying", *items(listed)), HasKeyword("flying")
    if not (KEYWORDS | _OF_A_QUALITY).issuperset(names):
        return None

    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (c.Continuous(changes=(c.AddChosenKeywords(),)),):
                return abilities
            case (c.Continuous(changes=(c.AddAbilities((Keyword("flying"),)),)) as effect,):
                parts = list(walk(effect.condition))
                counted = [part.objects for part in parts if isinstance(part, Count)]
                if len(counted) != 1 or flying not in parts:
                    return None
                whose = next((p.who for p in parts if isinstance(p, PlayersWho)), Who.THAT)
                lenders = substituted(substituted(counted[0], flying, ANYTHING), Who.THAT, whose)
                change = c.BorrowAbilities(lenders, keywords=names)
                return (replace(effect, changes=(change,), condition=None),)
        return None

    return rider


@RIDERS.on(
    r"(its controller|that creature's controller|that player) may (.+) for that player to ignore "
    r"this effect until end of turn"
)
def _may_be_ignored(whom: str, price: str) -> Rider | None:
    """A special action (CR 116.2d). A position marks the source `used` once it is taken."""
    cost = read_cost(price.replace(" of their choice", "").replace("their ", "your "))

    def rider(abilities: Abilities) -> Abilities | None:
        if cost is None or not all(isinstance(ability, Prohibition) for ability in abilities):
            return None
        by, bound = (
            (Who.ANYONE, abilities[0].condition) if whom == "that player" else (Who.ENCHANTED, None)
        )
        ignore = Activated(IGNORE, cost, special=True, by=by, condition=bound)
        return (*only_if(abilities, Not(ThisIs(Is("used")))), ignore)

    return rider


def _borrows(abilities: Abilities) -> bool:
    return any(isinstance(term, c.BorrowAbilities) for term in walk(abilities))


@RIDERS.on(r"you may spend mana as though it were mana of any color to activate those abilities")
def _with_any_color() -> Rider:
    leave = SpendAsThough(Plays(("activate",), Who.YOU, THIS, keywords=(BORROWED,)))

    def rider(abilities: Abilities) -> Abilities | None:
        for term in walk(abilities):
            if isinstance(term, c.BorrowAbilities):
                return (*substituted(abilities, term, replace(term, marked=True)), leave)
        return None

    return rider


@RIDERS.on(r"you may activate each of those abilities only once each turn")
def _once_each() -> Rider:
    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (c.Continuous(changes=(c.BorrowAbilities() as change,)) as effect,):
                return (replace(effect, changes=(replace(change, once_each_turn=True),)),)
        return None

    return rider


@RIDERS.on(r"if ~ leaves the battlefield, this effect continues until end of turn")
def _lingers() -> Rider:
    """A position then names it among its effects."""
    return lambda abilities: abilities
