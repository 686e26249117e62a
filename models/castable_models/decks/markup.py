"""Decks in XML: MTGO's `.dek`, Cockatrice's `.cod` and OCTGN's `.o8d`."""

from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from castable_models.decks.deck import DeckPart, DeckRow, DeckRows
from castable_models.decks.headings import part_named
from castable_models.errors import CardDataError

_MTGO_COMMANDER = "16777728"
"""The `Annotation` of a commander, which is otherwise a sideboard card."""


def rows_of_xml(text: str) -> DeckRows:
    content = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(content))
    parser = DefusedExpatParser(forbid_dtd=True)
    parser.setContentHandler(reader := _ElementReader(parser, skipped))
    try:
        parser.feed(content)
        parser.close()
    except SAXParseException as error:
        place = f"line {(error.getLineNumber() or 1) + skipped}"
        raise CardDataError(
            f"the XML is cut short or malformed at {place} ({error.getMessage()})"
        ) from None
    except DefusedXmlException:
        raise CardDataError("this is a web page or XML with a DOCTYPE, and not a deck") from None
    except UnicodeError:
        raise CardDataError("the text is damaged") from None
    return DeckRows(reader.rows, reader.name)


class _ElementReader(ContentHandler):
    def __init__(self, parser: DefusedExpatParser, skipped: int) -> None:
        super().__init__()
        self.rows: list[DeckRow] = []
        self.name: str | None = None
        self._parser, self._skipped = parser, skipped
        self._root = ""
        self._part = DeckPart.MAIN
        self._text: list[str] = []
        self._card: tuple[int, dict[str, str]] = (0, {})

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag, values = name.lower(), {key.lower(): value.strip() for key, value in attrs.items()}
        self._root, self._text = self._root or tag, []
        if self._root not in ("deck", "cockatrice_deck"):
            raise CardDataError(f"this is XML of <{name[:40]}>, and not a deck")
        if tag in ("zone", "section"):
            self._part = part_named(values.get("name", "main")) or DeckPart.LEFT_OUT
        elif tag in ("card", "cards"):
            self._card = (self._parser.getLineNumber() or 1) + self._skipped, values

    def characters(self, content: str) -> None:
        self._text.append(content)

    def endElement(self, name: str) -> None:
        tag, text, self._text = name.lower(), "".join(self._text).strip(), []
        line, values = self._card
        if tag == "deckname":
            self.name = text or None
        elif tag in ("card", "cards") and values:
            count = values.get("quantity", values.get("number", values.get("qty", "1")))
            reading = count, values.get("name", text)
            self.rows.append(DeckRow(line, (reading,), self._part_of(values)))
            self._card = 0, {}

    def _part_of(self, values: dict[str, str]) -> DeckPart:
        if values.get("annotation") == _MTGO_COMMANDER:
            return DeckPart.COMMANDERS
        return DeckPart.SIDEBOARD if values.get("sideboard", "").lower() == "true" else self._part
