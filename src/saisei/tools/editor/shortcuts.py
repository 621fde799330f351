"""The editor's keys. Each key is an action of its own name, and a shortcut adds modifiers."""

from saisei import Direction, Repeat, World

# By command: what it does, and its shortcuts. The help page and the hints are made from this.
SHORTCUTS: dict[str, tuple[str, ...]] = {
    "brush": ("Brush", "b"),
    "eraser": ("Eraser", "e"),
    "rectangle": ("Rectangle", "r"),
    "fill": ("Fill", "f"),
    "terrain": ("Terrain, which Shift erases", "t"),
    "picker": ("Picker, also on the right button", "i"),
    "select": ("Select", "s", "m"),
    "objects": ("Objects", "o"),
    "flip_x": ("Flip the brush across", "x"),
    "flip_y": ("Flip the brush down", "y"),
    "turn": ("Turn the brush", "z"),
    "solid": ("Make the brush's tiles solid", "1"),
    "one_way": ("Make them one-way platforms", "2"),
    "open": ("Let things pass through them", "3"),
    "undo": ("Undo", "ctrl+z"),
    "redo": ("Redo", "ctrl+y", "ctrl+shift+z"),
    "cut": ("Cut", "ctrl+x"),
    "copy": ("Copy", "ctrl+c"),
    "paste": ("Paste", "ctrl+v"),
    "delete": ("Delete", "delete", "backspace"),
    "select_all": ("Select all", "ctrl+a"),
    "deselect": ("Select nothing", "escape", "ctrl+shift+a"),
    "layer_above": ("Choose the layer above", "page up"),
    "layer_below": ("Choose the layer below", "page down"),
    "rename": ("Rename", "f2"),
    "zoom_in": ("Zoom in", "=", "+", "shift+=", "[+]", "ctrl+="),
    "zoom_out": ("Zoom out", "-", "[-]", "ctrl+-"),
    "fit": ("Show the whole map", "0", "ctrl+0"),
    "grid": ("Grid and snapping", "g", "ctrl+g"),
    "play": ("Play from the pointer", "p", "f5"),
    "save": ("Save", "ctrl+s"),
    "quit": ("Quit", "ctrl+q", "ctrl+w"),
    "help": ("Help", "f1", "h"),
}
_REPEATING = ("undo", "redo", "zoom_in", "zoom_out")


def _key(shortcut: str) -> str:
    return shortcut.removeprefix("ctrl+").removeprefix("shift+")


ACTIONS: dict[str, list[str] | Direction] = {
    **{_key(each): [_key(each)] for _, *keys in SHORTCUTS.values() for each in keys},
    **{key: [key] for key in ("shift", "space", "return", "d", "k", "tab")},
    "ctrl": ["ctrl", "left meta", "right meta"],  # Command, on a Mac
    "pan": Direction(left="left", right="right", up="up", down="down"),
    "jump": ["space", "up", "w", "z", "pad:a"],
    "right click": ["mouse:right"],
    "middle click": ["mouse:middle"],
}


def pressed(world: World) -> str | None:
    """Return the command whose shortcut was just pressed, with exactly its modifiers."""
    held = "".join(f"{each}+" for each in ("ctrl", "shift") if world.input.held(each))
    for command, (_, *keys) in SHORTCUTS.items():
        repeat = Repeat.after(30, 5) if command in _REPEATING else Repeat.none()
        if any(held + _key(key) == key and world.input.repeated(_key(key), repeat) for key in keys):
            return command
    return None


def hint(command: str) -> str:
    """Return a command's description, with its first shortcut."""
    what, key, *_ = SHORTCUTS[command]
    return f"{what}  ({key.title()})"
