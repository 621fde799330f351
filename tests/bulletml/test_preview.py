"""The window of `saisei bulletml`."""

import numpy as np
from support import eventually, saisei
from support.bulletml import document, fire, repeat

from saisei import InputFrame, press
from saisei.tools.bulletml.preview import preview_game


def showing(text):
    session = preview_game(["a.xml", "b.xml"]).start()
    session.step(InputFrame(notices=(("text", text),)))
    return session, session.world.scene


def test_the_rank_follows_the_keys_and_the_pointer_and_reaches_the_pattern():
    session, scene = showing(document("<wait>3</wait>" + fire("90", "$rank")))
    session.step(press("harder"))
    assert scene.bullets.rank == 0.55
    session.step(press("click", pointer=(545, 146)), ticks=3)
    assert [*scene.bullets.vx] == [0.25 * 1.5]


def test_a_ship_that_stays_is_hit_and_one_that_dodges_is_not():
    for frame, hits in ((press(), 1), (press("move.left"), 0)):
        session, scene = showing(document("<fire><speed>3</speed><bullet/></fire>"))
        session.step(frame, ticks=100)
        assert scene.hits == hits


def test_a_pattern_starts_over_and_a_key_picks_the_next_file():
    session, scene = showing(document(fire(speed="99")))
    session.step(ticks=60)
    assert scene.age < 60
    session.step(press("next"))
    assert (scene.name, scene.notice, len(scene.bullets)) == ("b.xml", None, 0)


def test_a_bad_file_opens_no_window(tmp_path):
    (tmp_path / "p.xml").write_text("<bulletml>")
    assert saisei("bulletml", tmp_path / "p.xml").refused("p.xml:1: Broken XML")


def test_the_window_follows_edits_and_survives_a_broken_one(desktop, tmp_path):
    def write(direction):
        stream = repeat(9999, fire(direction, "2") + "<wait>2</wait>")
        (tmp_path / "p.xml").write_text(document(stream))

    def sides():
        picture = desktop.screenshot().convert("RGB").resize((700, 640))
        pink = np.array(picture)[140:160, :480, 0] > 200
        return pink[:, :200].any(), pink[:, 280:].any()

    write("90")
    desktop.launch("bulletml", "p.xml", "--renderer", "software")
    eventually(lambda: sides() == (False, True))
    write("1/0")
    eventually(lambda: "p.xml:2: Division by zero" in desktop.log.read_text())
    write("270")
    eventually(lambda: sides() == (True, False))
    desktop.key("Escape")
    assert desktop.process.wait(60) == 0
