"""Reads what cards do as they resolve, enter and trigger. It is imported only on demand."""

from castable_models.oracle.resolution.facts import delayed_triggers, facts_of
from castable_models.oracle.resolution.programs import ability_program, spell_program
from castable_models.oracle.resolution.scripts import script_of, script_of_text

__all__ = [
    "ability_program",
    "delayed_triggers",
    "facts_of",
    "script_of",
    "script_of_text",
    "spell_program",
]
