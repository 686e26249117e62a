"""Reads what cards do as they resolve, enter and trigger. Listing legal plays never imports it."""

from castable_models.oracle.resolution.programs import ability_program, spell_program
from castable_models.oracle.resolution.scripts import script_of, script_of_text

__all__ = ["ability_program", "script_of", "script_of_text", "spell_program"]
