"""What changes the passing of a turn (CR 500-514)."""

from typing import Literal

from castable_models.vocabulary.terms import ANYTHING, Condition, Filter, Term, Who

Expiry = Literal[
    "end of combat", "end of turn", "your next end step", "your next turn",
    "end of your next turn", "untap step", "never", "unknown",
]  # fmt: skip
"""When a resolved effect ends. "Your" is its controller's, and the untap step its object's."""

TurnRuleKind = Literal[
    "stays tapped", "stays phased out", "skip", "hand size", "keeps mana", "keeps damage"
]


class TurnRule(Term, frozen=True):
    """A static ability about a turn-based action."""

    of: TurnRuleKind
    who: Who = Who.ANYONE
    """Whose turns it is about."""
    filter: Filter = ANYTHING
    """The permanents that it is about."""
    when: Condition | None = None
    step: str = ""
    """The step that is skipped."""
    size: int | None = None
    """The maximum hand size or, with `adds`, the change to it. None is no maximum."""
    adds: bool = False
    text: str = ""
    doubt: Literal["unread", "hidden"] | None = None
    """Why it cannot be applied. It is then named wherever it could matter."""
