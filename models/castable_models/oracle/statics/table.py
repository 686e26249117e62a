"""The templates for whole static sentences, which the modules beside this one fill in."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

import castable_models.oracle.costs
import castable_models.oracle.plays  # noqa: F401
from castable_models.oracle.templates import Rules, Template
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import Condition, both

T = TypeVar("T")
Abilities = tuple[Ability, ...]
Rider = Callable[[Abilities], Abilities | None]

SENTENCES: Rules[Abilities] = Rules()
RIDERS: Rules[Rider] = Rules()
"""Sentences that qualify the one before: "if you cast a spell this way, ..."."""


def read_slot(name: str, text: str) -> Any:
    """What a template's `<name>` makes of these words, or None."""
    return next(_template(name).matches(text), (None,))[0]


@cache
def _template(name: str) -> Template:
    return Template(f"<{name}>")


def only_if(abilities: Abilities, condition: Condition | None) -> Abilities:
    return tuple(replace(a, condition=both(condition, a.condition)) for a in abilities)
