import io
import subprocess
import sys

import pytest

from castable_models.decoding import decode, decode_unicode, encode_like, open_text

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
TEXTS = ["{}", "Île", "you: {hand: [Opt]}\n", "4 Lim-Dûl's Vault\n", "name: “Æther” – ½ ×\n"]


def streamed(data):
    return "".join(open_text(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_and_written_back(encoding, mark):
    for text in TEXTS:
        data = (mark + text).encode(encoding)
        assert decode(data).text == decode_unicode(data) == streamed(data) == text
        assert encode_like(data, text) == data


@pytest.mark.parametrize("text", TEXTS)
def test_a_short_file_in_windows_1252(text):
    data = text.encode("cp1252")
    assert decode(data).text == streamed(data) == text


def test_files_in_both_encodings_may_be_joined():
    data = b"\xe9" + b"x" * 9000 + "\né島\n".encode() + b"\xfb"
    assert streamed(data) == "é" + "x" * 9000 + "\né島\nû"


def test_broken_utf_16_is_not_taken_for_windows_1252():
    assert streamed("ab".encode("utf-16") + b"\xe9") == "ab\ufffd"


def test_it_says_whether_the_text_was_unicode():
    assert decode("„Gruß“".encode("cp1252")) == ("„Gruß“", False)
    assert decode("„Gruß“".encode()) == ("„Gruß“", True)


def test_plain_text_loads_no_library():
    code = "from castable_models.decoding import decode; import sys; decode(b'Opt')"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'bs4' not in sys.modules"], check=True)
