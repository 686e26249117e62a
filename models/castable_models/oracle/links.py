"""What a spell or ability has left in force that a position shows without naming an effect."""

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import normalise, printed_lines
from castable_models.oracle.unread import sort_unread_effect
from castable_models.oracle.verdicts import unread
from castable_models.vocabulary.abilities import Line
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.continuous import EFFECT_TARGET
from castable_models.vocabulary.terms import (
    ANYTHING,
    Either,
    Is,
    Meets,
    Non,
    OwnedBy,
    ThisIs,
    Unstated,
    Who,
    Zone,
    all_of,
    both,
    substituted,
    walk,
)

_STAYS = lazy(r"for as long as [^,.]* remains? exiled|\bairbend ")
_WHILE_IN_PLAY = lazy(r"for as long as (?:~ remains on the battlefield|you control ~)")
_EXILES = lazy(r"\bexiles?\b(?!,|\.|$)|\bairbend ")
_ON_A_CONDITION = lazy(r"\bif (?!you do\b|you cast a spell this way)|\bunless\b")
_WHEREVER = (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.HAND)
_LINKED = Is("imprinted")
_ALWAYS_YOURS = Either(
    (ThisIs(OwnedBy(Who.YOU)), ThisIs(Unstated("who controlled it when it exiled that card")))
)
_THIS_WAY = ThisIs(Unstated("whether it let that card be played; name it in `effects` if it did"))


_EVERY_TURN = lazy(
    r"at the beginning of each (?:player's )?upkeep, .*until end of turn, .* for mana"
)
_SINCE_UPKEEP = ThisIs(all_of(Non(Is("entered_this_turn")), Non(Is("among_effects"))))


def with_upkeep_effect(line: Line, text: str) -> Line:
    """The line, with the change to mana that it makes at the start of every turn, for that turn."""
    if line.status == "unread" or not _EVERY_TURN.match(text):
        return line
    from castable_models.oracle.effects import left_on_its_target  # It imports the reader.
    from castable_models.oracle.statics.table import only_if

    found = left_on_its_target(text)
    if not found:
        return unread(sort_unread_effect(text))
    return replace(line, status="enforced", abilities=only_if(found, _SINCE_UPKEEP))


def with_links(line: Line, text: str, face: Face) -> Line:
    """The line, with the permission that lasts for as long as a card that it exiled stays there."""
    if line.status == "unread" or not _STAYS.search(text):
        return line
    if any(isinstance(ability, Permission) for ability in line.abilities):
        return line
    from castable_models.oracle.effects import left_on_its_target  # It imports the reader.

    lines = [normalise(printed, face) for printed in printed_lines(face.oracle_text)]
    in_doubt = _ON_A_CONDITION.search(text) or sum(bool(_EXILES.search(t)) for t in lines) > 1
    zones = (Zone.BATTLEFIELD,) if _WHILE_IN_PLAY.search(text) else _WHEREVER
    found = [
        _linked(substituted(ability, EFFECT_TARGET, _LINKED), zones, bool(in_doubt))
        for ability in left_on_its_target(text)
        if isinstance(ability, Permission) and EFFECT_TARGET in walk(ability)
    ]
    return replace(line, status="enforced", abilities=(*line.abilities, *found)) if found else line


def _linked(permission: Permission, zones: tuple[Zone, ...], in_doubt: bool) -> Permission:
    assert permission.plays is not None
    # The doubts are part of what it covers, so that they reach only the linked card.
    gate = both(
        _ALWAYS_YOURS if permission.plays.by is not Who.ANYONE else None,
        _THIS_WAY if in_doubt else None,
    )
    kind = all_of(permission.plays.filter, Meets(gate) if gate else ANYTHING)
    return replace(
        permission,
        plays=replace(permission.plays, filter=kind, from_zones=(Zone.EXILE,)),
        zones=zones,
        resolved=True,
    )
