import json
import random

import pytest
from PIL import Image
from support import KEEPSAKE, saisei, saisei_process
from support.games import make_game, play, write_game

from saisei import InputFrame
from saisei.finding import find_game
from saisei.sim import stepping
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile
from saisei.timeline.rewinder import Rewinder
from saisei.timeline.session import timeline_of


def test_a_run_continued_in_a_new_process_ends_like_the_unbroken_one(tmp_path):
    run = ("run", KEEPSAKE, "--input", "random", "--seed", 7, "--json", "--ticks")
    unbroken = saisei(*run, 200).json["checksum"]
    for number, tick in enumerate([0, 31, 137], 1):
        saisei(*run, tick, "--save", tmp_path / "a.save")
        rest = (*run, 200 - tick, "--load", tmp_path / "a.save", *["--draw"] * (number > 1))
        found = saisei_process(*rest, PYTHONHASHSEED=str(number), SAISEI_THREADS=str(number)).json
        assert (found["tick"], found["checksum"]) == (200, unbroken)


def test_a_save_at_every_tick_continues_alike(keepsake, tmp_path):
    expected, session = play(keepsake.start(), 90), keepsake.start()
    for _ in range(90):
        session.save(tmp_path / "a.save")
        session.load(tmp_path / "a.save")
        assert play(session, 1).items() <= expected.items()


def test_a_replay_keeps_the_timeline_that_survived(keepsake, tmp_path):
    session, chance = keepsake.start(), random.Random(0)
    known = {0: session.checksum()}
    for turn in range(12):
        known |= play(session, chance.randrange(90), seed=turn)
        session.rewind(chance.randrange(70))
        assert session.checksum() == known[session.world.tick]
        if turn == 8:
            session.save(tmp_path / "a.save")
            session.load(tmp_path / "a.save")
        session.save_replay(tmp_path / "a.replay")
        result = saisei("replay", tmp_path / "a.replay", "--game", KEEPSAKE, "--verify", "--json")
        assert result.json["checksum"] == session.checksum()


def test_history_stays_within_its_budget(tmp_path):
    body = """
    class Main(Scene):
        noise: bytes = b""

        def update(self, world):
            self.noise = world.rng.uniforms(1000).tobytes()
    """
    session = make_game(tmp_path, body, "history_megabytes=0.1").start()
    session.step(ticks=3000)
    assert timeline_of(session).history.size <= 0.1 * 2**20
    assert 300 < session.rewind(3000) < 900


def test_a_held_rewind_shows_each_tick_and_stops_where_it_is_forbidden(tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            world.allow_rewind = world.tick != 19

        def draw(self, canvas):
            canvas.circle((canvas.tick, 0), 1, "white")
    """
    session, pictures = make_game(tmp_path, body).start(), {}
    for _ in range(150):
        session.step()
        pictures[session.world.tick] = stepping.draw(session.world).commands
    rewinder, shown = Rewinder(timeline_of(session)), []
    while rewinder.back():
        shown.append(rewinder.tick)
        assert rewinder.picture.commands == pictures[rewinder.tick]
    assert shown == list(range(149, 20, -1))
    assert (rewinder.finish(), session.world.tick) == (129, 21)


def test_a_seek_costs_under_sixty_ticks(keepsake, tmp_path, monkeypatch):
    session = keepsake.start()
    known = play(session, 400)
    session.save_replay(tmp_path / "a.replay")
    playback = Playback(tmp_path / "a.replay", keepsake._definition)
    playback.seek(400)
    steps, step = [], stepping.step
    monkeypatch.setattr(stepping, "step", lambda *given: steps.append(1) or step(*given))
    for tick in random.Random(0).sample(range(1, 401), 30):
        steps.clear()
        playback.seek(tick)
        assert playback.checksum() == known[tick] and len(steps) < 60


COUNTER = """
class Main(Scene):
    total: float = 0

    def update(self, world):
        self.total += {gain}

    def draw(self, canvas):
        canvas.circle((self.total % 64, 20), 5, "white")
"""


def test_verify_names_the_first_interval_that_differs(tmp_path):
    old, replay = write_game(tmp_path, COUNTER.format(gain=1)), tmp_path / "a.replay"
    new = write_game(tmp_path, COUNTER.format(gain="1 + (world.tick > 130)"))
    saisei("run", old, "--ticks", 300, "--record", replay)
    outcome = saisei("replay", replay, "--game", new, "--verify", "--json")
    assert outcome.status == 1 and "between ticks 120 and 180" in outcome.err
    assert json.loads(outcome.out)["interval"] == [120, 180]
    assert saisei("replay", replay, "--verify").refused("--game", "'trial'")


def test_a_timer_is_recorded_as_input_and_a_gif_keeps_its_pace(tmp_path):
    path = write_game(tmp_path, COUNTER.format(gain="world.delta * 40"), "timer=True")
    session = find_game(str(path)).start()
    for length in [10_000, 70_000, 20_000] * 10:
        session.step(InputFrame(microseconds=length))
    assert session.world.scene.total == pytest.approx(40)
    session.save_replay(tmp_path / "a.replay")
    arguments = ("--game", path, "--verify", "--export", tmp_path / "a.gif")
    assert saisei("replay", tmp_path / "a.replay", *arguments).status == 0
    with Image.open(tmp_path / "a.gif") as gif:
        lengths = [gif.seek(index) or gif.info["duration"] for index in range(gif.n_frames)]
    assert len(lengths) > 10 and sum(lengths) == 1050


def test_a_game_that_is_not_deterministic_replays_by_differences(tmp_path):
    game = make_game(tmp_path, COUNTER.format(gain="random.random()"), "deterministic=False")
    session = game.start()
    known = play(session, 100)
    session.rewind(33)
    assert session.checksum() == known[67]
    known |= play(session, 70)
    session.save_replay(tmp_path / "a.replay")
    playback = Playback(tmp_path / "a.replay", game._definition)
    assert playback.verify() is None
    for tick in (137, 3, 68, 67):
        playback.seek(tick)
        assert playback.checksum() == known[tick]


def test_commands_never_touch_the_players_files(tmp_path, home):
    body = """
    class Main(Scene):
        def update(self, world):
            assert world.store.get("best", 0) < 99
            world.store["best"] = world.tick
            world.save("slot")
            world.keep_replay("run")
    """
    profile = Profile("trial")
    profile.put("best", b"\x7f")
    profile.flush()
    before = {each: each.read_bytes() for each in home.rglob("*") if each.is_file()}
    path, replay = write_game(tmp_path, body), tmp_path / "a.replay"
    assert saisei("run", path, "--ticks", 5, "--record", replay).status == 0
    assert saisei("replay", replay, "--game", path, "--verify").status == 0
    assert saisei("check", path, "--ticks", 5).status == 0
    assert {each: each.read_bytes() for each in home.rglob("*") if each.is_file()} == before


def test_slot_names_stay_names(keepsake):
    profile, session = Profile("keepsake"), keepsake.start()
    names = ["../up", "Slot", "slot", "con", "セーブ 1", "a%41"]
    for name in names:
        session.save(profile.slot_path(name))
        assert profile.slot_path(name).parent == profile.folder / "slots"
    assert sorted(each.name for each in profile.slots()) == sorted(names)


def test_a_damaged_store_is_set_aside(home):
    (home / "trial").mkdir()
    (home / "trial" / "store.saisei").write_bytes(b"precious")
    profile = Profile("trial")
    profile.put("key", b"\x01")
    profile.flush()
    assert "not a Saisei store" in profile.warning and Profile("trial").store == {"key": b"\x01"}
    assert b"precious" in [each.read_bytes() for each in (home / "trial").iterdir()]


def test_games_with_long_japanese_names_keep_their_data_apart():
    names = ["𠮷" * 59 + ending for ending in "一二"]
    for name in names:
        profile = Profile(name)
        profile.put("name", name.encode())
        profile.flush()
    assert [Profile(name).store["name"].decode() for name in names] == names
