"""Writes a game's page, and the downloads that it names."""

import html
import shutil
from collections.abc import Mapping
from pathlib import Path
from string import Template

import msgspec
import xxhash

from saisei.render import export
from saisei.render.icon import icon_of
from saisei.tools.web import libraries, runtime
from saisei.tools.web.packs import Download, compressed, packed, publish
from saisei.tools.web.parts import Parts, game_files, own_kernels

PAGE = libraries.ENGINE / "host" / "web" / "page"
_LOADERS = ("pyodide.mjs", "pyodide.asm.mjs")
_ICON_SIDE = 64


class Manifest(msgspec.Struct, rename="camel"):
    """What page/loading.js reads."""

    name: str
    game: str
    size: tuple[int, int]
    pixel_art: bool
    home: str | None
    lock: str
    scripts: list[Download]
    interpreter: Download
    standard_library: Download
    packs: list[Download]


def write_page(parts: Parts, folder: Path, *, in_site: bool = False) -> int:
    """Return how many bytes a player downloads before the first frame.

    The games of a site share what they can, in the folder above theirs.
    """
    root, up = (folder.parent, "../") if in_site else (folder, "")
    pyodide, game = runtime.pyodide_folder(), parts.definition
    standard, wheels = libraries.python_parts(parts.needs.whole_python)

    def shared(stem: str, data: bytes) -> Download:
        made = publish(root, f"runtime/{stem}", data)
        return Download(up + made.url, made.size)

    packs = [shared(each.name, each.read_bytes()) for each in wheels]
    packs.append(shared("saisei", packed(libraries.engine_files(parts.needs.kits))))
    if others := libraries.other_libraries(parts.needs.requirements):
        packs.append(shared("libraries", packed(others)))
    packs.append(
        publish(folder, "game", packed(game_files(parts.files, folder) | own_kernels(parts)))
    )
    scripts = {each.name: each for each in (*sorted(PAGE.glob("*.js")), PAGE / "page.css")}
    code = up + _copy_scripts(scripts, root)
    lock = msgspec.json.decode((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    manifest = Manifest(
        name=game.name,
        game=parts.locator,
        size=game.size,
        pixel_art=game.pixel_art,
        home="../index.html" if in_site else None,
        scripts=[shared("pyodide", compressed((pyodide / name).read_bytes())) for name in _LOADERS],
        lock=msgspec.json.encode(lock).decode(),
        interpreter=shared("python", libraries.interpreter().read_bytes()),
        standard_library=shared("standard", standard.read_bytes()),
        packs=packs,
    )
    modules = (name for name in scripts if name.endswith(".js"))
    text = Template((PAGE / "index.html").read_text("utf-8")).substitute(
        title=html.escape(game.title),
        code=code,
        preloads="\n".join(f'<link rel="modulepreload" href="{code}/{each}">' for each in modules),
        manifest=msgspec.json.encode(manifest).decode().replace("<", "\\u003c"),
    )
    (folder / "index.html").write_text(text, "utf-8", "replace", "\n")
    (folder / "icon.png").write_bytes(export.png(icon_of(game, _ICON_SIDE)))
    _write_licences(parts, root / "licences")
    downloads = manifest.interpreter, manifest.standard_library, *manifest.scripts, *packs
    return sum(each.size for each in downloads) + sum(n.stat().st_size for n in scripts.values())


def _copy_scripts(scripts: Mapping[str, Path], root: Path) -> str:
    stamp = xxhash.xxh32_hexdigest(b"".join(each.read_bytes() for each in scripts.values()))
    folder = root / "runtime" / f"page-{stamp}"
    folder.mkdir(exist_ok=True)
    for name, source in scripts.items():
        shutil.copyfile(source, folder / name)
    return folder.relative_to(root).as_posix()


def _write_licences(parts: Parts, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    notice = Template(Path(__file__).with_name("licences.txt").read_text("utf-8"))
    (folder / "README.txt").write_text(notice.substitute(pyodide=runtime.PYODIDE), "utf-8")
    for each in runtime.wheels_folder([*runtime.CORE, *parts.needs.requirements]).glob(
        "*.dist-info"
    ):
        texts = sorted(
            n for n in (*each.glob("LICEN*"), *each.glob("licenses/**/*")) if n.is_file()
        )
        (folder / f"{each.stem}.txt").write_bytes(b"\n\n".join(map(Path.read_bytes, texts)))
