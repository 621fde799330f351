import random

import pytest
from support.games import make_game, play, reloaded

from saisei import press
from saisei.finding import bundled_names, find_game
from saisei.timeline.autoplay import InputKind, input_source
from saisei.timeline.playback import Playback


@pytest.mark.parametrize("name", bundled_names())
def test_a_checkpoint_and_a_snapshot_restore_to_the_same_checksum(name):
    game = find_game(name)
    session, bot = game.start(1), input_source(InputKind.BOT, game._definition, 1)
    for _ in range(3):
        for _ in range(130):
            session.step(bot(session.world))
        checkpoint, before, scene = session.checkpoint(), session.checksum(), session.world.scene
        ahead = play(session, 4)
        session.restore(checkpoint)
        assert session.checksum() == before and session.world.scene is scene
        assert play(session, 4) == ahead
        session.restore(checkpoint)
        reloaded(session, game)
        assert session.checksum() == before and play(session, 4) == ahead


def test_any_checkpoint_can_be_gone_back_to_and_the_replay_follows(keepsake, tmp_path):
    session, chance, known = keepsake.start(), random.Random(0), []
    for _ in range(25):
        session.step(press(move=(chance.randint(-1, 1), 0)), ticks=chance.randrange(50))
        known.append((session.checkpoint(), session.checksum()))
        checkpoint, checksum = chance.choice(known[-4:])
        session.restore(checkpoint)
        assert (session.world.tick, session.checksum()) == (checkpoint.tick, checksum)
    session.save_replay(tmp_path / "a.replay")
    playback = Playback(tmp_path / "a.replay", keepsake._definition)
    assert playback.verify() is None and playback.checksum() == session.checksum()
    with pytest.raises(ValueError, match="same session"):
        keepsake.start().restore(checkpoint)


def test_a_load_keeps_the_sessions_store(tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            world.store["ticks"] = world.tick
    """
    session = make_game(tmp_path, body).start()
    session.save(tmp_path / "a.save")
    session.step(ticks=5)
    session.load(tmp_path / "a.save")
    assert (session.world.tick, session.world.store["ticks"]) == (0, 4)
