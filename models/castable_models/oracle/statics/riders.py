"""Sentences that qualify the continuous effect before them."""

from msgspec.structs import replace

from castable_models.oracle.statics.subjects import read_subject, union
from castable_models.oracle.statics.table import RIDERS, Abilities, Rider, substituted
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import BORROWED
from castable_models.vocabulary.mana_abilities import SpendAsThough
from castable_models.vocabulary.terms import THIS, Who, walk


@RIDERS.on(r"(?:it's|he's|she's|they're) still (?:an? )?([a-z]+(?: land)?)")
def _still(word: str) -> Rider:
    """CR 205.1b: it keeps all its types."""

    def kept(change: c.Change) -> c.Change:
        return c.AddTypes(change.words, change.chosen) if isinstance(change, c.SetTypes) else change

    def rider(abilities: Abilities) -> Abilities | None:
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


@RIDERS.on(r"you may spend mana as though it were mana of any color to activate those abilities")
def _with_any_color() -> Rider:
    """A mana ability is not told from the others of its source, so all of those are covered."""
    own = Plays(("activate",), Who.YOU, THIS)
    leave = (
        SpendAsThough(replace(own, keywords=(BORROWED,))),
        SpendAsThough(replace(own, mana_abilities="only")),
    )

    def rider(abilities: Abilities) -> Abilities | None:
        for term in walk(abilities):
            if isinstance(term, c.BorrowAbilities):
                return (*substituted(abilities, term, replace(term, marked=True)), *leave)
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
