"""Tamenshi's versus mode and storm's co-op, on one keyboard and in a match."""

import pytest
from fake_network import Network, Player, Weather

from saisei import press
from saisei.games import storm, tamenshi
from saisei.games.storm.coop import CoopBattle
from saisei.games.tamenshi.rules import stacked
from saisei.games.tamenshi.versus import Away, Versus
from saisei.net.bots import SeatedBot
from saisei.net.peer import Ending
from saisei.timeline.autoplay import InputKind


def versus():
    session = tamenshi.game.start()
    session.step(press("drop", player=1))
    session.step(ticks=155)
    return session, *session.world.scene.sides


def test_a_clear_sends_tiles_that_rain_on_the_rival():
    session, first, second = versus()
    first.well.board = stacked(["", "", "123p", "45p"])
    first.progress.coming[0], first.well.column = "6p", 7  # after the tile in hand
    session.step(press("drop"))
    session.step(ticks=8)
    session.step(press("drop"))
    assert second.incoming == 2
    session.step(press("drop", player=1))
    session.step(ticks=30)
    assert (second.incoming, len(second.well.board)) == (0, 3)


def test_whoever_overflows_loses_and_a_key_starts_the_next_round():
    session, _, second = versus()
    scene = session.world.scene
    while not scene.is_decided:
        session.step(press("drop", player=1))
        session.step(ticks=5)
    assert scene.wins == [1, 0]
    session.step(ticks=95)
    session.step(press("drop"))
    assert scene.countdown == 3 and scene.sides[1] is not second


def test_versus_waits_for_a_player_who_has_left():
    session, first, _ = versus()
    session.step(press()._replace(notices=(("left", "1"),)))
    row = first.well.row
    session.step(ticks=60)
    assert isinstance(session.world.scene, Away) and first.well.row == row
    session.step(press()._replace(notices=(("joined", "1"),)))
    assert isinstance(session.world.scene, Versus)


def test_two_ships_fly_on_one_keyboard_and_share_their_bombs(hosted):
    rig = hosted(storm.game)
    rig.host.window.present = lambda frame: None
    for name in "n", "return":
        rig.key(name)
    battle = rig.scene.battle
    assert isinstance(battle, CoopBattle)
    before = [each.position for each in battle.ships.values()]
    rig.key("left", "i", "m")
    first, second = (n.position - b for n, b in zip(battle.ships.values(), before, strict=True))
    assert first.x < 0 == first.y and second.y < 0 == second.x and battle.run.bombs == 2


def test_a_ship_leaves_and_returns_with_its_player():
    session = storm.game.start()
    session.step(press("fire", player=1))
    session.step(press("confirm"))
    battle = session.world.scene.battle
    session.step(press()._replace(notices=(("left", "0"),)))
    assert [*battle.ships] == [*battle.following().ships] == [1]
    session.step(press()._replace(notices=(("joined", "0"),)))
    assert {*battle.ships} == {0, 1}


@pytest.mark.slow
@pytest.mark.parametrize("game", [tamenshi.game, storm.game], ids=["tamenshi", "storm"])
def test_the_bots_play_a_match_that_ends_as_it_does_offline(game):
    network, session = Network(), game.start()
    for _ in range(2):
        bot = SeatedBot(InputKind.BOT, game._definition, 0)
        script = lambda player, bot=bot: bot.controls(player.match)  # noqa: E731
        Player(network, game._definition, script, Weather(0.035, 0.01, 0.05), ticks=500)
    network.finish()
    for tick in range(500):
        session.step(network.players[0].confirmed[tick].given)
    scene = session.world.scene
    assert (
        all(n.well.board for n in scene.sides) if game is tamenshi.game else scene.battle.run.score
    )
    for each in network.players:
        assert each.peer.ending is Ending.FINISHED and each.peer.tally.rollbacks
        assert each.peer.referee._comparison.first_word[500].value == session.checksum()
