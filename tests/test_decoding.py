import io

import pytest

from castable_models.decoding import WINDOWS_1252, decode, decode_table, encode_like, open_text

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
TEXTS = ["{}", "Île", "you: {hand: [Opt]}\n", "4 Lim-Dûl's Vault\n", "name: “Æther” – ½ ×\n"]


def streamed(data, errors="strict"):
    return "".join(open_text(io.BufferedReader(io.BytesIO(data)), errors))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_and_written_back(encoding, mark):
    for text in TEXTS:
        data = (mark + text).encode(encoding)
        assert decode(data) == streamed(data) == text
        assert encode_like(data, text) == data


@pytest.mark.parametrize("text", TEXTS)
def test_a_short_file_in_windows_1252(text):
    assert decode(text.encode("cp1252"), WINDOWS_1252) == text


def test_both_encodings_in_one_stream_wherever_a_block_ends():
    for padding in range(8185, 8195):
        data = b"\xe9" + b"x" * padding + "é島".encode() + b"\xfb"
        assert streamed(data, WINDOWS_1252) == "é" + "x" * padding + "é島û"


def test_broken_utf_16_is_not_taken_for_windows_1252():
    assert decode("ab".encode("utf-16") + b"\xe9", WINDOWS_1252) == "ab\ufffd"


def test_a_table_has_one_encoding():
    assert decode_table("„Gruß“".encode("cp1252")) == ("„Gruß“", False)
    assert decode_table("„Gruß“".encode()) == ("„Gruß“", True)
