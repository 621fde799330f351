"""Still pictures and sounds, as their files say they are."""

import io
import struct
import zlib

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageOps
from support.art import png, png_chunk

from saisei import AssetError, Library
from saisei.assets.images import decode_image, measure_image
from saisei.host.desktop.speaker import Speaker
from saisei.screens.services import Settings

NOISE = np.random.default_rng(1).integers(0, 256, (6, 8, 3), np.uint8)


@pytest.mark.parametrize("bits", [1, 2, 4, 8, 16])
def test_exactly_the_named_grey_is_clear(bits):
    top = (1 << bits) - 1
    for key in {0, 1, top // 3, top}:
        samples = [key, key ^ 1, key ^ (1 << bits - 1), key]
        data = png(samples, bits, 0, png_chunk(b"tRNS", struct.pack(">H", key)))
        pixels = decode_image(data, "a.png")[0]
        assert pixels[:, 3].tolist() == [0, 255, 255, 0]
        assert abs(pixels[1, 0] - samples[1] * 255 / top) < 1


@pytest.mark.parametrize("bits", [8, 16])
def test_exactly_the_named_colour_is_clear(bits):
    key = np.array([0x1234, 0x00AB, 0xFF01]) >> (16 - bits)
    samples = [key, key ^ (0, 0, 1), key ^ (1 << bits - 1, 0, 0), key]
    data = png(samples, bits, 2, png_chunk(b"tRNS", struct.pack(">3H", *key)))
    assert decode_image(data, "a.png")[0, :, 3].tolist() == [0, 255, 255, 0]


LONG = zlib.compress(bytes(3 << 20))
METADATA = {
    "long text": png_chunk(b"zTXt", b"Comment\0\0" + LONG),
    "long profile": png_chunk(b"iCCP", b"Profile\0\0" + LONG),
    "unknown compression": png_chunk(b"zTXt", b"Comment\0\x07abc"),
    "wrong checksum": png_chunk(b"tEXt", b"a\0b", check=1),
    "short": png_chunk(b"pHYs", b"\1") + png_chunk(b"gAMA", b"") + png_chunk(b"sRGB", b""),
    "broken orientation": png_chunk(b"eXIf", b"MM\0*\xff\xff"),
}


@pytest.mark.parametrize("kind", METADATA)
@pytest.mark.parametrize("after_the_pixels", [False, True])
def test_a_pngs_metadata_does_not_matter(tmp_path, kind, after_the_pixels):
    plain = png([(255, 0, 0), (0, 255, 0)], 8, 2)
    place = len(plain) - 12 if after_the_pixels else 33
    data = plain[:place] + METADATA[kind] + plain[place:]
    (tmp_path / "a.png").write_bytes(data)
    assert decode_image(data, "a.png").tolist() == [[[255, 0, 0, 255], [0, 255, 0, 255]]]
    assert measure_image(tmp_path / "a.png", verify=True) == ((2, 1), False, True)


def saved(kind, **options):
    Image.fromarray(NOISE).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "segment", [b"\xe1Exif\0\0MM\0*\xff", b"\xe2ICC_PROFILE\0", b"\xedPhotoshop 3.0\08BIM\4"]
)
def test_a_jpegs_metadata_does_not_matter(segment):
    plain = saved("JPEG")
    added = b"\xff" + segment[:1] + struct.pack(">H", len(segment) + 1) + segment[1:]
    assert (decode_image(plain[:2] + added + plain[2:], "a") == decode_image(plain, "a")).all()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_every_orientation_is_put_upright(kind):
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        data = saved(kind, exif=exif)
        wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
        assert np.array_equal(decode_image(data, "a"), wanted)


def test_a_format_that_is_not_read_is_named():
    with pytest.raises(AssetError, match=r"a\.png is a TIFF image.*Export it as PNG"):
        decode_image(saved("TIFF"), "a.png")


@pytest.mark.parametrize("suffix", ["ogg", "flac", "mp3", "wav"])
@pytest.mark.parametrize(("rate", "channels"), [(22050, 1), (48000, 2), (8000, 2), (44100, 1)])
def test_a_sound_keeps_its_end(tmp_path, suffix, rate, channels):
    speaker = Speaker(Library(tmp_path), Settings())
    assert speaker._channels
    for seconds in (0.03, 0.7):
        wave = 0.5 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * 800 / rate)
        soundfile.write(tmp_path / f"a.{suffix}", np.tile(wave[:, None], channels), rate)
        samples = speaker._samples(f"a.{suffix}")
        assert abs(len(samples) / 44100 - seconds) < 0.0005
        assert 0.4 < abs(samples[-110:-22, 1]).max() / 32768 < 0.6


def test_a_sound_that_is_not_read_is_named(tmp_path):
    (tmp_path / "a.m4a").write_bytes(b"\0\0\0\x18ftypM4A " + bytes(99))
    speaker = Speaker(Library(tmp_path), Settings())
    assert speaker._channels
    with pytest.raises(AssetError, match=r"a\.m4a is an AAC.*OGG"):
        speaker._samples("a.m4a")
