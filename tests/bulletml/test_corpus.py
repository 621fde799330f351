"""The public patterns, against libbulletml's traces and a plain Python interpreter."""

import json
import re

import numpy as np
import pytest
from peers.plain_bulletml import Field
from support import saisei, shared
from support.bulletml import started

from saisei.kits.danmaku.bulletml.pattern import read_text


@pytest.fixture
def corpus(monkeypatch):
    folder = shared("data/bulletml")
    monkeypatch.chdir(folder)
    return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*.xml"))


def ordered(fires):
    return np.array(sorted([tick, round(turn, 3) % 360, speed] for tick, turn, speed in fires))


@pytest.mark.slow
def test_every_expected_trace_matches_and_the_rest_run_or_are_refused(corpus):
    with open("expected.jsonl") as lines:
        expected = [json.loads(line) for line in lines]
    outcome = saisei("bulletml", "--trace", "--ticks", 200, "--max-fires", 400, *corpus)
    traces = {each["file"]: each for each in map(json.loads, outcome.out.splitlines())}
    assert (len(corpus), len(expected)) == (225, 218)
    for each in expected:
        got = traces[each["file"]]
        assert got["ticks"] == each["ticks"], each["file"]
        np.testing.assert_allclose(
            ordered(got["fires"]), ordered(each["fires"]), 0, 1.1e-3, err_msg=each["file"]
        )
    assert sorted(set(corpus) - set(traces)) == [
        "python-bulletml/normal/twofire-if.xml",
        "python-bulletml/popcorn/towards.xml",
    ]
    assert outcome.refused("twofire-if.xml:21: <if> is another", "towards.xml:7: <if> is another")


@pytest.mark.slow
def test_positions_match_the_plain_interpreter(corpus):
    compared = 0
    for name in corpus:
        text = read_text(name).replace("$rand", "0.37")
        if not name.startswith(("noiz2sa", "rrootage")) or '"horizontal"' in text:
            continue
        swarm = started(text, (240, 100), rank=0.3)
        field = Field(re.sub(r"<\?xml.*?>", "", text), (240, 100), rank=0.3)
        for tick in range(120):
            target = (101.3 + tick * 1.7, 557.1)
            swarm.step(target=target)
            field.step(target, (-1e9, -1e9, 1e9, 1e9))
        places = np.array([(each.x, each.y) for each in field.bullets]).reshape(-1, 2)
        np.testing.assert_allclose(np.c_[swarm.x, swarm.y], places, 0, 1e-6, err_msg=name)
        compared += len(places)
    assert compared > 3000
