"""What a payment costs beyond the counts of cards and life, as a good player sees it."""

from castable.worth.losses import Loss, ManaBonus, PlayWorth, Reserve
from castable.worth.worth import Worth

__all__ = ["Loss", "ManaBonus", "PlayWorth", "Reserve", "Worth"]
