"""The source that mypyc is given must behave as the source that is written."""

import pickle
import sys
from types import ModuleType

import pytest

from castable import structs
from castable.referee.steps import Step
from compiling import native_structs
from compiling.c_edits import with_remembered_lookups
from compiling.constants import with_final_constants
from compiling.idioms import with_native_idioms
from compiling.pitfalls import heirs, pitfalls, stale_narrowings
from compiling.records import written_out

RECORDS = '''
class Lot(ValueStruct):
    """Some mana."""

    mask: int
    count: int = 1
    """How much."""

    def doubled(self):
        return replace(self, count=2 * self.count)


class Key(KeyStruct):
    mask: int
    count: int = 1


class Pile(FrozenStruct):
    memo: dict[str, int] = {}


class TallPile(Pile):
    height: "Lot | None" = None
'''


@pytest.fixture(params=[pytest.param("as written", marks=pytest.mark.patches), "written out"])
def records(request, monkeypatch):
    module, is_plain = ModuleType("records_under_test"), request.param == "as written"
    bases = structs if is_plain else native_structs
    names = ("FrozenStruct", "KeyStruct", "ValueStruct", "replace")
    vars(module).update({name: getattr(bases, name) for name in names})
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(RECORDS if is_plain else written_out([RECORDS])[0], vars(module))
    return module


def test_values_are_equal_by_class_and_fields(records):
    assert records.Lot(3).doubled() == records.Lot(mask=3, count=2) != records.Lot(3)
    assert len({records.Lot(3), records.Lot(3, 1), records.Key(3), records.Key(3)}) == 2
    assert pickle.loads(pickle.dumps(records.Lot(3, 4))) == records.Lot(3, 4)


def test_a_changed_key_forgets_its_hash(records):
    key = records.Key(3)
    assert key in {records.Key(3)}
    assert records.replace(key, count=2) in {records.Key(3, 2)}


def test_frozen_records_are_equal_only_to_themselves_and_share_no_default(records):
    first, second = records.Pile(), records.TallPile()
    assert first != records.Pile()
    assert first.memo == second.memo == {}
    assert first.memo is not second.memo


def test_a_copy_keeps_its_class_and_inherited_fields(records):
    pile = records.TallPile({"a": 1})
    taller = records.replace(pile, height=records.Lot(1))
    assert (type(taller), taller.memo, taller.height.mask) == (records.TallPile, {"a": 1}, 1)
    assert pile.height is None


def test_methods_stay_on_their_lines():
    line = RECORDS.split("\n").index("    def doubled(self):")
    assert written_out([RECORDS])[0].split("\n")[line] == "    def doubled(self):"


def test_only_capitals_become_final():
    source = "LOW, HIGH = 1, 2\nALL: list[int] = [\n    LOW,\n]\nPips = tuple\nT = 3\n"
    assert with_final_constants(source).split("\n")[:6] == [
        "LOW: Final = 1; HIGH: Final = 2",
        "ALL: Final[list[int]] = [LOW]",
        "",
        "",
        "Pips = tuple",
        "T = 3",
    ]


def test_a_name_in_a_module_is_remembered_and_a_key_of_any_other_dict_is_not():
    lookup = "    r1 = CPyStatics[7]; /* 'walk' */\n    r2 = CPyDict_GetItem(r0, r1);\n"
    of_module = "    r0 = CPyStatic_board___globals;\n" + lookup
    assert "CONSTANT(r2, CPyDict_GetItem(r0, r1))" in with_remembered_lookups(of_module)
    assert with_remembered_lookups("    r0 = memo;\n" + lookup) == "    r0 = memo;\n" + lookup


@pytest.mark.parametrize(
    "source",
    [
        "class A(Struct, frozen=True): pass",
        "f = functools.cached_property(g)",
        "def f():\n global X",
        "a in (*b, c)",
        "seen.extend(x for x in new if x not in seen)",
        "match a:\n case int() | None as b: pass",
    ],
)
def test_pitfalls_are_found(source):
    assert len(list(pitfalls(source))) == 1


def test_an_attribute_that_is_taken_to_be_still_none_is_found():
    listing = "def A.f(self):\n    r1 = self.doubt\n    r2 = unbox({}, r1)\n"
    assert [line[:13] for line in stale_narrowings(listing.format("None"))] == ["A.f: `doubt` "]
    assert not list(stale_narrowings(listing.format("int")))


def test_only_a_compiled_module_may_inherit_from_one():
    source = "from castable.budget import Budget\nclass Mine(Budget): pass"
    assert [line for line, _ in heirs(source, {"castable.budget"})] == [2]
    assert not list(heirs(source, {"castable.structs"}))


@pytest.mark.parametrize(
    ("written", "compiled"),
    [
        ("sum([f(n) for n in é])", "sum((f(n) for n in é))"),
        ("any([\n  len(n) for n in a\n])", "any((\n  len(n) for n in a\n))"),
        ("_, n = a", "_8, n = a"),
        ("zip(a, b, strict=True)", "zip(a, b, )"),
        ("tuple([isinstance(n, A | B) for n in a])", "tuple((isinstance(n, (A, B)) for n in a))"),
    ],
)
def test_idioms_become_native_ones(written, compiled):
    assert with_native_idioms(f"é = 1; {written}") == f"é = 1; {compiled}"


@pytest.mark.parametrize("source", ["any([may_raise(n) for n in a])", "isinstance(a, B | None)"])
def test_what_would_change_its_meaning_is_left(source):
    assert with_native_idioms(source) == source


def test_replace_sets_one_field_after_another():
    imports = "from castable.structs import replace\n"
    source = with_native_idioms(imports + "made = replace(step, id=(1), card=replace(step).do,)\n")
    step = Step("tap")
    names = {"step": step, **vars(native_structs)}
    exec(source.split("\n")[1], names)
    assert "replace" not in source.split("\n")[1]
    assert (step, names["made"]) == (Step("tap"), Step("tap", 1, "tap"))
