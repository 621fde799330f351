"""Bad files name their line, and runaway patterns meet a limit."""

import json
import socket

import pytest
from support import saisei
from support.bulletml import document, fire, repeat, started

from saisei import AssetError

SELF = '<actionRef label="top"/>'
DOUBLING = (
    '<bullet label="b"><action>'
    + repeat(2, '<fire><bulletRef label="b"/></fire>')
    + "<vanish/></action></bullet>"
)
BAD = {
    "unclosed": (document("<wait>1"), "p.xml:2: Broken XML: mismatched tag inside the <wait>"),
    "empty file": ("", "p.xml:1: Broken XML"),
    "not BulletML": ("<svg/>", "p.xml:1: This is not BulletML"),
    "typo": (document("<wiat>1</wiat>"), "p.xml:2: <action> cannot hold <wiat>. Did you mean"),
    "no bullet": (document("<fire/>"), "p.xml:2: <fire> needs <bullet> or <bulletRef>"),
    "no label": (document("<fireRef/>"), "p.xml:2: <fireRef> needs a label"),
    "type": (document("", '<bullet><speed type="aim">1</speed></bullet>'), "p.xml:3: The type"),
    "reference": (
        document('<actionRef label="b"/>', '<action label="b"><fireRef label="x"/></action>'),
        "saisei: p.xml:3: No <fire> has the label 'x'",
    ),
    **{
        f"expression {text[:9]}": (document(f"<wait>{text}</wait>"), "p.xml:2: Bad expression")
        for text in ("", "1 +", "(1", "1)", "1,5", "$ran", "$10", "2**3", "1e999", "(" * 200)
    },
    "unused expression": (document("", "<fire><speed>x</speed><bullet/></fire>"), "p.xml:3: Bad"),
    "division": (document("<wait>1/($rank-0.5)</wait>"), "p.xml:2: Division by zero"),
    "modulo": (document("<wait>1%0</wait>"), "p.xml:2: Division by zero"),
    "overflow": (document("<wait>1e15*1e15</wait>"), "p.xml:2: A value is past the limit"),
    "endless call": (document(SELF), "p.xml:2: An endless loop?"),
    "endless repeat": (document(repeat("1e15", "<wait>0</wait>")), "p.xml:2: An endless loop?"),
    "recursion": (document(SELF + "<vanish/>"), "p.xml:2: Calls nest past the limit of 1,024"),
    "doubling": (
        document('<fire><bulletRef label="b"/></fire>', DOUBLING),
        "p.xml:3: This would pass the limit of 500,000 bullets",
    ),
    "long trace": (
        document(
            repeat(99, repeat(1e5, fire(actions="<action><vanish/></action>")) + "<wait>1</wait>")
        ),
        "p.xml fired past a trace's limit of 2,000,000",
    ),
    "nesting": (document("<action>" * 200 + "</action>" * 200), "p.xml:2: Elements nest deeper"),
    "size": (document(" " * 2**20), "p.xml is too large"),
    "code": (
        document(
            '<fireRef label="f"/>' * 500,
            fire(speed="1+" * 500 + "1").replace("e>", 'e label="f">', 1),
        ),
        "p.xml:3: The pattern is past the limit of 200,000",
    ),
    "entity": (
        '<!DOCTYPE bulletml [<!ENTITY a "1">]>' + document("<wait>&a;</wait>"),
        "p.xml:1: Entities such as &a; are never expanded",
    ),
    "entity of a DTD": (
        '<!DOCTYPE bulletml SYSTEM "b.dtd">' + document("<wait>1&a;</wait>"),
        "p.xml:2: Entities such as &a;",
    ),
}


@pytest.fixture
def traced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data, *options):
        (tmp_path / "p.xml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return saisei("bulletml", "--trace", "p.xml", *options)

    return run


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_line_and_cause(traced, case):
    text, message = BAD[case]
    outcome = traced(text)
    assert outcome.refused(message), outcome.err
    assert not outcome.out


def test_a_missing_file_does_not_stop_the_others(traced):
    outcome = traced(document(fire()), "gone.xml", "./p.xml")
    assert outcome.refused("gone.xml cannot be read")
    assert [json.loads(line)["file"] for line in outcome.out.splitlines()] == ["p.xml", "./p.xml"]


def test_what_never_runs_is_only_a_warning(traced):
    outcome = traced(document(f'{fire()}<vanish/><wait>1</wait><actionRef label="tpo"/>'))
    assert outcome.json["fires"] == [[0, 0, 1]]
    assert "warning: p.xml:2: No <action> has the label 'tpo'. Did you mean 'top'?" in outcome.err
    assert "warning: p.xml:1: Nothing will run" in traced("<bulletml/>").err


def test_a_doctype_is_never_fetched(traced):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/bulletml.dtd"
        assert traced(f'<!DOCTYPE bulletml SYSTEM "{address}">' + document(fire())).json["fires"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis", "euc-jp"])
def test_files_as_people_save_them(traced, encoding):
    text = document("<!-- 自機を狙って、ゆっくりと弾を撃つ -->" + fire("45").upper())
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\n{text}'
    assert traced(declared.replace("\n", "\r\n").encode(encoding)).json["fires"] == [[0, 45, 1]]


def test_a_trace_ends_with_the_tick_that_reaches_the_total(traced):
    result = traced(document(repeat(99, fire() * 2 + "<wait>3</wait>")), "--max-fires", 5).json
    assert (result["ticks"], len(result["fires"])) == (7, 6)


def test_a_game_may_set_its_own_limit():
    swarm = started(document(repeat(99, fire() + "<wait>1</wait>")), most_bullets=3)
    for _ in range(3):
        swarm.step()
    with pytest.raises(AssetError, match="limit of 3 bullets"):
        swarm.step()


def test_many_bullets_cannot_each_have_a_deep_stack(traced):
    deep = '<action label="deep">' + "<repeat><times>1</times><action>" * 45 + "<wait>999</wait>"
    deep += "</action></repeat>" * 45 + "</action>"
    volley = repeat(
        99, repeat(90_000, fire(actions='<actionRef label="deep"/>')) + "<wait>2</wait>"
    )
    assert traced(document(volley, deep)).refused("Calls nest past the limit", "16,000,000 for all")
