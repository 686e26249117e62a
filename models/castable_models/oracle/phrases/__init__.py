"""The shared grammar: noun phrases, quantities and conditions.

Each reader takes normalised text and returns None unless it reads all of it. Importing this
package makes each a template slot. A bare "it" is read only by the slots that end in `_this`,
`_host` or `_subject`, since only the whole sentence tells what it stands for.
"""

from collections.abc import Callable
from functools import partial

from castable_models.oracle.phrases import counts, players, predicates  # noqa: F401  `counts` adds templates.
from castable_models.oracle.phrases.conditions import read_condition
from castable_models.oracle.phrases.new_subtypes import mark_new_subtypes
from castable_models.oracle.phrases.nouns import (
    read_described,
    read_filter,
    read_objects,
    read_some,
)
from castable_models.oracle.phrases.quantities import read_amount, read_bound, read_each, read_many
from castable_models.oracle.phrases.timing import read_during
from castable_models.oracle.phrases.words import (
    REFERENTS,
    read_color,
    read_mana,
    read_number,
    read_who,
    read_whose,
    resolve_it,
)
from castable_models.oracle.templates import slot

__all__ = [
    "mark_new_subtypes",
    "read_amount",
    "read_color",
    "read_condition",
    "read_described",
    "read_during",
    "read_each",
    "read_filter",
    "read_mana",
    "read_number",
    "read_objects",
    "read_some",
    "read_who",
    "resolve_it",
]

_SLOTS: dict[str, Callable[[str], object]] = {
    "amount": read_amount,
    "bound": read_bound,
    "color": read_color,
    "condition": read_condition,
    "described": read_described,
    "during": read_during,
    "each": read_each,
    "filter": read_filter,
    "mana": read_mana,
    "many": read_many,
    "number": read_number,
    "object_is": predicates.read_predicate,
    "objects": read_objects,
    "player_is": players.read_player_predicate,
    "some": read_some,
    "who": read_who,
    "whose": read_whose,
}


def _read_about(reader: Callable[[str], object], referent: str, text: str) -> object:
    return reader(resolve_it(text, referent))


for _name, _reader in _SLOTS.items():
    slot(_name, _reader)
for _name in ("amount", "each", "condition"):
    for _referent in REFERENTS:
        slot(f"{_name}_{_referent}", partial(_read_about, _SLOTS[_name], _referent))
