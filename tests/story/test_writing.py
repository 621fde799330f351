"""What a writer can ask for with no Python: names, chance, voices, staging and a look."""

import csv
import wave

import pytest
from PIL import Image
from support import saisei, shared
from support.games import reloaded
from support.stories import QUICK, begin, follow, line_of, tap, write_story

from saisei import press
from saisei.kits.story.files.loading import load_book
from saisei.kits.story.game import game_of_folder
from saisei.kits.story.player.gallery import Gallery
from saisei.sim.sound.audio import VOICE
from saisei.timeline.profile import Profile

ONE = "id,phase,kind\na,1,ending"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def story(folder, scenario, settings=None, **files):
    tables = {"settings": "setting,value\n" + settings} if settings else {}
    return write_story(folder / "tale", files.pop("events", ONE), a=scenario, **tables, **files)


def paint(folder, name, color, size=(200, 720)):
    (folder / name).parent.mkdir(exist_ok=True)
    Image.new("RGBA", size, color).save(folder / name)


def record(path, seconds):
    path.parent.mkdir(exist_ok=True, parents=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(int(seconds * 16000)))


def telling_of(session):
    return session.world.scene.telling


def pixel(game, session, x, y):
    return tuple(game.screenshot(session)[y, x])


def test_a_typed_name_is_shown_as_it_is_and_its_letters_are_not_keys(tmp_path):
    scenario = '@input hero Who?\n{hero}: I am [b]{Hero}[/b].\n@if hero == "nao"\nSame.\n@end'
    game = game_of_folder(story(tmp_path, scenario, flags="flag,default\nhero,Nao"))
    session = begin(game)
    for letter in "[b]{hero}[pause]｜あ《h》":
        session.step(press("hide", "backlog", "auto", "rollback", text=letter))
        session.step()
    reloaded(session, game)
    tap(session)
    speech = telling_of(session).message.speech
    assert speech.speaker == "[b]{hero}[pause]｜あ《h》"
    assert str(speech.text) == f"I am {speech.speaker}." and not speech.pauses
    tap(session, wheel=1)
    session.step(ticks=14)
    tap(session)
    tap(session)
    assert line_of(session) == "Same."


def test_a_name_by_pad_and_by_touch(tmp_path):
    session = begin(story(tmp_path, "@input sys.hero Who?\nHi, {sys.hero}."))
    session.step(ticks=14)
    entry = telling_of(session).message.entry
    tap(session, "move.right")
    tap(session)
    tap(session, "click", pointer=entry.cell_box(26).center)
    tap(session, "click", pointer=entry.cell_box(len(entry.letters) + 1).center)
    assert line_of(session) == "Hi, Ba."


def test_a_rollback_cannot_change_a_random_pick_but_another_game_can(tmp_path):
    game, rolls = game_of_folder(story(tmp_path, "Go.\n@random n in 1-100\n{n}")), set()
    for seed in range(6):
        session = game.start(seed, store=QUICK)
        tap(session)
        tap(session)
        first = line_of(session)
        tap(session, wheel=1)
        tap(session)
        assert line_of(session) == first
        rolls.add(first)
    assert len(rolls) > 3


def test_a_save_inside_a_visit_returns_to_the_right_place_after_an_edit(tmp_path):
    folder = story(tmp_path, "@visit b.in\nFirst.\n@visit b.in\nSecond.", b="No.\n@label in\nB.")
    session = begin(folder)
    tap(session)
    tap(session)
    session.save(tmp_path / "a.save")
    (folder / "b.txt").write_text("@label in\nNew.\nB.")
    session = game_of_folder(folder).start()
    session.load(tmp_path / "a.save")
    session.step()
    assert line_of(session) == "B."
    tap(session)
    assert line_of(session) == "Second."


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ("Hi.\n@visit a", "a.txt, line 2 leads to itself"),
        ("@goto a.nowhere", "a.txt, line 1: There is no label 'nowhere' in a.txt"),
        ("@input n Who?\n@set n += 1", "line 2: n holds text"),
        ('@if choice == "x"\n@end', "line 1: The text 'x' is used as a number"),
        ("A [id=x]\nB [id=x]", "line 2: Line 1 of a.txt has the id"),
        ("@show Mio scale 40", "line 1: After `scale` comes"),
        ("@camera to nowhere", "line 1: After `to` comes"),
        ("Wait[pause=soon]", "line 1: A pause is"),
        ("@flash rde", "line 1"),
        ("@voice mio_01", "line 1: '@voice mio_01' is not a command. Write `[voice=mio_01]`"),
        ("* Go -> visit b", "line 1: An option can only `goto`"),
        ("@set n = 'Mio'", "double quotation marks"),
    ],
)
def test_a_mistake_names_its_line(scenario, words, tmp_path):
    assert saisei("story", "check", story(tmp_path, scenario)).refused(words)


@pytest.mark.parametrize(
    "row", ["size,big", "box,0 0 2000 100", "box,1 2 3", "dim,40", "text colour,bleu", "corner,1.5"]
)
def test_a_bad_look_names_its_cell(row, tmp_path):
    assert saisei("story", "check", story(tmp_path, "Hi.", row)).refused("settings.csv, cell B2")


def test_a_misspelt_flag_fails_the_check_but_plays_and_pasted_lines_are_pointed_out():
    folder = shared("cases/story/typo")
    pasted = (f"line {number}: This looks like Ren'Py" for number in (2, 3, 4, 5))
    assert saisei("story", "check", folder).refused("1 mistake", "line 1: {glod}", *pasted)
    assert line_of(begin(folder)) == "You have {glod} coins. 3"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (r'e "She said \"no\"."', "Mio: Hello."),
        ('"Mio" "Hello."', "Mio: Hello."),
        ("scene bg room with Fade(1, 0, 1)", "@background"),
        ("show mio at Position(xpos=0.2)", "@show"),
        ("$ items.append(1)", "@set"),
        ("Hello, [hero].", "write {hero}"),
        ("[size=30]Loud[/size]", "[size=150%]"),
        ("[b]Never closed", "[b]…[/b]"),
        ("Press [B] or [Enter], and write [[b] or [[hero].[pause]", ""),
        ('"Hello," she said. "Come in."', ""),
        ("$5 is too much.", ""),
    ],
)
def test_what_would_be_shown_by_mistake_is_pointed_out(line, advice, tmp_path):
    notes = load_book(story(tmp_path, f"@input hero Who?\n{line}")).notes
    assert [advice in each and "a.txt, line 2" in each for each in notes] == [True] * bool(advice)


def test_an_incomplete_check_names_the_flag_to_blame(tmp_path):
    scenario = "@label x\n@random d in 1-6\n@set sum += d\n* Again -> goto x\n* [if sum * 2 > 9] Go"
    result = saisei("story", "check", story(tmp_path, scenario), "--most-states", 2000)
    assert result.status == 1 and "took the most values: sum (" in result.out


def test_japanese_speech_in_an_original(tmp_path):
    scenario = "父「行くな」\nまこと「うん」\n彼は「はい」\n父「行くな」と言った。"
    (row,) = load_book(story(tmp_path, scenario, "characters,まこと")).rows
    assert [each.speaker for each in row.scenario.words] == ["父", "まこと", "", ""]


def test_pauses_hold_a_line_for_a_time_or_for_a_press(tmp_path):
    session = begin(story(tmp_path, "[b]One[pause=1] two[/b][pause] [[pause]\nNext."))
    message = telling_of(session).message
    assert (message.shown, line_of(session)) == (3, "One two [pause]")
    session.step(ticks=200)
    assert message.shown == 7
    tap(session)
    assert message.is_whole


def test_voices_by_name_by_id_and_by_language_and_auto_waits_for_them(tmp_path):
    folder = story(tmp_path, "Mio: A. [voice=first]\nMio: B.\nC.", 'languages,"en, ja"')
    (folder / "ja").mkdir()
    assert "Missing file: first" in saisei("story", "check", folder).out
    saisei("story", "voices", folder, "--out", tmp_path / "v.csv")
    script = list(csv.DictReader((tmp_path / "v.csv").open(encoding="utf-8-sig")))
    second = f"voice/{script[1]['voice']}.wav"
    for name in ("voice/first.wav", second, f"ja/{second}"):
        record(folder / name, 5)
    session = begin(folder, QUICK | {"story.language": "ja"})
    audio = session.world.audio
    assert audio.playing(VOICE) == "voice/first.wav"
    tap(session, "auto")
    session.step(ticks=290)
    assert line_of(session) == "A."
    session.step(ticks=40)
    assert audio.playing(VOICE) == f"ja/{second}"
    tap(session, "backlog")
    tap(session, "move.up")
    tap(session)
    assert audio.playing(VOICE) == "voice/first.wav"
    tap(session, "cancel")
    tap(session)
    assert (line_of(session), audio.playing(VOICE)) == ("C.", None)
    (folder / second).write_bytes(b"no sound")
    assert saisei("story", "check", folder).refused("a.txt, line 2", "damaged")


def test_ambience_loops_until_it_is_changed_and_rolls_back(tmp_path):
    session = begin(story(tmp_path, "@ambience chime, click\nA.\n@ambience click\nB."))
    playing = session.world.audio.playing
    tap(session)
    assert playing("story click") and not playing("story chime")
    tap(session, wheel=1)
    assert playing("story click") and playing("story chime")


def test_portraits_enter_move_have_layers_and_dim(tmp_path):
    scenario = """
        @show Mio smile at 20% from left over 1
        @show old man at 80% scale 0.5
        Mio: A.
        @move Mio to 50% over 0
        Old man: B.
    """
    folder = story(tmp_path, scenario, "dim,50%")
    paint(folder, "mio/body.png", RED)
    paint(folder, "mio/face.png", GREEN, (100, 720))
    paint(folder, "mio/face_smile.png", BLUE, (50, 720))
    paint(folder, "old_man.png", GREEN)
    session = begin(game := game_of_folder(folder))
    session.step(ticks=28)
    assert pixel(game, session, 256, 100) != BLUE
    session.step(ticks=40)
    assert [pixel(game, session, x, 100) for x in (256, 296)] == [BLUE, RED]
    assert pixel(game, session, 1024, 400) == (0, 128, 0) != pixel(game, session, 1024, 300)
    tap(session)
    assert [pixel(game, session, *at) for at in ((640, 100), (1024, 400))] == [(0, 0, 128), GREEN]


@pytest.mark.parametrize(
    ("second", "settings", "count"),
    [("", None, 1), (" as woman", None, 2), ("", 'characters,"old man, old woman"', 2)],
)
def test_whose_place_a_portrait_takes(second, settings, count, tmp_path):
    scenario = f"@show old man\n@show old woman sad{second}\nOld man: A.\nOld woman: B."
    folder = story(tmp_path, scenario, settings)
    assert len(telling_of(begin(folder)).stage.portraits) == count
    assert bool(load_book(folder).notes) == (count == 1)


def test_the_camera_a_flash_and_a_name_that_looks_like_a_clause(tmp_path):
    scenario = "@background pier at left\nA.\n@camera to right zoom 2\n@flash lime\nB."
    folder = story(tmp_path, scenario)
    picture = Image.new("RGB", (1280, 720), RED)
    picture.paste(BLUE, (600, 0, 1280, 720))
    picture.save(folder / "pier_at_left.png")
    session = begin(game := game_of_folder(folder))
    session.step(ticks=60)
    assert pixel(game, session, 10, 10) == RED
    session.step(press("confirm"))
    assert pixel(game, session, 10, 10) == GREEN
    session.step(ticks=60)
    assert pixel(game, session, 10, 10) == BLUE


def test_an_edit_above_the_line_changes_the_stage_and_the_language_follows(tmp_path):
    first = "@background red\nOne.\n* Left -> x = 1\n* Right\n@if x\n@show a\n@else\n@show b\n@end"
    events = "id,phase,kind\na,1,\nb,1,ending"
    folder = story(tmp_path, first, 'languages,"en, ja"', events=events, b="Two.\n* End")
    (folder / "ja").mkdir()
    (folder / "ja/a.txt").write_text("一。\n* 左\n* 右", "utf-8")
    (folder / "ja/b.txt").write_text("二。\n* 終", "utf-8")
    session = begin(folder)
    for _ in range(3):
        session.step(ticks=50)
        tap(session)
    session.save(tmp_path / "a.save")
    (folder / "a.txt").write_text(first.replace("red", "blue").replace("@show a", "@show c"))
    (folder / "b.txt").write_text("@music chime\nTwo.\n* End")
    session = game_of_folder(folder).start()
    session.load(tmp_path / "a.save")
    session.world.store["story.language"] = "ja"
    session.step()
    stage = telling_of(session).stage
    assert (stage.background, stage.portraits[0].picture, stage.music) == ("blue", "c", "chime")
    assert line_of(session) == "二。"
    tap(session, "backlog")
    assert [each.text for each in session.world.scene.entries] == ["一。", "左", "二。"]


def test_a_picture_that_no_line_names_any_more_is_still_found(tmp_path):
    folder = story(tmp_path, "Hi.")
    paint(folder, "old.png", RED)
    assert load_book(folder).media.picture("old")[0].file == "old.png"


def test_the_gallery_unlocks_what_is_met(tmp_path):
    scenario = "@background art/one\n@music chime\nA."
    folder = story(tmp_path, scenario, 'gallery,"one, two, chime"')
    for name in ("one", "two"):
        paint(folder, f"art/{name}.png", RED, (1280, 720))
    session = begin(game := game_of_folder(folder))
    follow(session, [])
    session = game.start(store={"story.met": session.world.store["story.met"]})
    for action in ("move.down", "move.down", "confirm", "confirm"):
        tap(session, action)
    session.step(ticks=12)
    assert isinstance(session.world.scene, Gallery)
    assert session.world.scene.met == [True, False, True] and pixel(game, session, 9, 9) == RED
    for action in ("cancel", "move.right", "confirm", "move.right", "confirm"):
        tap(session, action)
    assert session.world.audio.playing() and not session.world.scene.is_open


def test_settings_give_the_look_and_a_reader_can_fade_and_enlarge_the_box(tmp_path):
    settings = "size,640x360\nbox,20 200 600 100\nbox color,blue\nchoices,400 20 200 100"
    game = game_of_folder(story(tmp_path, "@background red\nHi.\n* Go", settings))
    seen = []
    for store in ({}, {"story.box opacity": 0}, {"story.text size": 150}):
        session = begin(game, QUICK | store)
        session.step(ticks=60)
        seen.append([pixel(game, session, 500, y) for y in (180, 250)])
    assert seen == [[RED, BLUE], [RED, RED], [BLUE, BLUE]]
    tap(session)
    assert game.screenshot(session).shape == (360, 640, 3)
    assert telling_of(session).message.menu.box.x == 400


def test_quit_asks_and_saves_and_tab_rewinds(tmp_path, hosted):
    game = game_of_folder(story(tmp_path, "One.\nTwo."))
    rig = hosted(game)
    rig.key("return")
    rig.turn(40)
    rig.key("return")
    rig.turn(40)
    tick = rig.world.tick
    rig.down("tab")
    rig.turn(5)
    rig.up("tab")
    rig.turn(2)
    assert rig.world.tick < tick
    rig.key("escape")
    rig.pick("Quit")
    assert "Your place will be saved." in rig.words()
    rig.playing.close()
    session = game.start()
    session.load(Profile(game.name).slot_path("auto"))
    assert line_of(session) == "Two."
