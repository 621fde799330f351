import random
import signal
import struct
import subprocess
import sys
import tracemalloc

import msgspec
import pytest
import zstandard
from support import KEEPSAKE, eventually, saisei
from support.games import make_game, play, write_game

from saisei import LoadError
from saisei.state.files import container, items
from saisei.state.snapshots.catalog import Name
from saisei.state.snapshots.columns import Body, Column, Packed
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.playback import Playback
from saisei.timeline.saves import Header, restore_world


@pytest.fixture
def files(keepsake, tmp_path):
    session = keepsake.start()
    play(session, 70)
    session.save(tmp_path / "a.save")
    session.save_replay(tmp_path / "a.replay")
    return {"save": tmp_path / "a.save", "replay": tmp_path / "a.replay"}


def opening(kind, path, game=KEEPSAKE):
    if kind == "save":
        return saisei("run", game, "--load", path, "--ticks", 1)
    return saisei("replay", path, "--game", game, "--verify")


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-9],
    "altered": lambda data: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:],
    "not a Saisei": lambda data: b"\x89PNG\r\n\x1a\n" + data[8:],
    "newer Saisei": lambda data: data[:12] + struct.pack("<H", 99) + data[14:],
    "too large": lambda data: data[:22] + struct.pack("<I", 2**31) + data[26:],
    "past its end": lambda data: data + b"\n",
}


@pytest.mark.parametrize("kind", ["save", "replay"])
def test_each_kind_of_damage_is_named(files, tmp_path, kind):
    bad = tmp_path / "bad"
    assert opening(kind, bad).refused(bad, "No such file")
    assert opening(kind, tmp_path).refused(tmp_path)
    assert opening(kind, files["save" if kind == "replay" else "replay"]).refused(f"not a {kind}")
    other = write_game(tmp_path, "class Main(Scene): pass")
    assert opening(kind, files[kind], other).refused(files[kind], "belongs to the game 'keepsake'")
    for cause, damage in DAMAGE.items():
        bad.write_bytes(damage(files[kind].read_bytes()))
        assert opening(kind, bad).refused(bad, cause)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 3])):
        place = chance.randrange(len(data))
        data[place] = chance.choice([chance.randrange(256), 0, 0xC0, 0xDD, (data[place] + 1) % 256])
    return bytes(data)


@pytest.mark.parametrize("kind", ["save", "replay"])
def test_a_valid_checksum_over_a_mutated_body_opens_or_is_refused(keepsake, files, kind):
    tag, path, chance = {"save": b"SAVE", "replay": b"PLAY"}[kind], files[kind], random.Random(0)
    header, body = container.read(path, tag, Header)
    session, refused = keepsake.start(), 0
    for _ in range(800):
        path.write_bytes(container.pack(tag, header, mutated(body, chance)))
        try:
            session.load(path) if kind == "save" else Playback(path, keepsake._definition).verify()
        except LoadError as error:
            refused += str(path) in str(error)
    assert 200 < refused < 800


def test_a_small_file_cannot_ask_for_much_memory(files):
    header, _ = container.read(files["save"], b"SAVE", Header)
    nested = b"\x94\x90\x90\xc6" + struct.pack(">I", 4000) + b"\xdd\x7f\xff\xff\xff" * 800 + b"\x90"
    bodies = [nested, b"\x94\xdd\x7f\xff\xff\xff", b"\x91" * 100_000]
    tracemalloc.start()
    for body in bodies:
        files["save"].write_bytes(container.pack(b"SAVE", header, body))
        assert opening("save", files["save"]).refused("damaged")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 << 20

    with pytest.MonkeyPatch.context() as patch:
        bomb = zstandard.compress(bytes(50 << 20))
        patch.setattr(container.zstd, "compress", lambda *given: bomb)
        files["save"].write_bytes(container.pack(b"SAVE", header, b"small"))
    assert opening("save", files["save"]).refused("not of the stated size")


@pytest.mark.parametrize(
    "name",
    [
        Name("python", "", "eval"),
        Name("library", "os", "system"),
        Name("library", "subprocess", "Popen"),
        Name("library", "this", "anything"),
        Name("game", "", "np.load"),
        Name("game", "", "Game"),
        Name("saisei", "saisei.state.files.container", "write_atomically"),
    ],
)
def test_a_file_can_name_only_registered_code(files, name):
    header, _ = container.read(files["save"], b"SAVE", Header)
    body = msgspec.msgpack.encode(Body(0, [], [Column("named", [0])]))
    data = msgspec.msgpack.encode(Packed([name], [], body, []))
    files["save"].write_bytes(container.pack(b"SAVE", header, data))
    assert opening("save", files["save"]).refused(f"no longer has {name.qualified}")
    assert "this" not in sys.modules


SAVER = """
import sys
from saisei.finding import find_game
session = find_game(sys.argv[1]).start()
{before}
while True:
    session.step()
    session.save(sys.argv[2])
"""
BULKY = """
class Main(Scene):
    noise: typing.Any = None

    def update(self, world):
        self.noise = world.rng.uniforms(200_000)
"""


def test_killing_the_process_during_a_save_leaves_a_whole_one(tmp_path):
    game, save = write_game(tmp_path, BULKY), tmp_path / "saves" / "a.save"
    saver = subprocess.Popen([sys.executable, "-c", SAVER.format(before=""), game, save])
    eventually(save.exists)
    while not any(save.parent.glob(".*.part")):
        assert saver.poll() is None
    saver.kill()
    saver.wait()
    assert opening("save", save, game).status == 0


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_older_save(tmp_path):
    game, save = write_game(tmp_path, BULKY), tmp_path / "saves" / "a.save"
    saisei("run", game, "--ticks", 0, "--save", save)
    older = save.read_bytes()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))"
    command = [sys.executable, "-B", "-c", SAVER.format(before=limit), game, save]
    failed = subprocess.run(command, capture_output=True, text=True)
    assert "a.save cannot be written" in failed.stderr
    assert save.read_bytes() == older and list(save.parent.iterdir()) == [save]


def test_a_replay_with_a_lengthened_list_is_refused_in_little_memory(files):
    header, body = container.read(files["replay"], b"PLAY", Header)
    for key, value in msgspec.msgpack.decode(body).items():
        if isinstance(value, list) and value:
            longer = msgspec.msgpack.decode(body) | {key: value[:1] * 1_500_000}
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(items, "_FREE_ITEMS", 10**9)  # or it would be padded to fit
                data = container.pack(b"PLAY", header, msgspec.msgpack.encode(longer))
            files["replay"].write_bytes(data)
            tracemalloc.start()
            assert opening("replay", files["replay"]).refused("a.replay"), key
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            assert peak < 100 << 20, key


@pytest.mark.parametrize("column", ["_action", "_slot"])
def test_a_bullet_that_points_nowhere_is_refused_as_it_loads(tmp_path, column):
    body = """
    from saisei.kits.danmaku import Trails, coast

    class Main(Scene):
        shots: Trails = Trails(Look())

        def enter(self, world):
            self.shots.emit((0, 0), motion=coast(9))
    """
    game = make_game(tmp_path, body)
    world = game.start().world
    world.scene.shots[column] = 1000
    with pytest.raises(LoadError, match="damaged"):
        restore_world(snapshot(world, game._definition.catalog).data, game._definition)
