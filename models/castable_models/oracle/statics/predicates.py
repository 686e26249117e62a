"""Sentences that say things of objects: "enchanted creature gets +1/+1 and has flying"."""

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts, predicates, subject_cuts
from castable_models.oracle.harmless import harmless_predicate
from castable_models.oracle.keywords.costed import CANNOT_BE_BEAMED_UP
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.crews import CREWS
from castable_models.oracle.statics.grants import GRANTS, Changes
from castable_models.oracle.statics.natures import NATURES
from castable_models.oracle.statics.prohibitions import read_lock
from castable_models.oracle.statics.shields import read_untargetable
from castable_models.oracle.statics.sizes import DEFINITIONS, SIZES
from castable_models.oracle.statics.subjects import Subject, read_subject
from castable_models.oracle.statics.table import Abilities, only_if, read_slot
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.terms import THIS, Amount, X, substituted, walk

_UNTARGETABLE = lazy(r"can't be the targets? of (.+)")
_AS_THOUGH_NOT = lazy(
    r"can be the targets? of spells and abilities(?: you control)? as though (?:they|it) didn't "
    r"have hexproof"
)
_CONDITION = lazy(r" as long as | if (?!able)| during (?:your turn|turns other)")
_MOST_PREDICATES = 8


def read_said_of_objects(sentence: str) -> Abilities | None:
    for words, said in (*subject_cuts(sentence), *cuts(sentence, "'s (?=(?:base )?power|tough)")):
        subject = read_subject(words)
        found = subject and _said(subject, said)
        if found is not None:
            return found
    return None


def _said(subject: Subject, said: str) -> Abilities | None:
    if whole := DEFINITIONS.read(said) or (
        " where x is " in said and (GRANTS.read(said) or SIZES.read(said))
    ):
        return _built(subject, whole, ())
    said, defined = next(cuts(said, ", where x is "), (said, ""))
    x = read_slot("amount_subject", defined) if defined else None
    parts = predicates(said)
    if (defined and x is None) or len(parts) > _MOST_PREDICATES:
        return None
    found = _each(subject, parts)
    if found is None:
        return None
    changes = _with_x(found[0], x)
    if x is not None:
        subject = subject._replace(objects=substituted(subject.objects, X(), x))
    return None if changes is None else _built(subject, changes, found[1])


def _each(subject: Subject, parts: list[str]) -> tuple[Changes, Abilities] | None:
    """A verb inside a phrase makes a false cut, so a part that fails takes in the next."""
    if not parts:
        return (), ()
    for end in range(1, len(parts) + 1):
        first = _one(subject, " and ".join(parts[:end]))
        if first is None and end == 1 and _is_harmless(parts[0]):
            first = (), ()
        rest = first and _each(subject, parts[end:])
        if first and rest:
            return first[0] + rest[0], first[1] + rest[1]
    return None


def _one(subject: Subject, predicate: str) -> tuple[Changes, Abilities] | None:
    if changes := SIZES.read(predicate) or GRANTS.read(predicate) or NATURES.read(predicate):
        return changes, ()
    if lock := read_lock(subject.objects, predicate):
        return (), lock
    if crews := CREWS.read(predicate):
        return ((), (crews,)) if subject.objects.filter == THIS else ((c.AddRules((crews,)),), ())
    if predicate == CANNOT_BE_BEAMED_UP:
        return (c.AddRules((Keyword(predicate),)),), ()
    if _AS_THOUGH_NOT.fullmatch(predicate):
        return (c.IgnoreHexproof(),), ()
    if aimed := _UNTARGETABLE.fullmatch(predicate):
        shields = read_untargetable(aimed[1])
        if shields and subject.objects.filter == THIS:
            return (), shields
        return ((c.AddRules(shields),), ()) if shields else None
    return None


def _is_harmless(predicate: str) -> bool:
    """A condition after it would govern the predicates before it too."""
    return bool(harmless_predicate(predicate)) and not _CONDITION.search(predicate)


def _with_x(changes: Changes, x: Amount | None) -> Changes | None:
    """An X that the sentence does not define was chosen earlier, and no position states it."""
    found = []
    for change in changes:
        if isinstance(change, c.AddAbilities):
            plain = all(isinstance(ability, Keyword) for ability in change.abilities)
            if x is not None and not plain and not any(isinstance(o, c.Boost) for o in changes):
                return None
        elif X() in walk(change):
            if x is None:
                return None
            change = substituted(change, X(), x)
        found.append(change)
    return tuple(found)


def _built(subject: Subject, changes: Changes, others: tuple[Ability, ...]) -> Abilities:
    kept = {word for change in changes if isinstance(change, c.SetTypes) for word in change.words}
    changes = tuple(
        replace(change, words=tuple(word for word in change.words if word not in kept))
        if isinstance(change, c.RemoveTypes)
        else change
        for change in changes
    )
    effect = (c.Continuous(subject.objects, changes),) if changes else ()
    return only_if((*effect, *others), subject.condition)
