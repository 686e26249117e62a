"""The parts that all abilities share: filters, quantities and conditions.

Types, keywords and counter kinds are in lower case; colours are the letters WUBRG. "You" is the
controller of the ability's source (CR 109.5).
"""

from castable_models.vocabulary.terms.base import *
from castable_models.vocabulary.terms.conditions import *
from castable_models.vocabulary.terms.filters import *
from castable_models.vocabulary.terms.quantities import *
