import gzip
import io
import json
import sys

import pytest

from castable_models.errors import PositionError
from castable_models.position import limits
from castable_models.position.files import read_documents
from tests.position.samples import URO

A, B = '{"name": "a", "you": {"hand": ["Opt"]}}', '{"name": "b"}'


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Each position of a file with this content, or else its error."""
    monkeypatch.chdir(tmp_path)

    def outcome(document):
        try:
            return document.parse()
        except PositionError as error:
            return str(error)

    def read(content, name="p.yaml"):
        raw = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        else:
            (tmp_path / name).write_bytes(raw)
        return [outcome(document) for document in read_documents(name)]

    return read


FORMS = [
    ("yaml", "- {name: a}\n- name: b\n"),
    ("yaml", "---\nname: a\n---\nname: b\n---\n"),
    ("json", f"[{A}, {B}]"),
    ("json", f"[\n{A},\n{B}\n]"),
    ("json", json.dumps(json.loads(A), indent=2) + "\n" + B),
    ("yaml", "```yaml\n- name: a\n- name: b\n```\n"),
    ("json", f"// exported\n[\n{A},\n{B}\n]"),
    ("jsonl", f"```\n{A}\n{B}\n```"),
    ("jsonl", f"{A}\n\n{B}"),
]


@pytest.mark.parametrize(("suffix", "text"), FORMS)
@pytest.mark.parametrize("name", ["p.{}", "p.{}.gz", "p.txt", "-"])
def test_formats(read, suffix, text, name):
    for content in (text, gzip.compress(text.encode())):
        assert [state.name for state in read(content, name.format(suffix))] == ["a", "b"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(read, encoding, newline):
    for name, text in (("p.yaml", "name: é’\nturn: 2\n"), ("p.jsonl", '{"name": "é’"}\n')):
        (state,) = read(text.replace("\n", newline).encode(encoding), name)
        assert state.name == "é’"


@pytest.mark.parametrize("name", ["p.yaml", "p.json", "p.jsonl"])
def test_a_file_that_is_no_text_is_refused(read, name):
    (refusal,) = read(b"\xf9" * 20_000, name)
    assert refusal.startswith(name)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (f"[{URO}, Opt]", [URO, "Opt"]),
        (f"[{{card: {URO}, count: 2}}]", [URO, URO]),
        ("[2 ?, Opt]", [None, None, "Opt"]),
        ("[?, Opt]", [None, "Opt"]),
        ("[Opt, ?]", ["Opt", None]),
        ("\n    - ?\n    - 1 ?", [None, None]),
        ("|\n    2 Swamp (THB) 252\n    1 Opt", ["Swamp", "Swamp", "Opt"]),
        ("\n\xa0\xa0\xa0\xa0-\xa0Opt", ["Opt"]),
        ("", []),
    ],
)
def test_zones_as_people_type_them(read, typed, meant):
    (state,) = read(f"you:\n  hand: {typed}\n")
    assert [entry.card and entry.card.name for entry in state.players[0].hand] == meant


@pytest.mark.parametrize("name", ["No", "2024-01-01", "1:30", "007", "1.10", "12", "on", "0x1F"])
def test_text_stays_text(read, name):
    assert read(f"name: {name}\n")[0].name == name


def test_yaml_spellings_of_values(read):
    text = "you:\n  life: 010\n  mana_pool: {B}{B}\n  battlefield: [{card: Swamp, tapped: yes}]"
    you = read(text)[0].players[0]
    assert (you.life, len(you.mana_pool), you.battlefield[0].tapped) == (10, 2, True)


def test_tabs_indent_where_they_leave_no_doubt(read):
    assert len(read("you:\n\thand:\n\t\t- Opt")[0].players[0].hand) == 1
    (error,) = read("you:\n\tlife: 3\n  hand: []")
    assert error == "p.yaml, line 2: YAML is indented with spaces, not tabs"


def test_a_custom_card_with_an_unquoted_cost(read):
    card = "cards:\n- name: Odd\n  type_line: Instant\n  mana_cost: {}\nyou:\n  hand: [Odd]"
    for cost in ("{R}", "{2}", "{2}{R}"):
        assert read(card.format(cost))[0].players[0].hand[0].card.faces[0].mana_cost == cost


def test_aliases_and_merges(read):
    _, second = read("- you: &base {life: 3, hand: [Opt]}\n- you: {<<: *base, life: 4}")
    assert (second.players[0].life, len(second.players[0].hand)) == (4, 1)


def test_names_that_yaml_cuts_up(read, all_cards):
    cut = ["Ragavan, Nimble Pilferer", "Fear, Fire, Foes!", "Borrowing 100,000 Arrows"]
    cut += ["Circle of Protection: Red", "Green Goblin, Revenant", "1996 World Champion"]
    (state,) = read(f"you:\n  hand: [{', '.join(cut)}, 'Green Goblin', 'Revenant', Fire, Ice]")
    faces = [entry.card.faces[0].name for entry in state.players[0].hand]
    assert faces[:6] == cut
    assert faces[7:] == ["Revenant", "Fire", "Fire"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "p.yaml",
            "you:\n  hand:\n    - Opt\n    - -1 Opt",
            "p.yaml, line 4: you.hand[1]: a count",
        ),
        ("p.yaml", "name: a\nyou:\n  lfe: 3", "p.yaml, line 3: you.lfe: unknown key"),
        (
            "p.yaml",
            "you:\n  life: 1\n  life: 2",
            "line 3: the key 'life' is repeated (first on line 2)",
        ),
        ("p.yaml", "you:\n  hand: [Opt\n  life: 2", "line 3: not valid YAML at column"),
        ("p.yaml", "you: *nobody", "the alias '*nobody' has no anchor"),
        ("p.yaml", "you: &me {hand: *me}", "the alias '*me' has no anchor"),
        ("p.yaml", "you: !!python/object:os.system {}", "tag"),
        ("p.yaml", "name: a\nnote: \x00", "line 2: not a YAML or JSON text"),
        ("p.yaml", "# nothing\n", "p.yaml: holds no position"),
        ("p.yaml", "4 Swamp\n4 Opt\n", "a position is a mapping"),
        ("p.json", "", "holds no position"),
        ("p.json", '{\n"you": {}\n"turn": 1}', "p.json, line 3: not valid JSON"),
        (
            "p.json",
            '[\n{"you": {"life": 1, "life": 2}}]',
            "line 2: you: the key 'life' is repeated",
        ),
        ("p.json", '{"you": {"life": NaN}}', "expected a whole number"),
        ("p.gz", gzip.compress(b"name: a\n", mtime=0)[:-6], "cut short or damaged"),
    ],
)
def test_errors_name_the_file_the_line_and_the_cause(read, name, text, message):
    (error,) = read(text, name)
    assert message in error


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "absent.yaml", tmp_path):
        (document,) = read_documents(path)
        with pytest.raises(PositionError, match="cannot be read"):
            document.parse()


@pytest.mark.parametrize("name", ["p.jsonl", "-"])
@pytest.mark.parametrize("bad", ['{"name": ', "[1]", "oops", '{"a": 1, "a": 2}'])
def test_a_bad_line_fails_alone(read, name, bad):
    first, a, third, b = read(f"{bad}\n{A}\n{bad}\n{B}\n", name)
    assert (a.name, b.name) == ("a", "b")
    assert "line 1: " in first
    assert "line 3: " in third


def test_a_bad_item_of_a_list_fails_alone(read):
    *errors, state = read("- 5\n- {turn: 1, turn: 2}\n- name: b")
    assert [error[:14] for error in errors] == ["p.yaml, line 1", "p.yaml, line 2"]
    assert state.name == "b"


def test_json_lines_are_read_only_as_they_are_asked_for(monkeypatch):
    raw = io.BytesIO(f"{A}\n".encode() * 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(raw))
    documents = read_documents("-")
    assert next(documents).name == "a"
    assert raw.tell() < 500_000


def laughs():
    rows = [f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(12)]
    return "note:\n  - &a0 x\n" + "\n".join(rows)


PAST_A_LIMIT = {
    "aliases": ("p.yaml", laughs, "200,000 values in a position, once its YAML aliases"),
    "yaml depth": ("p.yaml", lambda: "note: " + "[" * 100_000, "50 levels"),
    "json depth": ("p.json", lambda: '{"note": ' + "[" * 100_000, "50 levels"),
    "array depth": ("p.json", lambda: "[" * 100_000, "50 levels"),
    "line depth": ("p.jsonl", lambda: '{"note": ' + "[" * 60 + "]" * 60 + "}", "50 levels"),
    "yaml objects": ("p.yaml", lambda: "you:\n hand:\n" + " - Opt\n" * 10_001, "10,000 objects"),
    "json values": ("p.json", lambda: '{"note": [' + "{}," * 300_000 + "1]}", "200,000 values"),
    "yaml number": ("p.yaml", lambda: "turn: " + "9" * 10_000, "1,000,000,000"),
    "json number": ("p.json", lambda: '{"turn": ' + "9" * 10_000 + "}", "1,000,000,000"),
    "yaml bytes": ("p.yaml", lambda: "note: " + "x" * 10_000_001, "10 MB"),
    "json bytes": ("p.json", lambda: '{\n"note": "' + "x" * 10_000_001 + '"}', "10 MB"),
    "gzip bomb": ("p.yaml.gz", lambda: gzip.compress(b"x" * 10**6) * 2000, "25 MB"),
    "line bomb": ("p.jsonl.gz", lambda: gzip.compress(b" " * 10**6) * 2000, "10 MB"),
    "blank bomb": ("p.jsonl.gz", lambda: gzip.compress(b"\n" * 10**6) * 2000, "blank lines"),
    "strays": ("p.yaml", lambda: "- 1\n" * 5000, "1,000 items in a row"),
}


@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_past_a_limit_it_is_named(read, kind):
    name, make, limit = PAST_A_LIMIT[kind]
    error = read(make(), name)[-1]
    assert "past the limit" in error
    assert limit in error


def test_the_lines_after_one_that_is_too_long_are_read(read):
    error, state = read('{"note": "' + "x" * limits.MAX_BYTES + f'"}}\n{B}\n', "p.jsonl")
    assert "line 1: past the limit of 10 MB" in error
    assert state.name == "b"
