"""The words that head a part of a deck, in the languages that cards are printed in."""

import re
from typing import NamedTuple

from castable_models.cards.languages import ENGLISH
from castable_models.cards.names import fold
from castable_models.decks.deck import NOT_IN_A_DECK, DeckPart

_WORDS = {
    DeckPart.MAIN: {
        "en": "deck, main, main deck, maindeck, mainboard, main board, decklist, deck list, md",
        "de": "Hauptdeck",
        "es": "mazo, mazo principal, baraja",
        "fr": "deck principal",
        "it": "mazzo, mazzo principale",
        "ja": "デッキ, メイン, メインデッキ, メインボード",
        "ko": "덱, 메인 덱",
        "pt": "baralho",
        "ru": "колода, основная колода",
        "zhs": "套牌, 主牌, 牌组",
        "zht": "牌組",
    },
    DeckPart.SIDEBOARD: {
        "en": "sideboard, side board, side, sb, sideboard cards, outside, outside the game",
        "es": "banquillo",
        "fr": "réserve",
        "ja": "サイドボード, サイド",
        "ko": "사이드보드",
        "pt": "reserva",
        "ru": "сайдборд, дополнительная колода, доп колода",
        "zhs": "备牌",
        "zht": "備牌",
    },
    DeckPart.COMPANION: {
        "en": "companion, companions",
        "de": "Gefährte",
        "es": "compañero",
        "fr": "compagnon",
        "it": "compagno",
        "ja": "相棒",
        "ko": "단짝, 동료",
        "pt": "companheiro",
        "ru": "компаньон, спутник",
        "zhs": "行侣",
        "zht": "行侶",
    },
    DeckPart.COMMANDERS: {
        "en": "commander, commanders, command zone, oathbreaker, signature spell, signaturespells",
        "de": "Kommandeur, Kommandeure",
        "es": "comandante, comandantes",
        "fr": "commandant, commandants",
        "it": "comandante, comandanti",
        "ja": "統率者",
        "ko": "커맨더, 사령관",
        "pt": "comandante, comandantes",
        "ru": "командир, командиры",
        "zhs": "指挥官",
        "zht": "指揮官",
    },
    DeckPart.LEFT_OUT: {
        "en": "maybeboard, maybe board, maybe, considering, acquireboard, scratchpad, "
        "attractions, stickers, contraptions, planes, schemes, avatar, dungeon",
    },
    DeckPart.TOKENS: {"en": "token, tokens, tokens extras"},
}
_KINDS_OF_CARD = (
    "creature, land, nonland, spell, other spell, noncreature spell, instant, sorcery, sorceries, "
    "artifact, enchantment, planeswalker, battle, kindred, tribal, other, instants and sorc, "
    "instants and sorceries, instants sorceries, Kreatur, Kreaturen, Länder, Zaubersprüche, "
    "criatura, tierra, hechizo, terrain, sort, terre, magie, terreno, mágica, クリーチャー, 土地, "
    "呪文, 생물, 대지, 주문, существа, земли, заклинания, 生物, 地, 咒语, 咒語"
)
_SIZE = re.compile(r"^\d+ | \d+(?: cards?| distinct)?(?: \d+ distinct)?$")


class DeckHeading(NamedTuple):
    part: DeckPart | None
    """None for a heading that only sorts the cards of a part, such as "Creatures"."""
    lang: str = ENGLISH


def _table() -> dict[str, DeckHeading]:
    kinds = [fold(kind) for kind in _KINDS_OF_CARD.split(", ")]
    table = {kind + plural: DeckHeading(None) for kind in kinds for plural in ("", "s")}
    for part, languages in _WORDS.items():
        for lang, words in languages.items():
            for word in map(fold, words.split(", ")):
                table[word] = DeckHeading(part, ENGLISH if word in table else lang)
    return table


_HEADINGS = _table()


def heading(text: str) -> DeckHeading | None:
    """What `Sideboard (15):`, `// 24 Lands` or `[Main]` begins."""
    return _HEADINGS.get(_SIZE.sub("", fold(text.replace("_", " "))))


def part_named(text: str) -> DeckPart | None:
    found = heading(text)
    return found.part if found else None


def part_of_section(text: str) -> DeckPart:
    """Where a card goes that a site files under this word, which may be the player's own."""
    if "{noDeck}" in text or fold(text) in ("maybe", "maybeboard", "considering"):
        is_sideboard = part_named(text.partition("{")[0]) is DeckPart.SIDEBOARD
        return DeckPart.SIDEBOARD if is_sideboard else DeckPart.LEFT_OUT
    part = part_named(text.partition("{")[0])
    return part if part and part not in NOT_IN_A_DECK else DeckPart.MAIN
