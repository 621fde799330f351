"""What each shortcut and button does."""

from saisei import Action, World
from saisei.kits.tilemap import FLIP_X, FLIP_Y
from saisei.tools.editor import changes, inspector, looks, object_tool, regions, tile_tools
from saisei.tools.editor.desk import Desk
from saisei.tools.editor.dialogs import Help, Question
from saisei.tools.editor.trial import Trial


def run(desk: Desk, command: str, world: World) -> None:
    """Carry out a command by its name in `SHORTCUTS`."""
    holder = object_tool if desk.tool == "objects" else tile_tools
    desk.say("")
    match command:
        case "undo":
            desk.workspace.undo()
        case "redo":
            desk.workspace.redo()
        case "copy" | "cut" | "delete":
            if command != "delete":
                holder.copy(desk)
            if command != "copy":
                holder.delete(desk)
        case "paste":
            holder.paste(desk)
        case "select_all":
            tile_tools.select_all(desk)
        case "deselect":
            desk.selection = desk.chosen = None
        case "flip_x" | "flip_y":
            desk.stamp = regions.flipped(desk.stamp, FLIP_X if command == "flip_x" else FLIP_Y)
        case "turn":
            desk.stamp = regions.turned(desk.stamp)
        case "layer_above" | "layer_below" if desk.layer:
            place = desk.map.layers.index(desk.layer) + (1 if command == "layer_above" else -1)
            desk.choose_layer(desk.map.layers[place % len(desk.map.layers)])
        case "rename" if desk.layer:
            inspector.rename(desk, world)
        case "zoom_in" | "zoom_out":
            desk.zoom_by(1 if command == "zoom_in" else -1, desk.viewport.center)
        case "fit":
            desk.fit()
        case "grid":
            desk.grid = not desk.grid
        case "play":
            world.push(Trial.from_desk(desk))
        case "save":
            save(desk, world)
        case "quit":
            _quit(desk, world)
        case "help":
            world.push(Help())
        case tool if tool in (*tile_tools.TOOLS, "objects"):
            desk.choose_tool(tool)


def save(desk: Desk, world: World) -> bool:
    """Save, unless that would replace a change that the user has not been told of."""
    return not _asked_about_file(desk, world) and desk.workspace.save()


def watch_file(desk: Desk, world: World) -> None:
    """Follow another program's change to the file. With unsaved work, ask first."""
    if desk.workspace.modified:
        _asked_about_file(desk, world)
    elif desk.workspace.changed_elsewhere():
        desk.workspace.reload()


def _asked_about_file(desk: Desk, world: World) -> bool:
    workspace = desk.workspace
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


def offer_recovery(desk: Desk, world: World) -> None:
    """Ask what to do with a journal that an earlier editor left. Esc quits, and leaves it."""
    workspace = desk.workspace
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


def _quit(desk: Desk, world: World) -> None:
    def leave(world: World) -> None:
        desk.workspace.discard_journal()
        world.quit()

    if not desk.workspace.modified:
        return leave(world)
    question = Question(
        title=f"Save {desk.workspace.path.name} before closing?",
        text="It has changes that are not saved.",
        answers={
            "Save": lambda world: leave(world) if save(desk, world) else None,
            "Discard": leave,
            "Cancel": lambda _: None,
        },
        escape="Cancel",
    )
    world.push(question)


def add_layer(desk: Desk, kind: str) -> None:
    """Add a layer in front of the chosen one."""
    place = (*desk.path[:-1], desk.path[-1] + 1) if desk.layer else (0,)
    if desk.workspace.do(*changes.adding_layer(desk.document, kind, kind.title(), place)):
        desk.choose_layer(next(each for each in desk.map.layers if each.path == place))


def move_layer(desk: Desk, step: int) -> None:
    """Move the chosen layer forwards or backwards within its group."""
    group, index = desk.path[:-1], desk.path[-1] if desk.layer else -2
    if 0 <= index + step < changes.siblings(desk.document, group):
        desk.workspace.do(Action("swap", layer=group, first=index, second=index + step))
        desk.path = (*group, index + step)


def remove_layer(desk: Desk) -> None:
    if desk.layer:
        desk.workspace.do(desk.document.splicing(desk.path[:-1], "layers", desk.path[-1], 1))
        desk.path = (*desk.path[:-1], max(0, desk.path[-1] - 1))
        if desk.layer:
            desk.choose_layer(desk.layer)
