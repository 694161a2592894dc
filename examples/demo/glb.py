"""Writes core glTF 2.0 as one binary file."""

import io
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lathe import Floats

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963
UNSIGNED_SHORT, FLOAT = 5123, 5126
SAMPLER = {"magFilter": 9729, "minFilter": 9987, "wrapS": 10497, "wrapT": 33071}


class Glb:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0"}, "samplers": [SAMPLER]}
        self.binary = bytearray()

    def add(self, kind: str, item: Json) -> int:
        items: list[Json] = self.document.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def _view(self, data: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **more}
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def _accessor(self, values: NDArray[Any], target: int, **more: Any) -> int:
        return self.add("accessors", {
            "bufferView": self._view(values.tobytes(), target=target),
            "componentType": FLOAT if values.dtype.kind == "f" else UNSIGNED_SHORT,
            "count": len(values),
            "type": "SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}",
            **more,
        })

    def vectors(self, grid: Floats) -> int:
        return self._accessor(grid.reshape(-1, grid.shape[-1]).astype("<f4"), VERTICES)

    def positions(self, grid: Floats) -> int:
        values = grid.reshape(-1, 3).astype("<f4")
        low, high = values.min(0).tolist(), values.max(0).tolist()
        return self._accessor(values, VERTICES, min=low, max=high)

    def uvs(self, grid: Floats) -> int:
        values = np.round(grid.reshape(-1, 2) * 65535).astype("<u2")
        return self._accessor(values, VERTICES, normalized=True)

    def indices(self, triangles: NDArray[np.int64]) -> int:
        return self._accessor(triangles.ravel().astype("<u2"), INDICES)

    def texture(self, name: str, pixels: Floats, jpeg_quality: int | None = None) -> Json:
        """A PNG unless a quality is given."""
        image = Image.fromarray(np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8))
        file = io.BytesIO()
        if jpeg_quality:
            image.save(file, "JPEG", quality=jpeg_quality, optimize=True)
        else:
            colours = image.getcolors(256)
            if colours:
                image = image.quantize(len(colours))
            image.save(file, "PNG", optimize=True)
        source = self.add("images", {
            "name": name,
            "mimeType": "image/jpeg" if jpeg_quality else "image/png",
            "bufferView": self._view(file.getvalue()),
        })
        return {"index": self.add("textures", {"source": source, "sampler": 0})}

    def to_bytes(self) -> bytes:
        document = {**self.document, "buffers": [{"byteLength": len(self.binary)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
