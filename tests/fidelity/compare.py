"""Renders the Khronos fidelity scenes, and compares them with the published renders.

usage: compare.py VITRINE DATA-FOLDER OUT-FOLDER [SCENE]...
Writes OUT-FOLDER/index.html, and fails if the targets are missed.
"""

import csv
import html
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

MEAN_TARGET = 0.9
WORST_TARGET = 2.0
REFERENCE = "gltf-sample-viewer"
RIVALS = {"filament": "Filament", "model-viewer": "three.js", "babylon": "Babylon"}
# The published pictures were scaled down from larger ones.
OVERSAMPLING = 2

STYLE = """
body { font: 15px system-ui, sans-serif; margin: 2em; background: #16181d; color: #e6e8ec }
table { border-spacing: 6px; width: 100%; table-layout: fixed }
img { width: 100%; background: #808080; display: block; border-radius: 4px }
td { vertical-align: top; color: #a6abb6 }
th { text-align: left; padding-top: 1.2em }
.miss { color: #ff7a70 }
"""


@dataclass
class Result:
    scene: str
    error: float
    rival_errors: dict[str, float]

    def share(self, error: float) -> float:
        return error / statistics.median(self.rival_errors.values())

    @property
    def ours(self) -> float:
        return self.share(self.error)


def over_grey(path: Path) -> Image.Image:
    with Image.open(path) as image:
        grey = Image.new("RGBA", image.size, (128, 128, 128, 255))
        return Image.alpha_composite(grey, image.convert("RGBA")).convert("RGB")


def rms_error(picture: Path, reference: Path) -> float:
    difference = ImageChops.difference(over_grey(picture), over_grey(reference))
    return float(statistics.fmean(rms**2 for rms in ImageStat.Stat(difference).rms) ** 0.5)


def render(vitrine: str, data: Path, row: dict[str, str], out: Path) -> None:
    width, height = (int(side) for side in row["size"].split("x"))
    command = [vitrine, "render", str(data / row["model"]), "-o", str(out)]
    command += [f"--{key}={row[key]}" for key in ("eye", "target", "fov", "tonemap", "background")]
    command += [f"--environment={data / row['environment']}", "--animation=none", "--quality=high"]
    command += [f"--size={OVERSAMPLING * width}x{OVERSAMPLING * height}"]
    subprocess.run(command, check=True)
    with Image.open(out) as large:
        small = large.resize((width, height), Image.Resampling.LANCZOS)
    small.save(out)


def compare(vitrine: str, data: Path, row: dict[str, str], out: Path) -> Result:
    folder = out / row["scene"]
    folder.mkdir(parents=True, exist_ok=True)
    for name in (REFERENCE, *RIVALS):
        shutil.copyfile(data / "fidelity" / row["scene"] / f"{name}.webp", folder / f"{name}.webp")
    render(vitrine, data, row, folder / "vitrine.png")
    reference = folder / f"{REFERENCE}.webp"
    rivals = {name: rms_error(folder / f"{name}.webp", reference) for name in RIVALS}
    for name, error in rivals.items():
        listed = float(row["rmse_" + name.replace("-", "_")])
        if abs(error - listed) > 0.05:
            sys.exit(f"{row['scene']}: {name}'s error is {error:.2f}, but is listed as {listed}")
    return Result(row["scene"], rms_error(folder / "vitrine.png", reference), rivals)


def scene_rows(result: Result) -> str:
    cells = [("vitrine.png", f"Vitrine: {result.error:.2f}")]
    cells += [(f"{REFERENCE}.webp", "Khronos sample viewer")]
    cells += [(f"{n}.webp", f"{RIVALS[n]}: {e:.2f}") for n, e in result.rival_errors.items()]
    scene = html.escape(result.scene)
    miss = ' class="miss"' if result.ours > WORST_TARGET else ""
    pictures = "".join(f'<td><img src="{scene}/{file}" alt="">{text}' for file, text in cells)
    return f'<tr><th colspan="5"{miss}>{scene}: {result.ours:.2f}\n<tr>{pictures}\n'


def write_page(path: Path, results: list[Result], summary: str) -> None:
    rows = "".join(scene_rows(result) for result in sorted(results, key=lambda r: -r.ours))
    path.write_text(
        f'<!doctype html>\n<meta charset="utf-8"><title>Vitrine: fidelity</title>\n'
        f"<style>{STYLE}</style>\n<h1>Fidelity</h1>\n<p>{summary}</p>\n"
        "<p>Under each picture is its RMS error against the sample viewer, of 255. Beside each "
        "scene is our error as a share of the median of the three others'.</p>\n"
        f"<table>\n{rows}</table>\n",
        encoding="utf-8",
    )


def main() -> int:
    if len(sys.argv) < 4:
        print(__doc__, file=sys.stderr)
        return 2
    vitrine, data, out, chosen = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:]
    listing = data / "fidelity" / "scenes.tsv"
    if not listing.exists():
        sys.exit(f"{listing}: not found; set VITRINE_SHARED to the folder that holds data/")
    with listing.open(encoding="utf-8") as lines:
        rows = {row["scene"]: row for row in csv.DictReader(lines, delimiter="\t")}

    results = []
    for scene in chosen or rows:
        if scene not in rows:
            sys.exit(f"{listing}: has no scene {scene}")
        results.append(compare(vitrine, data, rows[scene], out))
        print(f"{results[-1].ours:5.2f} {results[-1].error:6.2f}  {scene}", flush=True)

    mean = statistics.geometric_mean(max(result.ours, 1e-3) for result in results)
    worst = max(results, key=lambda result: result.ours)
    summary = (
        f"Over {len(results)} scenes, the geometric mean is {mean:.3f} (target {MEAN_TARGET}), "
        f"and the worst is {worst.scene} at {worst.ours:.2f} (target {WORST_TARGET})."
    )
    write_page(out / "index.html", results, html.escape(summary))
    print(f"{summary}\n{out / 'index.html'}")
    return 0 if mean <= MEAN_TARGET and worst.ours <= WORST_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
