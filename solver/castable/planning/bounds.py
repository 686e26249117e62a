"""How much more mana a position could yet make, at the very most."""

from collections.abc import Iterator

from castable.board.board import Board
from castable.payment.bounds import capacity
from castable.payment.problem import ANY_KIND, Supply
from castable.planning.profile import ENDLESS, Profile, profile_of
from castable.planning.survey import Survey
from castable_models.position.state import Entry, Player


def room_to_grow(board: Board, survey: Survey) -> int:
    """What your cards could add to the sources that you have. The stack must be empty."""
    you, *opponents = board.state.players
    if any(player.effects for player in (you, *opponents)) or _hinders(opponents):
        return ENDLESS
    held = [*you.hand, *you.command, *(e for e in you.exile if e.exiled_by or survey.minds_exile)]
    held += [entry for entry in you.graveyard if not survey.is_blank(entry.card)]
    held += filter(None, [you.companion])
    if any(entry.card is None or entry.gains for entry in (*held, *you.battlefield)):
        return ENDLESS
    cards, permanents = list(_profiles(held)), list(_profiles(you.battlefield))
    if any(profile.digs for profile in (*cards, *permanents)):
        library = [entry for entry in (*you.library, *you.shuffled) if entry.card]
        if you.library_size != len(library):
            return ENDLESS
        cards += _profiles(library)
    lands = [profile for profile in cards if profile.is_land]
    best_land = max((profile.gain for profile in lands), default=0)
    fetches = sum(p.fetches for p in permanents) + any(p.fetches for p in lands)
    drop = not you.lands_played or any(profile.gain >= ENDLESS for profile in lands)
    total = best_land * (drop + fetches) + sum(profile.gain_in_play for profile in permanents)
    return total + sum(profile.gain for profile in cards if not profile.is_land)


def most_mana(supply: Supply) -> int:
    """The payment model's own bound."""
    return capacity(supply).most(ANY_KIND)


def _profiles(entries: "list[Entry] | tuple[Entry, ...]") -> Iterator[Profile]:
    return (profile_of(entry.card) for entry in entries if entry.card)


def _hinders(opponents: list[Player]) -> bool:
    """Removing such a permanent might free a source, and it might give you something itself."""
    permanents = [entry for player in opponents for entry in player.battlefield]
    return any(profile.gain_in_play or profile.digs for profile in _profiles(permanents))
