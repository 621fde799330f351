"""What each shortcut and button does."""

from saisei import Action, World
from saisei.kits.tilemap import FLIP_X, FLIP_Y
from saisei.tools.editor import changes, inspector, looks, marking, object_tool, regions, tile_tools
from saisei.tools.editor.dialogs import Help, Question
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.trial import Trial


def run(editing: EditingState, command: str, world: World) -> None:
    """Carry out a command by its name in `SHORTCUTS`."""
    holder = object_tool if editing.tool == "objects" else tile_tools
    editing.say("")
    match command:
        case "undo":
            editing.workspace.undo()
        case "redo":
            editing.workspace.redo()
        case "copy" | "cut" | "delete":
            if command != "delete":
                holder.copy(editing)
            if command != "copy":
                holder.delete(editing)
        case "paste":
            holder.paste(editing)
        case "select_all":
            tile_tools.select_all(editing)
        case "deselect":
            editing.selection = editing.chosen = None
        case "flip_x" | "flip_y":
            editing.stamp = regions.flipped(
                editing.stamp, FLIP_X if command == "flip_x" else FLIP_Y
            )
        case "turn":
            editing.stamp = regions.turned(editing.stamp)
        case "solid" | "one_way" | "open":
            marking.mark(editing, command)
        case "layer_above" | "layer_below" if editing.layer:
            place = editing.map.layers.index(editing.layer) + (
                1 if command == "layer_above" else -1
            )
            editing.choose_layer(editing.map.layers[place % len(editing.map.layers)])
        case "rename" if editing.layer:
            inspector.rename(editing, world)
        case "zoom_in" | "zoom_out":
            editing.zoom_by(1 if command == "zoom_in" else -1, editing.viewport.center)
        case "fit":
            editing.fit()
        case "grid":
            editing.grid = not editing.grid
        case "play":
            _play(editing, world)
        case "save":
            save(editing, world)
        case "quit":
            _quit(editing, world)
        case "help":
            world.push(Help())
        case tool if tool in (*tile_tools.TOOLS, "terrain", "objects"):
            editing.choose_tool(tool)


def _play(editing: EditingState, world: World) -> None:
    """A trial collides only as the map says, or a game's hero would fall where its own stood."""
    layer, trial = editing.layer, Trial.from_editing(editing)
    if trial.level.has_solids or not (trial.falling and layer and layer.kind == "tiles"):
        return world.push(trial)

    def make_solid(world: World) -> None:
        record = editing.document.record(layer.path)
        properties = changes.with_property(record, "solid", "true")
        editing.workspace.do(editing.document.assigning(layer.path, properties=properties))
        world.push(Trial.from_editing(editing))

    question = Question(
        title="Nothing in this map is solid",
        text=f"Make all of the layer {looks.shortened(layer.name, 200)!r} solid, here and in your "
        "game? Or choose tiles, and mark them with the buttons under the palette.",
        answers={
            "Solid layer": make_solid,
            "Play as it is": lambda world: world.push(trial),
            "Cancel": lambda _: None,
        },
        escape="Cancel",
    )
    world.push(question)


def save(editing: EditingState, world: World) -> bool:
    """Save, unless that would replace a change that the user has not been told of."""
    return not _asked_about_file(editing, world) and editing.workspace.save()


def watch_file(editing: EditingState, world: World) -> None:
    """Follow another program's change to the file. With unsaved work, ask first."""
    if editing.workspace.modified:
        _asked_about_file(editing, world)
    elif editing.workspace.changed_elsewhere():
        editing.workspace.reload()


def _asked_about_file(editing: EditingState, world: World) -> bool:
    workspace = editing.workspace
    if not workspace.changed_elsewhere():
        return False
    question = Question(
        title=f"Another program changed {workspace.path.name}",
        text="Keep your version, which replaces the file at the next save, or reload the file and "
        "lose your unsaved work?",
        answers={
            "Keep mine": lambda _: workspace.keep_mine(),
            "Reload": lambda _: workspace.reload(),
        },
        escape="Keep mine",
    )
    world.push(question)
    return True


def offer_recovery(editing: EditingState, world: World) -> None:
    """Ask what to do with a journal that an earlier editor left. Esc quits, and leaves it."""
    workspace = editing.workspace
    assert workspace.recovery
    steps = sum(not step.joined for step in workspace.recovery.steps)
    question = Question(
        title="Recover unsaved work?",
        text=f"The editor was stopped with {steps} unsaved change{'s' * (steps != 1)} to "
        f"{looks.shortened(workspace.path.name, 300)}.",
        answers={
            "Recover": lambda _: workspace.recover(),
            "Discard": lambda _: workspace.refuse_recovery(),
            "Quit": World.quit,
        },
        escape="Quit",
    )
    world.push(question)


def _quit(editing: EditingState, world: World) -> None:
    def leave(world: World) -> None:
        editing.workspace.discard_journal()
        world.quit()

    if not editing.workspace.modified:
        return leave(world)
    question = Question(
        title=f"Save {editing.workspace.path.name} before closing?",
        text="It has changes that are not saved.",
        answers={
            "Save": lambda world: leave(world) if save(editing, world) else None,
            "Discard": leave,
            "Cancel": lambda _: None,
        },
        escape="Cancel",
    )
    world.push(question)


def add_layer(editing: EditingState, kind: str) -> None:
    """Add a layer in front of the chosen one."""
    place = (*editing.path[:-1], editing.path[-1] + 1) if editing.layer else (0,)
    if editing.workspace.do(*changes.adding_layer(editing.document, kind, kind.title(), place)):
        editing.choose_layer(next(each for each in editing.map.layers if each.path == place))


def move_layer(editing: EditingState, step: int) -> None:
    """Move the chosen layer forwards or backwards within its group."""
    group, index = editing.path[:-1], editing.path[-1] if editing.layer else -2
    if 0 <= index + step < changes.siblings(editing.document, group):
        editing.workspace.do(Action("swap", layer=group, first=index, second=index + step))
        editing.path = (*group, index + step)


def remove_layer(editing: EditingState) -> None:
    if editing.layer:
        editing.workspace.do(
            editing.document.splicing(editing.path[:-1], "layers", editing.path[-1], 1)
        )
        editing.path = (*editing.path[:-1], max(0, editing.path[-1] - 1))
        if editing.layer:
            editing.choose_layer(editing.layer)
