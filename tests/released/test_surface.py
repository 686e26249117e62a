"""All that release 6c06456 offered is still offered. Additions pass; removals and renames fail."""

import json

import httpx
import pytest

import castable
from castable.service.openapi import describe
from tests.released import surface
from tests.service.serving import serving

RELEASED = json.loads((surface.HERE / "made" / "surface.json").read_bytes())


def lost(topic, today):
    return sorted(set(RELEASED[topic]) - set(today))


@pytest.fixture(scope="module")
def replies():
    return surface.stdio_replies()


def test_names_and_attributes():
    assert lost("names", surface.names()) == []


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_every_call_still_fits(name):
    then, now = RELEASED["signatures"][name], dict(surface.signatures())[name]
    assert now["positional"][: len(then["positional"])] == then["positional"]
    assert set(now["keywords"]) >= set(then["keywords"])
    assert set(now["required"]) <= set(then["required"])


def test_payments_takes_the_choices_of_pay():
    position = castable.Position.from_dict({"you": {"battlefield": ["Island"], "hand": ["Opt"]}})
    (play,) = castable.legal_plays(position)
    choices = dict.fromkeys(set(RELEASED["signatures"]["Play.pay"]["keywords"]) - {"self"})
    assert [payment.tapped for payment in play.payments(**choices)] == [("Island",)]


def test_commands_and_flags():
    assert lost("flags", surface.flags()) == []


def test_json_keys_of_commands():
    assert lost("command_keys", surface.command_keys()) == []


def test_json_keys_of_stdio_replies(replies):
    assert lost("reply_keys", surface.reply_keys(replies)) == []


def test_play_keys_and_ids(replies):
    assert lost("play_keys", surface.play_keys(replies)) == []


def test_routes_schema_names_and_fields():
    assert lost("description", surface.description(describe())) == []


def test_no_request_needs_a_new_field():
    now = dict(surface.required_fields(describe()))
    for path, fields in RELEASED["required_fields"].items():
        assert set(now[path]) <= set(fields), path


def test_the_routes_answer():
    requests = {op: (name, more) for op, name, more in reversed(surface.REQUESTS)}
    with serving() as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        responses = [client.get("/"), client.get("/openapi.json")]
        for path in RELEASED["required_fields"]:
            name, more = requests[path.removeprefix("/")]
            request = {"position": surface.POSITIONS[name], **more}
            responses.append(client.post(path, json=request, timeout=60))
    assert [each.url.path for each in responses if each.status_code != 200] == []
