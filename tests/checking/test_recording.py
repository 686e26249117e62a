import codecs
import gzip
import json
import os

import pytest

import castable
from castable.checking.recording import recorded_case
from tests.checking.samples import OPT, declined, right, wrong

YOU = "you: {battlefield: [Island], hand: [Opt, Shock]}"
RECORDED = '{card: Opt, total_cost: "{U}", tapped: [Island], objective: sensible}'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f"# top\n{YOU}   # mine\n\n# end\n",
            f"# top\n{YOU}   # mine\nexpect:\n  - {RECORDED}\nexhaustive: true\n\n# end\n",
        ),
        (f"- {{{YOU}}}", f"- {{{YOU}, expect: [{RECORDED}], exhaustive: true}}"),
        (
            f"-   {YOU}\n    expect: # to do\n    note: |\n        a # b\n",
            f"-   {YOU}\n    expect:\n      - {RECORDED} # to do\n    note: |\n        a # b\n"
            "    exhaustive: true\n",
        ),
        (
            f"{YOU}\nexpect:\n- {{card: Opt, life: 3,   mana_value: 1}}  # why\n",
            f"{YOU}\nexpect:\n"
            "- {card: Opt, life: 0,   mana_value: 1, objective: sensible}  # why\n",
        ),
        (
            f"{YOU}\nexpect: [{{life: 1, card: Shock, mana_value: 1, tapped: [Island]}}]\n",
            f"{YOU}\nexpect: [{{card: Shock, legal: false, reason: mana}}]\n",
        ),
        (
            f"{YOU}\nexpect:\n  - card: Opt\n    legal: false  # was\n    reason: mana\n",
            f"{YOU}\nexpect:\n  - card: Opt\n    legal: true  # was\n",
        ),
        (
            f"{YOU}\nexpect:\n  - card: Opt\n    tapped:\n      # one\n      - Shock # two\n",
            f"{YOU}\nexpect:\n  - card: Opt\n    # one\n    tapped: [Island] # two\n"
            "    objective: sensible\n",
        ),
        (
            f"{YOU}\nexpect:\n  - card: Shock\n    life: 1 # kept\nexhaustive: true\n",
            f"{YOU}\nexpect:\n  - card: Shock\n     # kept\n    legal: false\n    reason: mana\n"
            f"  - {RECORDED}\nexhaustive: true\n",
        ),
        (
            f"- &a {{{YOU}, exhaustive: true, expect: [{{card: Opt}}]}}\n"
            "- <<: *a\n  step: end\n  expect: [{card: Opt, life: 1}]\n",
            f"- &a {{{YOU}, exhaustive: true, expect: [{{card: Opt}}]}}\n"
            "- <<: *a\n  step: end\n  expect: [{card: Opt, life: 0, objective: sensible}]\n",
        ),
        (
            "you:\n  mana_pool: {U}{U}\n  hand: [Opt]\nexpect: [{card: Opt, floating: ''}]\n",
            'you:\n  mana_pool: "{U}{U}"\n  hand: [Opt]\n'
            'expect: [{card: Opt, floating: "{U}", objective: sensible}]\n',
        ),
        (
            "you: {hand: [Swamp, Duress]}\ncast: [Duress]\n",
            "you: {hand: [Swamp, Duress]}\ncast: [Duress]\nfound: true\n",
        ),
    ],
)
def test_only_the_answers_change(run, write, before, after):
    path = write(before)
    assert run("check", path, "--record")[::2] == (0, "")
    assert path.read_text() == after
    assert run("check", path, "--record")[0] == run("check", path)[0] == 0
    assert path.read_text() == after


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: gzip.compress(text.encode(), mtime=0),
    ],
)
def test_the_encoding_is_kept(run, tmp_path, encode):
    path, text = tmp_path / "a.yaml", f"# é\n{YOU}\nexpect: [{{card: Opt, life: %s}}]\n"
    path.write_bytes(encode(text % 1))
    assert run("check", path, "--record")[0] == 0
    assert path.read_bytes() == encode(text % "0, objective: sensible")


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_keeps_its_layout(run, write, indent):
    path = write(json.dumps([right(), wrong(note="n")], indent=indent), "a.json")
    assert run("check", path, "--record")[0] == 0
    mended = wrong(note="n", expect=[{"card": "Shock", "legal": False, "reason": "mana"}])
    assert path.read_text() == json.dumps([right(), mended], indent=indent)


def test_doubts_expected_failures_and_unselected_cases_are_left(run, write):
    path = write([declined(), wrong(xfail=True), wrong("other"), right(expect=[{"card": "No"}])])
    before = path.read_text()
    assert run("check", path, "--record", "-k", "declined", "-k", "wrong")[0] == 1
    assert run("check", path, "--record", "-k", "right")[0] == 2
    assert path.read_text() == before


def test_a_change_that_would_reach_another_case_is_refused(run, write):
    text = f"- {YOU}\n  expect: &e [{{card: Shock}}]\n"
    text += "- you: {mana_pool: R, hand: [Shock]}\n  expect: *e\n"
    path = write(text)
    status, _, err = run("check", path, "--record")
    assert (status, path.read_text()) == (2, text)
    assert "YAML anchor" in err
    assert os.listdir(path.parent) == [path.name]


def test_links_and_modes_survive(run, write, tmp_path):
    path, link = write([OPT]), tmp_path / "link.jsonl"
    path.chmod(0o640)
    link.symlink_to(path)
    assert run("check", link, "--record")[0] == 0
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640
    assert json.loads(path.read_text())["exhaustive"]


def test_each_recorded_expectation_selects_its_own_play(run, write):
    you = {
        "battlefield": ["6 Mountain", "Underworld Breach", "Mind Stone", "Teferi, Time Raveler"],
        "hand": ["Burst Lightning", "Forest", "Fire // Ice", "Blaze"],
        "graveyard": ["Faithless Looting", "Underworld Rage-Hound", "5 ?"],
    }
    position = castable.Position.from_dict({"you": you})
    case = recorded_case(position)
    assert len(case["expect"]) == len(castable.legal_plays(position)) > 10
    case["expect"] = [item | {"plays": 1} for item in case["expect"]]
    assert run("check", write([case]))[0] == 0
