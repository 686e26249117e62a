"""One position as found in a file, before its cards are looked up."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from castable_models.errors import PositionError
from castable_models.position.fields import CardNameError, FieldError, Place, title
from castable_models.position.parse import parse_position
from castable_models.position.state import GameState

Lines = dict[int, dict[object, int]]
"""By the `id()` of a list or mapping, the line of each of its items."""


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    line: int | None
    data: object = None
    problem: str | None = None
    """Why the text could not be read as data. `line` is then the line at fault."""
    lines: Lines = field(default_factory=dict, repr=False, compare=False)
    is_converted: bool = False
    """It was made from another program's file."""
    lang: str = "en"
    """The language to read it in, unless it gives its own or was converted."""

    @property
    def where(self) -> str:
        return f"{self.source}, line {self.line}" if self.line else self.source

    @property
    def name(self) -> str | None:
        """The position's name, even if the rest of it is malformed."""
        if not isinstance(self.data, Mapping):
            return None
        try:
            return title(self.data.get("name"), ("name",))
        except FieldError:
            return None

    def parse(self) -> GameState:
        """Raises PositionError, naming the file, the line, the key and the cause."""
        if self.problem:
            raise PositionError(f"{self.where}: {self.problem}")
        try:
            return parse_position(self.data, "en" if self.is_converted else self.lang)
        except FieldError as error:
            line = self._line_of(error.place)
            where = f"{self.source}, line {line}" if line else self.source
            kind = CardNameError if isinstance(error, CardNameError) else FieldError
            raise kind((), f"{where}: {error}") from None

    def _line_of(self, place: Place) -> int | None:
        line, value = self.line, self.data
        for key in place:
            found = self.lines.get(id(value), {}).get(key)
            if found is None or not isinstance(value, list | dict):
                break
            line, value = found, value[key]  # type: ignore[index]
        return line
