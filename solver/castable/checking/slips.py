"""Notices a `legal: false` that holds only because a key is forgotten or misplaced."""

from collections.abc import Sequence

from castable.api.play import Play
from castable.checking.expectations import Expectation
from castable.checking.wording import flow


def slip_in(wanted: Expectation, ways: Sequence[Play]) -> str | None:
    """A warning, if the expectation selects none of its card's `ways` and seems meant to.

    To name an action, a `via` or an option that the card lacks is no slip: that may be the claim.
    """
    if wanted.legal or any(map(wanted.selects, ways)):
        return None
    hint = _hint(wanted, ways)
    return hint and f"{flow(wanted.written)} selects no play at all, so it checks nothing: {hint}"


def _hint(wanted: Expectation, ways: Sequence[Play]) -> str | None:
    if not ways:
        return "its card is in no zone"
    zone, via = wanted.equal.get("zone"), wanted.equal.get("via")
    zones = list(dict.fromkeys(play.zone for play in ways))
    if zone and zone not in zones:
        return f"did you mean `zone: {zones[0]}`?"
    there = [play for play in ways if zone in (None, play.zone)]
    is_defaulted = "action" in wanted.equal and not wanted.written.get("action")
    if is_defaulted and all(play.action != "cast" for play in there):
        return f"did you mean `action: {there[0].action}`?"
    if any(via in play.options for play in there):
        return f"did you mean `options: [{via}]`?"
    if mistaken := [play.via for play in there if play.via in (wanted.options or ())]:
        return f"did you mean `via: {mistaken[0]}`?"
    return None
