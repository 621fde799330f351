"""The engine's inner interface: all that a kit may use beyond the public names.

Unlike those, it may change between releases, along with the kits. A kit's subclass of `Swarm` may
also use and override the methods of `Swarm` and `Table` that begin with one underscore.
"""

from saisei.assets.formats.foreign import foreign_format
from saisei.assets.images import measure_image, not_an_image, read_image
from saisei.assets.library import beside, cached, file_and_part
from saisei.assets.sound_lengths import sound_seconds
from saisei.assets.text import decode_text
from saisei.errors import suggestion
from saisei.game import LONGEST_NAME
from saisei.kernels.bounds import checks_indices, require, require_span
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import (
    Bools,
    Float32s,
    Float64s,
    Float64Table,
    Float64Tables,
    Int32s,
    Int32Table,
    Int64s,
    Int64Table,
    Int64Tables,
    Uint8s,
    Uint16s,
    Uint32s,
)
from saisei.portability import link_to
from saisei.screens.page import Page
from saisei.screens.services import services_of
from saisei.screens.settings import SettingsScreen
from saisei.sim.bulk.swarm import velocities
from saisei.sim.bulk.table import MOST_ROWS, ColumnField, require_rows
from saisei.sim.definition import TICKS_A_SECOND, Definition, definition_of, redefine
from saisei.sim.numbers.geometry import Point
from saisei.sim.numbers.maths import atan2, clamp, cos_sin
from saisei.sim.picture.anchors import ANCHORS, Anchor, Flip, flip_of
from saisei.sim.picture.colors import WHITE, Rgba, packed, rgba
from saisei.sim.picture.draw_list import Bullets
from saisei.sim.picture.effects import draw_change
from saisei.sim.picture.game_canvas import GameCanvas, theme_of
from saisei.sim.picture.markup import Span
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.recorder import end_layer, zoom_of
from saisei.sim.picture.stock_effects import EFFECTS
from saisei.sim.scripting.pool import POOLED_KINDS
from saisei.sim.scripting.tasks import cancel_owned
from saisei.sim.sound.sounds import Sound
from saisei.sim.spatial.places import Place
from saisei.state.added import added_fields
from saisei.state.base import UNSAVED
from saisei.state.files import zstd
from saisei.state.files.container import write_atomically
from saisei.state.snapshots.catalog import Catalog

__all__ = [
    "ANCHORS",
    "EFFECTS",
    "LONGEST_NAME",
    "MOST_ROWS",
    "POOLED_KINDS",
    "TICKS_A_SECOND",
    "UNSAVED",
    "WHITE",
    "Anchor",
    "Bools",
    "Bullets",
    "Catalog",
    "ColumnField",
    "Definition",
    "Flip",
    "Float32s",
    "Float64Table",
    "Float64Tables",
    "Float64s",
    "GameCanvas",
    "ImageSource",
    "Int32Table",
    "Int32s",
    "Int64Table",
    "Int64Tables",
    "Int64s",
    "Page",
    "Place",
    "Point",
    "Rgba",
    "SettingsScreen",
    "Sound",
    "Span",
    "Uint8s",
    "Uint16s",
    "Uint32s",
    "added_fields",
    "atan2",
    "beside",
    "cached",
    "cancel_owned",
    "checks_indices",
    "clamp",
    "cos_sin",
    "decode_text",
    "definition_of",
    "draw_change",
    "end_layer",
    "file_and_part",
    "flip_of",
    "foreign_format",
    "kernel",
    "link_to",
    "measure_image",
    "not_an_image",
    "packed",
    "read_image",
    "redefine",
    "require",
    "require_rows",
    "require_span",
    "rgba",
    "services_of",
    "sound_seconds",
    "suggestion",
    "theme_of",
    "velocities",
    "write_atomically",
    "zoom_of",
    "zstd",
]
