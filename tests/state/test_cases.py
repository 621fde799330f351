"""The shared samples of patches and loads that once went wrong."""

from pathlib import Path

import pytest
from support import ROOT, require

from saisei import LoadError, SaveError
from saisei.finding import find_game

CASES = ROOT.parent / "shared" / "cases"
# Each was made by the first release, at tick 2 of the sample's old half.
FIRST_VERSION = sorted((Path(__file__).parents[1] / "fixtures" / "patches").glob("*.save"))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("save", FIRST_VERSION, ids=lambda path: path.stem)
def test_a_patched_script_logs_the_same_or_is_refused(save, version, tmp_path):
    require(CASES.is_dir(), "../shared")
    name = save.stem
    old, new = (find_game(str(CASES / f"patches/{name}_{age}.py")) for age in ("old", "new"))
    if version == 2:
        before = old.start()
        before.step(ticks=2)
        before.save(save := tmp_path / "old.save")
    after = new.start()
    after.step(ticks=52)
    unbroken = after.world.scene.log
    try:
        after.load(save)
    except LoadError as error:
        assert "has changed" in str(error) and not name.startswith("rename")
    else:
        after.step(ticks=50)
        assert after.world.scene.log == unbroken


def test_a_load_changes_nothing_or_the_save_names_the_path(tmp_path):
    require(CASES.is_dir(), "../shared")
    same = 0
    for path in sorted({*CASES.glob("loads/*.py")} - {CASES / "loads/run.py"}):
        game = find_game(str(path))
        whole, loaded, rewound = (game.start(1) for _ in range(3))
        whole.step(ticks=24)
        try:
            for _ in range(24):
                loaded.save(tmp_path / "a.save")
                loaded.load(tmp_path / "a.save")
                loaded.step()
                checkpoint = rewound.checkpoint()
                rewound.step(ticks=2)
                rewound.restore(checkpoint)
                rewound.step()
        except SaveError as error:
            assert str(error).startswith("Main"), path.name
            continue
        assert loaded.world.scene.log == rewound.world.scene.log == whole.world.scene.log, path.name
        same += 1
    assert same >= 9
