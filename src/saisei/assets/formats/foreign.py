"""Names the formats that are not read, so that a refusal can say what to export instead."""

import posixpath
import re

_AS_PNG = "Export it as PNG"
_AS_SHEET = "Export it as a sheet in TexturePacker's JSON"
_AS_MAP = "Export it as Tiled's TMX or JSON"
_AS_OGG = "Convert it to OGG or WAV"
# What it is, the fix, a pattern of its first bytes, and the suffixes that say as much.
_FORMATS = [
    ("a Photoshop document", _AS_PNG, rb"8BPS", ".psd .psb"),
    ("a GIMP document", _AS_PNG, rb"gimp xcf", ".xcf"),
    ("a Krita document", _AS_PNG, rb"PK.{28,80}application/x-krita", ".kra"),
    ("an OpenRaster document", _AS_PNG, rb"PK.{28,80}image/openraster", ".ora"),
    ("a Clip Studio document", _AS_PNG, rb"CSFCHUNK", ".clip"),
    ("a Pyxel Edit document", _AS_PNG, None, ".pyxel"),
    ("a Pixelorama document", _AS_PNG, None, ".pxo"),
    ("a Piskel document", _AS_PNG, None, ".piskel"),
    ("an SVG drawing", _AS_PNG, rb".{0,400}<svg\b", ".svg"),
    ("a TIFF image", _AS_PNG, rb"II\*\x00|MM\x00\*", ".tif .tiff"),
    ("an AVIF image", _AS_PNG, rb"....ftypavi[fs]", ".avif"),
    ("a HEIF image", _AS_PNG, rb"....ftyp(hei[cx]|mif1)", ".heic .heif"),
    ("a JPEG XL image", _AS_PNG, rb"\xff\x0a|....JXL ", ".jxl"),
    ("a TGA image", _AS_PNG, None, ".tga"),
    ("a QOI image", _AS_PNG, rb"qoif", ".qoi"),
    ("an icon", _AS_PNG, rb"icns", ".ico .icns"),
    ("a DDS texture", _AS_PNG, rb"DDS ", ".dds"),
    ("a KTX texture", _AS_PNG, rb"\xabKTX", ".ktx .ktx2"),
    ("a PVR texture", _AS_PNG, rb"PVR\x03|CCZ[!p]", ".pvr .ccz"),
    ("a Cocos2d property list", _AS_SHEET, rb".{0,400}<plist\b|bplist", ".plist"),
    ("a Sparrow or Starling atlas", _AS_SHEET, rb".{0,900}<TextureAtlas\b", ""),
    ("a libGDX or Spine atlas", _AS_SHEET, None, ".atlas .skel"),
    ("a TexturePacker project", _AS_SHEET, None, ".tps .tpsheet"),
    ("a Tiled world", "Open the maps that it lists", None, ".world"),
    ("a Tiled project", "Open one of its maps", None, ".tiled-project .tiled-session"),
    ("an Ogmo level or project", _AS_MAP, rb'.{0,200}"ogmoVersion"', ".ogmo .oel .oep"),
    ("a Godot scene", _AS_MAP, rb"\[gd_(scene|resource)", ".tscn .tres"),
    ("an AAC or MP4 file", _AS_OGG, rb"....ftyp(M4A|mp4|iso)", ".m4a .aac .mp4"),
    ("a MIDI score", _AS_OGG, rb"MThd", ".mid .midi"),
    ("a Windows Media file", _AS_OGG, rb"\x30\x26\xb2\x75", ".wma"),
]


def foreign_format(data: bytes, name: str) -> str:
    """For a file that could not be read, say what it is and what to do, or return ""."""
    suffix = posixpath.splitext(name)[1].lower()
    by_content = [each for each in _FORMATS if each[2] and re.match(each[2], data[:1024], re.S)]
    by_name = [each for each in _FORMATS if suffix in each[3].split()]
    for kind, fix, _, _ in by_content + by_name:
        return f"{kind}, which Saisei does not read. {fix}"
    return ""
