"""What spells and abilities do as they resolve, and what sets abilities off (CR 603, 608-614)."""

from castable_models.vocabulary.effects.copying import *
from castable_models.vocabulary.effects.counters import *
from castable_models.vocabulary.effects.instructions import *
from castable_models.vocabulary.effects.keyword_actions import *
from castable_models.vocabulary.effects.picks import *
from castable_models.vocabulary.effects.programs import *
from castable_models.vocabulary.effects.scripts import *
from castable_models.vocabulary.effects.this_way import *
from castable_models.vocabulary.effects.triggering import *
