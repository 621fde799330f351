from saisei.testing import check

from game import Won, bot, game


def test_it_saves_replays_and_rewinds() -> None:
    check(game, ticks=120)


def test_the_bot_clears_the_shelf() -> None:
    session = game.start()
    while not isinstance(session.world.scene, Won):
        assert session.world.tick < 3600, "the bot keeps missing"
        session.step(bot(session.world))
    assert session.world.scene.shots > 0
