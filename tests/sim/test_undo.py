import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saisei import Action, BadInputError, Game, Scene, State, UndoHistory, Vec, undoable


class Grid(State):
    cells: dict = {}

    @undoable
    def paint(self, cell, tile):
        before = self.cells.pop(cell, 0)
        if tile:
            self.cells[cell] = tile
        return None if before == tile else Action("paint", cell=cell, tile=before)

    @undoable
    def shift(self, by):
        self.cells = {(x + by, y): tile for (x, y), tile in self.cells.items()}
        return Action("shift", by=-by)

    @undoable
    def wipe(self):
        return self.put(cells={})

    @undoable
    def put(self, cells):
        before, self.cells = self.cells, cells
        return Action("put", cells=before)

    @undoable
    def careless(self):
        return True

    def secret(self):
        raise AssertionError("an action reached a method that is no command")


class Editor(Scene):
    history: UndoHistory = UndoHistory(target=Grid())


game = Game(Editor, name="undo-test")
cells = st.tuples(st.integers(0, 2), st.integers(0, 1))
actions = st.one_of(
    st.builds(lambda cell, tile: Action("paint", cell=cell, tile=tile), cells, st.integers(0, 2)),
    st.builds(lambda by: Action("shift", by=by), st.integers(-1, 1)),
    st.just(Action("wipe")),
)
gestures = st.sampled_from(["undo", "undo", "redo", "begin_group", "end_group", "mark_saved"])


def paint(x, tile=1):
    return Action("paint", cell=(x, 0), tile=tile)


@given(st.lists(st.lists(actions, max_size=4), max_size=12))
def test_any_actions_undone_give_the_first_state_and_redone_the_last(steps):
    grid = Grid(cells={(0, 0): 9})
    history = UndoHistory(target=grid)
    for step in steps:
        history.do(*step)
    last = dict(grid.cells)
    for _ in range(2):
        while history.undo():
            pass
        assert grid.cells == {(0, 0): 9}
        while history.redo():
            pass
        assert grid.cells == last


@given(st.lists(actions | gestures, min_size=15, max_size=60), st.integers(1, 5))
def test_it_agrees_with_a_list_of_whole_copies_and_its_journal_rebuilds_it(events, limit):
    history, recovered = UndoHistory(target=Grid(), limit=limit), UndoHistory(target=Grid())
    copies, place, depth, joining = [{}], 0, 0, False
    mark = copies[0]
    for event in events:
        if isinstance(event, Action):
            ran = (event,)
            if history.do(event):
                copies = [*copies[: place + (not joining)], dict(history.target.cells)]
                copies = copies[-limit - 1 :]
                place, joining = len(copies) - 1, depth > 0
        else:
            ran = getattr(history, event)() or ()
            moved = place + {"undo": -1, "redo": 1}.get(event, 0)
            if moved != place and 0 <= moved < len(copies):
                place, joining = moved, False
            depth = max(0, depth + {"begin_group": 1, "end_group": -1}.get(event, 0))
            joining = joining and depth > 0
            mark = copies[place] if event == "mark_saved" else mark
        recovered.do(*(Action.from_bytes(each.to_bytes()) for each in ran))
        assert history.target.cells == copies[place] == recovered.target.cells
        assert (history.can_undo, history.can_redo) == (place > 0, place < len(copies) - 1)
        assert history.modified == (copies[place] is not mark)


def test_a_history_is_saved_in_the_middle_of_a_group(tmp_path):
    session = game.start()
    history = session.world.scene.history
    history.do(paint(0))
    history.mark_saved()
    history.begin_group()
    history.do(paint(1))
    session.save(tmp_path / "editor.save")
    session = game.start()
    session.load(tmp_path / "editor.save")
    history = session.world.scene.history
    history.do(paint(2))
    history.end_group()
    assert history.undo() == (paint(2, 0), paint(1, 0))
    assert history.target.cells == {(0, 0): 1} and not history.modified


def test_the_journal_format_is_stable():
    record = b"\x92\xa5paint\x82\xa4cell\x92\x03\x00\xa4tile\x07"
    assert Action.from_bytes(record) == paint(3, 7)
    assert paint(3, 7).to_bytes() == record


def test_parameters_are_copied_into_plain_data():
    points = [Vec(1, 2)]
    action = Action("line", points=points, command=b"\0")
    points.clear()
    assert action.parameters == {"points": ((1, 2),), "command": b"\0"}
    with pytest.raises(TypeError, match="not a ndarray"):
        Action("fill", tiles=np.zeros(3))


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (Action("pain"), BadInputError, "Did you mean 'paint'"),
        (Action("secret"), BadInputError, "no command 'secret'"),
        (Action("__init__"), BadInputError, "no command"),
        (Action("shift", far=1), BadInputError, "does not fit Grid.shift"),
        (Action("careless"), TypeError, "must return the Action"),
    ],
)
def test_a_failing_step_loses_nothing(action, error, words):
    history = UndoHistory(target=Grid())
    history.do(paint(0))
    history.undo()
    with pytest.raises(error, match=words):
        history.do(paint(1), action)
    assert history.target.cells == {} and history.can_redo and not history.can_undo


@pytest.mark.parametrize(
    "data", [b"", paint(1).to_bytes()[:-1], b"\x01", b"\x92\xa1a\x81\xa1b" + b"\x91" * 9999 + b"\0"]
)
def test_a_damaged_record_is_bad_input(data):
    with pytest.raises(BadInputError, match="not an action"):
        Action.from_bytes(data)
