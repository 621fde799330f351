"""The map editor. Its scenes use the public API alone, as a user's tool would."""

from pathlib import Path

from saisei import BadInputError, Game
from saisei.tools.editor import starter
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.editor import Editor
from saisei.tools.editor.shortcuts import ACTIONS
from saisei.tools.editor.workspace import Workspace


def editor_game(workspace: Workspace) -> Game:
    """Return the editor as a `Game`."""
    return Game(
        lambda: Editor(editing=EditingState(workspace=workspace)),
        name="map-editor",
        title=f"{workspace.path.name} - Saisei map editor",
        size=(1140, 720),
        actions=ACTIONS,
        pixel_art=True,
        font="smooth",
        host_keys=dict.fromkeys(("rewind", "restart", "save", "load", "replay", "freeze", "step")),
        tool=True,
        folder=workspace.path.parent,
    )


def edit_map(
    path: Path,
    size: tuple[int, int],
    cell_size: tuple[int, int],
    tileset: Path | None,
    renderer: str = "auto",
) -> None:
    """Edit a map until the window is closed. The sizes and the tileset are for a new map."""
    if path.exists():
        if tileset:
            raise BadInputError(f"{path} exists, so add the tileset in the editor's properties.")
        return editor_game(Workspace(path)).play(renderer=renderer)
    with starter.new_map(path, size, cell_size, tileset) as data:
        editor_game(Workspace(path, data)).play(renderer=renderer)
