"""A save made by one version of a game is opened by the next."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import make_game

from saisei import LoadError


def patched(folder, old, new, ticks=0):
    before = make_game(folder, old).start()
    before.step(ticks=ticks)
    before.save(folder / "old.save")
    after = make_game(folder, new).start()
    after.load(folder / "old.save")
    return after


OLD = """
class Hero(State):
    hp: int = 7
    mana: int = 3
    gone: str = "x"

class Main(Scene):
    hero: Hero = Hero(hp=5)
"""


def test_fields_are_added_removed_and_reordered(tmp_path):
    new = OLD.replace('gone: str = "x"', "bag: list = [1]").replace("hp: int = 7", "")
    hero = patched(tmp_path, OLD, new.replace("bag:", "hp: int = 0\n    bag:")).world.scene.hero
    assert (hero.hp, hero.mana, hero.bag) == (5, 3, [1])


def test_a_rename_is_one_declaration(tmp_path):
    new = OLD.replace("hp", "health").replace("Hero", "Knight").replace("=5", "=0")
    new = new.replace("Knight(State", 'Knight(State, formerly="Hero", renamed={"hp": "health"}')
    hero = patched(tmp_path, OLD, new).world.scene.hero
    assert (type(hero).__name__, hero.health) == ("Knight", 5)


def test_a_migration_runs_once_and_a_newer_save_is_refused(tmp_path):
    migration = """Hero(State, version=2):
    @staticmethod
    def __migrate__(fields, version):
        fields["hp"] *= 10 * version
"""
    new = OLD.replace("Hero(State):", migration)
    session = patched(tmp_path, OLD, new)
    session.save(tmp_path / "new.save")
    session.load(tmp_path / "new.save")
    assert session.world.scene.hero.hp == 50
    with pytest.raises(LoadError, match="newer Hero"):
        patched(tmp_path, new, OLD)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (OLD.replace("Hero", "Knight"), r"Main\.hero.*formerly='Hero'"),
        (
            OLD.replace('gone: str = "x"', "name: str").replace("hp=5", "name=''"),
            "Hero.name.*default",
        ),
    ],
)
def test_what_cannot_load_gives_the_remedy(tmp_path, new, message):
    with pytest.raises(LoadError, match=message):
        patched(tmp_path, OLD, new)


def scripted(lines, decorator="@script"):
    body = textwrap.indent("\n".join(lines), " " * 8)
    return f"""
class Main(Scene):
    log: list = []

    def enter(self, world):
        world.start(self.story())

    {decorator}
    def story(self):
{body}
"""


def continued(folder, old, new, ticks, decorator="@script"):
    session = patched(folder, scripted(old), scripted(new, decorator), ticks)
    session.world.scene.log.clear()
    session.step(ticks=40)
    return session.world.scene.log


def say(text):
    return f"self.log.append({text!r})"


STORY = [say("a"), "yield", say("b"), "yield", say("c"), "yield", say("d")]


@pytest.mark.parametrize(
    ("new", "rest"),
    [
        ([say("new"), "yield", "# a comment", *STORY], "cd"),
        ([*STORY[:5], "if self.log:", "    yield wait(2)", "    " + say("!"), *STORY[5:]], "c!d"),
        ([*STORY[:3], "yield wait(3)", *STORY[4:]], "cd"),
        (["greeting = 'e'", *STORY, "self.log.append(greeting)"], "cde"),
    ],
)
def test_a_script_resumes_at_the_right_yield(tmp_path, new, rest):
    assert "".join(continued(tmp_path, STORY, new, 1)) == rest


def test_a_yield_that_the_new_code_cannot_reach_is_refused(tmp_path):
    new = ["if False:", *("    " + line for line in STORY[:4]), *STORY[4:]]
    with pytest.raises(LoadError, match="statements around its yield have changed"):
        continued(tmp_path, STORY, new, 1)


def test_an_uncertain_place_is_refused_with_the_remedy_and_the_remedies_work(tmp_path):
    doubled = [*STORY[:3], "yield", *STORY[3:]]
    with pytest.raises(LoadError, match=r"Main\.story has changed.*restart=True.*landmark"):
        continued(tmp_path, STORY, doubled, 1)
    assert continued(tmp_path, STORY, doubled, 1, "@script(restart=True)") == [*"abcd"]
    named = ["landmark('here')", "yield", say("old")]
    assert continued(tmp_path, named, ["yield", *named[:2], "yield", say("new")], 0) == ["new"]


LINES = st.sampled_from(["yield", "yield", "yield wait(1)", say("x"), say("y"), say("z")])


@settings(max_examples=80)
@given(st.lists(st.tuples(LINES, st.booleans()), min_size=3, max_size=9), st.data())
def test_after_insertions_it_resumes_at_the_same_yield_or_not_at_all(tmp_path, marked, data):
    marked = [("yield wait(0 + 1)", True), *marked]
    old, new = [line for line, kept in marked if kept], [line for line, _ in marked]
    rests = [index for index, line in enumerate(old) if line.startswith("yield")]
    tick = data.draw(st.integers(0, len(rests) - 1))
    try:
        found = continued(tmp_path, old, new, tick)
    except LoadError:
        assert old != new
        return
    place = [index for index, (_, kept) in enumerate(marked) if kept][rests[tick]]
    assert found == [line[-3] for line in new[place:] if line.startswith("self")]


def test_a_lambda_is_found_by_what_it_says(tmp_path):
    old = """
    class Main(Scene):
        rule: typing.Any = None

        def enter(self, world):
            self.rule = lambda n: n + 1
    """
    new = old.replace("self.rule =", "other = lambda n: n - 1\n            self.rule =")
    assert patched(tmp_path, old, new).world.scene.rule(1) == 2


def test_a_module_constant_is_still_itself_after_a_load(tmp_path):
    game = """
    WAVES = [[1, 2], [3]]

    class Main(Scene):
        wave: typing.Any = None

        def enter(self, world):
            self.wave = WAVES[1]

        def number(self):
            return [wave is self.wave for wave in WAVES]
    """
    assert patched(tmp_path, game, game).world.scene.number() == [False, True]
