"""The errors that bad input raises. Each message names the place and the cause."""


class CastableError(Exception):
    """Something the caller gave cannot be used."""


class PositionError(CastableError, ValueError):
    """A position, or the file that holds it, is malformed."""


class UnknownCardError(CastableError, LookupError):
    """No card has this name."""


class CardDataError(CastableError):
    """Card data or the card store cannot be read, written or fetched."""


class IllegalPlayError(CastableError):
    """The rules do not allow this play, choice or step."""


class ChoiceError(CastableError, ValueError):
    """A question names a card, an object or an objective that it cannot."""


class UnsureError(CastableError):
    """Unread text, a hidden card or a work limit stands in the way of a yes or a no."""
