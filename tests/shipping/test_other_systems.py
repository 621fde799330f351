"""Builds for each system, looked at from outside. tests/systems runs one of them under Wine."""

import io
import plistlib
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, saisei, saisei_process

pytestmark = [
    pytest.mark.builds,
    pytest.mark.xdist_group("other systems"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs systems that are not this one"),
]


@pytest.fixture(scope="module")
def shooter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shooter") / "comet"
    assert saisei("new", folder, "--template", "shooter").status == 0
    Image.new("RGB", (300, 300), "teal").save(folder / "icon.png")
    return folder


def built(game, system, folder):
    report = saisei_process("build", game, "--for", system, "--json", cwd=folder).json
    assert report["megabytes"] < 110 and (folder / report["archive"]).stat().st_size < 45e6
    assert not report["unlicensed"] and report["tried"] == (system == "linux")
    return folder / report["program"], zipfile.ZipFile(folder / report["archive"])


def test_linux_is_small_and_its_zip_keeps_the_program_runnable(shooter, tmp_path):
    _, archive = built(shooter, "linux", tmp_path)
    assert archive.getinfo("comet/comet").external_attr >> 16 == 0o100755
    assert not any("soundfile" in name for name in archive.namelist())  # it has no sound files


def test_windows_has_no_console_and_the_games_icon(shooter, tmp_path):
    import pefile

    program, _ = built(shooter, "windows", tmp_path)
    parsed = pefile.PE(str(program))
    assert program.name == "comet.exe"
    assert parsed.OPTIONAL_HEADER.Subsystem == pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
    icons = next(each for each in parsed.DIRECTORY_ENTRY_RESOURCE.entries if each.id == 3)
    place = icons.directory.entries[3].directory.entries[0].data.struct
    icon = Image.open(io.BytesIO(parsed.get_data(place.OffsetToData, place.Size)))
    assert icon.size == (256, 256)
    assert icon.getpixel((99, 99)) == pytest.approx((0, 128, 128, 255), abs=3)


def test_macos_is_an_app_with_every_library_that_it_loads(shooter, tmp_path):
    program, archive = built(shooter, "macos", tmp_path)
    contents = program.parents[1]
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert contents / "MacOS" / about["CFBundleExecutable"] == program
    assert Image.open(contents / "Resources" / about["CFBundleIconFile"]).format == "ICNS"
    (python,) = program.parent.glob("python*")
    for each in (program, python):
        entry = archive.getinfo(f"comet/comet.app/Contents/MacOS/{each.name}")
        assert entry.external_attr >> 16 == 0o100755
    binaries = [python, *contents.rglob("*.so"), *contents.rglob("*.dylib")]
    assert len(binaries) > 100
    for binary in binaries:
        data = binary.read_bytes()
        assert data[:8] == b"\xcf\xfa\xed\xfe\x0c\0\0\1"  # ARM
        for base, name in re.findall(r"@(rpath|loader_path)/([!-~]+\.dylib)", data.decode("latin")):
            folder = binary.parent if base == "loader_path" else contents / "lib"
            assert Path(name).name == binary.name or (folder / name).exists(), (binary, name)


def test_a_storys_folder_is_built_as_it_is(tmp_path):
    story, moves = ROOT / "examples/stories/pond", ["--ticks", "200", "--input", "bot", "--json"]
    program = tmp_path / saisei_process("build", story, "--json", cwd=tmp_path).json["program"]
    said = subprocess.check_output([program, "run", *moves], text=True)
    assert program.name == "pond" and saisei("run", story, *moves).json["checksum"] in said


def test_a_library_with_no_wheel_is_named_and_the_earlier_build_stays(tmp_path):
    details = tmp_path / "site" / "xxhash-0.3.0.dist-info"  # a release that has only its source
    details.mkdir(parents=True)
    (details / "METADATA").write_text("Metadata-Version: 2.1\nName: xxhash\nVersion: 0.3.0\n")
    (details / "WHEEL").write_text("Tag: cp311-cp311-linux_x86_64\n")
    earlier = tmp_path / "out" / "_internal" / "saisei-build.json"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    options = "--for", "windows", "--out", tmp_path / "out", "--replace"
    path = f"{details.parent}:{ROOT / 'src'}"
    outcome = saisei_process("build", "tamenshi", *options, PYTHONPATH=path)
    assert outcome.refused("xxhash==0.3.0 has no wheel for windows") and earlier.exists()
