"""MTG Arena's `Player.log`: one position for each time that its player had priority."""

from collections.abc import Iterable, Iterator

from castable_models.errors import CastableError
from castable_models.position.arena import numbers
from castable_models.position.arena.game import LoggedGame
from castable_models.position.arena.identity import Cards
from castable_models.position.arena.messages import Message, Offer, read_messages
from castable_models.position.arena.point import convert
from castable_models.position.arena.view import SeatView
from castable_models.position.documents import Document

_NO_POINTS = (
    "this MTG Arena log has no decision point; turn on Detailed Logs under Options, Account, "
    "restart Arena and play a game"
)
_BEHIND = "the log lacks the state in which this decision was made"


def read_log(lines: Iterable[str], source: str) -> Iterator[Document]:
    """The decision points in order. Only the game under way is kept in memory."""
    return (document for document, _ in read_offers(lines, source))


def read_offers(lines: Iterable[str], source: str) -> Iterator[tuple[Document, Offer]]:
    """Each decision point, with the actions that Arena offered there."""
    game, cards, found = LoggedGame(0), Cards(), False
    for line, message in read_messages(lines):
        if update := message.game_state_message:
            if not game.number or game.is_over_at(update):
                game = LoggedGame(game.number + 1)
            game.apply(update)
            if game.is_too_large():
                game = LoggedGame(game.number)
        offer = message.actions_available_req
        if offer and message.prompt.prompt_id == numbers.PRIORITY_PROMPT:
            found = True
            yield _document(game, cards, message, offer, source, line), offer
    if not found:
        yield Document(source, None, problem=_NO_POINTS), Offer()


def _document(
    game: LoggedGame, cards: Cards, message: Message, offer: Offer, source: str, line: int
) -> Document:
    turn, state_id = game.info.turn_number, message.game_state_id
    head = {"name": f"game {game.number or 1}, turn {turn}, state {state_id}", "tags": ["arena"]}
    if game.has_start and state_id != game.state_id:
        return Document(source, line, head, _BEHIND)
    try:
        view = SeatView(game, next(iter(message.system_seat_ids), 0), cards)
        return Document(source, line, head | convert(view, offer), is_converted=True)
    except CastableError as error:
        return Document(source, line, head, str(error))
