from collections import Counter
from pathlib import Path

import pytest
from support import eventually, saisei

from saisei import Random, press
from saisei.games.tamenshi import game
from saisei.games.tamenshi.bot import bot
from saisei.games.tamenshi.layout import cell_box
from saisei.games.tamenshi.play import Play
from saisei.games.tamenshi.progress import FULL_SET_LEVEL, Progress
from saisei.games.tamenshi.puzzle import Problem, Puzzle
from saisei.games.tamenshi.puzzles import PROBLEMS
from saisei.games.tamenshi.rules import COLUMNS, ROWS, clearing_tiles, land, overflows, stacked
from saisei.games.tamenshi.scores import Scores
from saisei.games.tamenshi.strategy import best_column
from saisei.games.tamenshi.title import Title
from saisei.games.tamenshi.tutorial import STEPS
from saisei.kits.mahjong import TILES


def tap(session, *buttons):
    for button in buttons:
        session.step(press(button))
        session.step()


def opened(item, **options):
    session = game.start(**options)
    session.step()
    while session.world.scene.menu.items[session.world.scene.menu.index] != item:
        tap(session, "move.down")
    tap(session, "confirm")
    return session


def solutions(board, tiles):
    if not tiles:
        return [] if board else [()]
    return [
        (column, *rest)
        for column in range(COLUMNS)
        for rest in solutions(land(board, column, tiles[0]).board, tiles[1:])
    ]


def click(session, column):
    session.step(press("click", pointer=cell_box(column, 3).center))
    session.step()
    while session.world.scene.settling:
        session.step()


def solve(session):
    puzzle = session.world.scene
    for column in solutions(puzzle.position.board, puzzle.position.tiles)[0]:
        click(session, column)
    assert puzzle.well.board == {}


def test_a_fall_makes_a_chain_and_only_fallen_tiles_are_tested():
    board = stacked(["", "1p4m", "2p5m", "3p6m", "7p8p3m", "1m2m", "111222z"])
    landing = land(board, 0, "9p")
    melds = [[clear.melds.groups for clear in link.clears] for link in landing.chain]
    assert melds == [[("123p", "789p")], [("123m", "456m")]]
    assert landing.board == stacked([""] * 6 + ["111222z"])


def test_fallen_tiles_are_tested_bottom_up_and_left_to_right():
    landing = land(stacked(["1p111222z", "2p", "3p123456s", "4p", "5p"]), 5, "6p")
    assert [each.melds.groups[0] for each in landing.chain[1].clears] == ["111z", "123s"]
    landing = land(stacked(["1p9m111222z", "2p", "3p123456s", "4p", "5p"]), 5, "6p")
    assert [each.melds.groups[0] for each in landing.chain[1].clears] == ["123s", "111z"]


def test_a_win_scores_its_yaku_times_the_level():
    (link,) = land(stacked(["12346p", "789p", "555p"]), 3, "5p").chain
    progress = Progress(first_level=2)
    assert progress.credit(link, 1) == (50 * 4 * 4 + 300 * (6 + 2)) * 2
    assert progress.wins == 1 and len(progress.wall) == 12


@pytest.mark.parametrize("seed", range(3))
def test_the_set_always_has_four_of_each_and_hints_are_true(seed):
    rng, progress, board = Random(seed), Progress(first_level=FULL_SET_LEVEL), {}
    while not (progress.finished or overflows(board)):
        tile = progress.deal(rng)
        assert Counter([tile, *board.values(), *progress.wall, *progress.coming]) == Counter(
            TILES * 4
        )
        column = best_column(board, tile)
        landing = land(board, column, tile)
        assert (tile in clearing_tiles(board, column)) == bool(landing.chain)
        board = landing.board
        for link in landing.chain:
            progress.credit(link, 1)
    assert progress.melds > 20


def test_keys_repeat_and_drop():
    session = opened("Play")
    well = session.world.scene.well
    session.step(press("move.left"), ticks=10)
    assert well.column == 2
    session.step(press("move.left"), ticks=10)
    assert well.column == 0 and well.row < 0
    session.step(press("move.down"), ticks=10)
    assert 2 < well.row < 4
    tile, following = well.tile, session.world.scene.progress.coming[0]
    session.step(press("drop"), ticks=30)
    assert well.board == {(0, ROWS - 1): tile} and well.tile == following


def test_a_full_well_ends_the_game():
    session = opened("Play")
    for _ in range(400):
        if isinstance(session.world.scene, Play):
            tap(session, "drop")
    assert isinstance(session.world.scene, Scores)


@pytest.mark.slow
def test_the_bot_plays_to_a_high_score_and_the_well_on_screen_follows_the_rules():
    session = game.start(store={"scores": [["TOP", 10**9, 12, 0], ["LOW", 1, 1, 0]]})
    world = session.world
    world.scene.menu["Start"].index = 2
    expected = {}
    while len(world.store["scores"]) == 2:
        frame = bot(world) or press()
        if isinstance(world.scene, Play) and frame == press("drop"):
            assert world.scene.well.board == expected
            expected = land(expected, world.scene.well.column, world.scene.well.tile).board
        session.step(frame)
    assert [row[0] for row in world.store["scores"]] == ["TOP", "BOT", "LOW"]
    assert game.screenshot(session).std() > 10


def test_every_puzzle_can_be_solved_and_is_remembered():
    session = opened("Puzzles")
    for problem in PROBLEMS:
        tap(session, "confirm")
        assert session.world.scene.problem == problem
        solve(session)
        tap(session, "confirm")
        session.step()
    assert len(session.world.store["solved"]) == len(PROBLEMS)


def test_a_puzzle_undoes_and_redoes_across_a_save(tmp_path):
    session = opened("Puzzles")
    tap(session, "confirm")
    boards = [session.world.scene.well.board]
    for column in 0, 7:
        click(session, column)
        boards.append(session.world.scene.well.board)
    assert session.world.scene.stuck
    session.save(tmp_path / "stuck.save")
    session.load(tmp_path / "stuck.save")
    for button, step in ("undo", 1), ("undo", 0), ("undo", 0), ("redo", 1), ("restart", 0):
        tap(session, button)
        assert session.world.scene.well.board == boards[step]
    solve(session)


def test_the_tutorial_can_be_finished():
    session = opened("How to play")
    for step in STEPS:
        assert isinstance(session.world.scene, Puzzle) == isinstance(step, Problem)
        game.screenshot(session)
        if isinstance(step, Problem):
            solve(session)
        tap(session, "confirm")
        session.step()
    assert isinstance(session.world.scene, Title)


def test_a_save_from_the_first_release_plays_on():
    session = game.start()
    session.load(Path(__file__).with_name("tamenshi-0.1.save"))
    play = session.world.scene
    before = play.progress.score
    assert play.well.link, "it was saved in the middle of a clear"
    for _ in range(900):
        session.step(bot(session.world) or press())
    assert play.progress.score > before > 0


@pytest.mark.slow
def test_it_passes_the_check():
    done = saisei("check", "tamenshi", "--ticks", 100)
    assert done.status == 0, done.out + done.err


def test_it_plays_in_a_window(desktop):
    def ivory(column, row):
        box = cell_box(column, row)
        return min(desktop.screenshot().getpixel((box.right - 5, box.y + 25))[:3]) > 200

    def after(key, condition):
        eventually(lambda: condition() or desktop.key(key))

    desktop.launch("play", "tamenshi")
    after("Return", lambda: any(ivory(3, row) for row in (-1, ROWS - 1)))
    desktop.xdotool("keydown", "Left")
    eventually(lambda: any(ivory(0, row) for row in range(-1, ROWS)))
    after("space", lambda: ivory(0, ROWS - 1))
    assert desktop.close() == 0
