from pathlib import Path

import pytest
from support import ROOT, eventually
from support.games import load_module, make_game, reloaded
from support.stories import QUICK, begin, follow, line_of, tap, write_story

from saisei import AssetError, SaiseiError, press
from saisei.host.desktop.reload_mode import ReloadMode
from saisei.kits.story.game import game_of_folder
from saisei.kits.story.player.backlog import Backlog
from saisei.sim.picture.draw_list import Text
from saisei.sim.stepping import draw
from saisei.timeline.playback import Playback

EVENTS = """
    id,phase,when,set,kind
    a,1,,gold += 10,
    b,2,trust,sys.friend = 1,ending
    c,2,,,ending
"""
A = """
    One.
    @set gold += 1
    Mio: Two, with {gold}.
    Three.
    * Stay -> trust = 1
    * [if gold > 5] Bribe
    * Go
    Four.
"""


@pytest.fixture
def story(tmp_path):
    return write_story(tmp_path / "tale", EVENTS, a=A, b="@title Friends\nGood.", c="Bad.")


def words(session):
    return [str(each.text) for each in draw(session.world).commands if type(each) is Text]


def read(session, count):
    for _ in range(count):
        session.step(ticks=14)
        tap(session)


def test_a_press_finishes_the_line_and_a_save_keeps_its_very_character(story):
    game = game_of_folder(story)
    session = begin(game, {"story.text speed": 0})
    session.step(ticks=8)
    shown = session.world.scene.telling.message.shown
    reloaded(session, game)
    assert 1 < shown == session.world.scene.telling.message.shown < 4
    tap(session)
    assert line_of(session) == "One."
    tap(session)
    assert line_of(session) == "Two, with 1."


def test_a_hidden_option_keeps_its_number(story):
    session = begin(story)
    read(session, 3)
    assert session.world.scene.telling.message.options == ["Stay", "Go"]
    assert follow(session, [3]) == "c"


def test_the_wheel_takes_back_lines_choices_rows_and_endings_even_after_a_load(story):
    game = game_of_folder(story)
    session = begin(game)
    assert follow(session, [1]) == "b"
    telling = reloaded(session, game).scene.telling
    tap(session, wheel=2)
    assert (line_of(session), telling.progress.flags["gold"]) == ("Four.", 1)
    tap(session, "rollback")
    assert follow(session, [3]) == "c"
    assert telling.progress.flags["gold"] == 11
    for _ in range(9):
        tap(session, wheel=1)
    assert (line_of(session), telling.progress.flags["gold"]) == ("One.", 0)


def test_skipping_stops_at_unread_text_and_at_choices(story):
    session = begin(story)
    session.step(press("skip"), ticks=30)
    assert line_of(session) == "One."
    read(session, 1)
    tap(session, wheel=1)
    tap(session, "keep_skipping")
    session.step(ticks=30)
    assert line_of(session) == "Three."
    session = begin(story, {"story.skip unread": True})
    session.step(press("skip"), ticks=60)
    assert session.world.scene.telling.message.options


def test_auto_reads_on_until_a_press(story):
    session = begin(story)
    tap(session, "auto")
    session.step(ticks=90)
    assert line_of(session) == "Two, with 1."
    tap(session)
    session.step(ticks=300)
    assert line_of(session) == "Two, with 1."


def test_the_backlog_lists_lines_and_picks(story):
    session = begin(story)
    read(session, 4)
    tap(session, "backlog")
    assert isinstance(scene := session.world.scene, Backlog)
    assert [each[:2] for each in scene.entries][1:] == [
        *(("Mio", "Two, with 1."), ("", "Three."), ("»", "Stay"), ("", "Four."))
    ]
    tap(session, wheel=-1)
    assert line_of(session) == "Four."


def test_endings_and_sys_flags_last_into_the_next_game(story):
    session = begin(story)
    follow(session, [1])
    session.step(ticks=60)
    tap(session)
    tap(session, "move.down")
    tap(session)
    session.step(ticks=60)
    assert {"Endings  1 / 2", "Friends", "? ? ?"} <= set(words(session))
    tap(session, "cancel")
    tap(session, "move.up")
    tap(session)
    flags = session.world.scene.telling.progress.flags
    assert (flags["sys.friend"], flags["trust"]) == (1, 0)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("One.", "New.\n@set fresh = 1\nNewer.\nOne, again.", "Two, with 1."),
        ("One.\n", "", "Two, with 1."),
        ("Mio: Two, with {gold}.", "@set gold += 5\nMio: Second, with {gold}.", "Second, with 1."),
        ("Mio: Two, with {gold}.", "", "Three."),
        ("Four.", "Mio: Two, with {gold}.", "Two, with 1."),
    ],
)
def test_a_save_outlives_an_edit(story, tmp_path, old, new, line):
    session = begin(story)
    read(session, 1)
    session.step(ticks=30)
    session.save(tmp_path / "a.save")
    events = EVENTS.replace("a,1", "z,2,fresh > 5,,\n    a,1")
    write_story(story, events, a=A.replace(old, new), z="Never.")
    session = game_of_folder(story).start()
    session.load(tmp_path / "a.save")
    assert "Two, with 1." in words(session)
    session.step()
    assert line_of(session) == line
    assert follow(session, [1]) == "b"
    assert session.world.scene.telling.progress.flags["gold"] == 11


def test_a_save_outlives_the_loss_of_its_row(story, tmp_path):
    begin(story).save(tmp_path / "a.save")
    session = game_of_folder(write_story(story, "id,phase,kind\nc,7,ending")).start()
    session.load(tmp_path / "a.save")
    session.step()
    assert line_of(session) == "Bad."


def test_the_first_releases_save_opens():
    session = game_of_folder(Path(__file__).parent / "keepsake").start()
    session.load(Path(__file__).parent / "keepsake" / "version-1.save")
    session.step()
    assert line_of(session) == "灯籠 for 1."
    tap(session, wheel=1)
    assert follow(session, [2]) == "end"


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_first_releases_replay_verifies_although_speech_is_read_otherwise(language):
    folder = Path(__file__).parent / "homecoming"
    game = game_of_folder(folder)
    assert Playback(folder / f"{language}-1.replay", game._definition).verify() is None
    session = begin(game, QUICK | {"story.language": language})
    assert session.world.scene.telling.message.speech.speaker in ("父", "Father")


def test_story_play_reloads_when_a_file_is_added(story, hosted):
    (story / "a.txt").unlink()
    rig = hosted(game_of_folder(story))
    rig.key("return")
    rig.turn(30)
    assert "a.txt is missing" in rig.words()
    watching = ReloadMode(rig.playing, lambda: game_of_folder(story)._definition)
    rig.host.modes[:] = [watching]
    try:
        eventually(lambda: (story / "a.txt").write_text("Found.") and watching.changed.wait(0.5))
        eventually(lambda: rig.turn() or "Found." in rig.words())
    finally:
        watching.close()


GAME = """
    from saisei.kits.story import play_scenario, say

    class Lake(Scene):
        def update(self, world):
            if world.input.pressed("confirm"):
                world.pop(2)

    def fish(world, flags):
        return Lake()

    def double(world, flags):
        return flags["caught"] * flags["factor"]

    class Main(Scene):
        outcome: list = []

        def enter(self, world):
            world.start(self.talk(world))

        @script
        def talk(self, world):
            factor = yield from say(world, "[color=x]{a}", who="Mio", options=["One", "Two"])
            calls = {"Fish": fish, "double": double}
            given = {"factor": factor}
            flags = yield from play_scenario(world, "talk.txt", flags=given, calls=calls)
            self.outcome = [flags["caught"], flags["total"]]
"""


def talking_game(tmp_path, scenario):
    game = make_game(tmp_path, GAME)
    (game._definition.assets.folder / "talk.txt").write_text(scenario)
    return game


def test_any_game_can_say_and_play_a_scenario_and_be_saved_throughout(tmp_path):
    game = talking_game(
        tmp_path, "Hi.\n@call fish -> caught in 0-2\n@call double -> total in 4\nBye."
    )
    session = game.start(store=QUICK)
    session.step(ticks=20)
    assert "[color=x]{a}" in words(session)
    tap(session, "move.down")
    for _ in range(4):
        reloaded(session, game)
        tap(session)
        session.step(ticks=4)
    assert session.world.scene.outcome == [2, 4]


@pytest.mark.parametrize(
    ("scenario", "error", "message"),
    [
        ("@call fish -> caught in 0, 1", SaiseiError, "gave 2, but the story declares only 0, 1"),
        ("@call fsh", AssetError, "Did you mean 'fish'"),
    ],
)
def test_a_call_is_held_to_its_declaration(tmp_path, scenario, error, message):
    with pytest.raises(error, match=message):
        read(talking_game(tmp_path, scenario).start(store=QUICK), 4)


def test_the_example_with_a_scene_reaches_an_ending_and_cannot_roll_back_over_it():
    session = begin(load_module(ROOT / "examples" / "52_story_with_a_minigame.py")["game"])
    telling = session.world.scene.telling
    read(session, 5)
    assert "catch" in telling.progress.done
    for _ in range(5):
        tap(session, wheel=1)
    assert "catch" in telling.progress.done
    assert follow(session, [])
