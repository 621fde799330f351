from saisei.testing import check

from game import Play, bot, game


def test_it_saves_replays_and_rewinds() -> None:
    check(game, ticks=120)


def test_the_bot_catches_coins() -> None:
    session = game.start(seed=1)
    for _ in range(600):
        session.step(bot(session.world))
    play = session.world.scene
    assert isinstance(play, Play) and play.score >= 3
