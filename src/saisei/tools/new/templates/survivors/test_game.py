from saisei.testing import check

from game import Arena, bot, game


def test_it_saves_replays_and_rewinds() -> None:
    check(game, ticks=120)


def test_the_bot_earns_a_power() -> None:
    session = game.start(seed=1)
    for _ in range(900):
        session.step(bot(session.world))
    arena = session.world.scenes[0]
    assert isinstance(arena, Arena) and arena.powers
