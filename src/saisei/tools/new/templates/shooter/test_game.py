from saisei.testing import check

from game import Battle, GameOver, bot, game


def test_it_saves_replays_and_rewinds() -> None:
    check(game, ticks=120)


def test_the_bot_clears_the_first_wave() -> None:
    session = game.start(seed=1)
    for _ in range(600):
        session.step(bot(session.world))
    battle = session.world.scene
    assert isinstance(battle, Battle) and battle.wave > 1


def test_a_ship_that_sits_still_loses() -> None:
    session = game.start(seed=1)
    session.step(ticks=1800)
    assert isinstance(session.world.scene, GameOver)
