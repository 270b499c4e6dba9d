"""A world as a small PNG, for notebooks."""
from __future__ import annotations

import struct
import zlib
from ctypes import byref, create_string_buffer

from . import _c
from ._calls import call
from ._world import World, returned

_MOST_PIXELS = 512
_LARGEST_CELL = 16
_DARK_ON_LIGHT = bytes(250 - shade * 230 // 255 for shade in range(256))


def _shades(world: World) -> tuple[bytes, int, int]:
    with world.lock, returned(_c.RectText) as area, returned(_c.View) as view:
        world.call("extent", byref(area))
        call("view_fit", area, _MOST_PIXELS, _MOST_PIXELS, byref(view))
        width, height = view.contents.width, view.contents.height
        pixels = create_string_buffer(width * height)
        world.call("render", view, pixels)
        return pixels.raw, width, height


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(world: World) -> bytes:
    shades, width, height = _shades(world)
    scale = min(_LARGEST_CELL, _MOST_PIXELS // max(width, height))
    greys = shades.translate(_DARK_ON_LIGHT)
    wide = bytearray(len(greys) * scale)
    for copy in range(scale):
        wide[copy::scale] = greys
    pitch = width * scale
    lines = b"".join((b"\0" + wide[y * pitch:(y + 1) * pitch]) * scale for y in range(height))
    header = struct.pack(">IIBBBBB", pitch, height * scale, 8, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(lines))
            + _chunk(b"IEND", b""))
