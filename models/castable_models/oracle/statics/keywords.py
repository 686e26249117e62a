"""Keywords that objects have by something that no other object's keyword shows."""

from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.vocabulary.abilities import OWN, Keyword
from castable_models.vocabulary.continuous import AddAbilities, AddChosenKeywords, Continuous
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Compare,
    Count,
    HasType,
    Is,
    Objects,
    UnstatedNumber,
    Zone,
    all_of,
    narrowed,
)
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES


@SENTENCES.on(r"for each basic land type among <described>, ~ has landwalk of that type")
def _landwalk_by_types(lands: Objects) -> Abilities:
    return tuple(
        Continuous(
            Objects(THIS),
            (AddAbilities((Keyword(f"{word}walk"), Keyword("landwalk"))),),
            condition=Compare(Count(narrowed(lands, HasType(word))), ">=", 1),
        )
        for word in sorted(BASIC_LAND_TYPES)
    )


@SENTENCES.on(
    r"if you removed a creature card with flying from the draft with cards named ~, ~ has flying"
)
def _from_the_draft() -> Abilities:
    """A position gives all the keywords that it has in this way as `chosen`."""
    return (Continuous(Objects(THIS), (AddChosenKeywords(),)),)


@SENTENCES.on(
    r"each spell you cast has (split second) if (mana from an? \w+ was spent to cast it)",
    r"the first spell you cast each turn that (?=.* has (cascade)$)(mana from .+ to cast) has \w+",
)
def _by_the_mana_spent(keyword: str, how: str) -> Abilities:
    """A position does not say what paid for a spell."""
    paid = Compare(UnstatedNumber(f"whether {how.removesuffix(' it')} a spell"), ">=", 1)
    spells = Objects(all_of(Is("spell"), YOURS), (Zone.STACK,))
    return (Continuous(spells, (AddAbilities((Keyword(keyword, zones=OWN, condition=paid),)),)),)
