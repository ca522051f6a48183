"""Pictures that the tests look at: the engine's PNG files, and the screen of an X server."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Picture:
    width: int
    height: int
    pixels: bytes  # RGBA, top row first

    def at(self, x: int, y: int) -> str:
        start = 4 * (y * self.width + x)
        return "#" + self.pixels[start:start + 4].hex().removesuffix("ff")


def predict(method: int, left: int, up: int, corner: int) -> int:
    if method == 4:
        return min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return (0, left, up, (left + up) // 2)[method]


def read_png(path: Path) -> Picture:
    """Reads only what the engine writes: 8-bit RGBA that is not interlaced."""
    data, packed, position = path.read_bytes(), b"", 8
    width, height, *form = struct.unpack_from(">IIBBBBB", data, 16)
    assert data.startswith(b"\x89PNG") and form == [8, 6, 0, 0, 0], form
    while position < len(data):
        length, kind = struct.unpack_from(">I4s", data, position)
        packed += data[position + 8:position + 8 + length] if kind == b"IDAT" else b""
        position += length + 12
    filtered, stride = zlib.decompress(packed), 4 * width + 1
    rows = [bytearray(4 + 4 * width)]  # each begins with a pixel of zeros, as does the picture with a row
    for start in range(0, len(filtered), stride):
        row, above = bytearray(4) + filtered[start + 1:start + stride], rows[-1]
        for i in range(4, len(row)):
            row[i] = (row[i] + predict(filtered[start], row[i - 4], above[i], above[i - 4])) % 256
        rows.append(row)
    return Picture(width, height, b"".join(row[4:] for row in rows[1:]))


def write_png(path: Path, picture: Picture) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    stride = 4 * picture.width
    rows = b"".join(b"\0" + picture.pixels[start:start + stride] for start in range(0, len(picture.pixels), stride))
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 6, 0, 0, 0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    )


def read_xwd(path: Path) -> Picture:
    """Reads the 32-bit screen that Xvfb keeps in a file."""
    data = path.read_bytes()
    header = struct.unpack_from(">20I", data)
    width, height, start = header[4], header[5], header[0] + 12 * header[19]
    pixels = bytearray(data[start:start + 4 * width * height])
    pixels[0::4], pixels[2::4], pixels[3::4] = pixels[2::4], pixels[0::4], b"\xff" * (width * height)
    return Picture(width, height, bytes(pixels))
