"""A Page as report.html and figure files."""

from __future__ import annotations

import base64
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import matplotlib.style
import pandas as pd
from matplotlib.figure import Figure

from pathsieve.report.page import Chart, Page, Table
from pathsieve.report.theme import ORANGE, STYLE, number

if TYPE_CHECKING:
    from pathsieve.result import Result

MAX_ROWS = 5000
DOTS_PER_INCH = 170


def render(page: Page, result: Result, folder: Path) -> None:
    charts = [chart for section in page.sections for chart in section.charts]
    images = {chart.name: save_chart(chart, page.watermark, folder / "figures") for chart in charts}
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("pathsieve.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    html = templates.get_template("page.html").render(page=page, result=result, images=images, layout=_layout)
    (folder / "report.html").write_text(html, encoding="utf-8")


def save_chart(chart: Chart, watermark: str, folder: Path) -> str:
    """Save as PNG and PDF, and return the PNG in base 64."""
    folder.mkdir(exist_ok=True)
    png = folder / f"{chart.name}.png"
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables show such names properly
        figure = Figure(figsize=chart.size, layout="constrained")
        chart.draw(figure)
        if watermark:
            figure.suptitle(watermark, color=ORANGE, x=0.99, ha="right", fontsize=8)
        figure.savefig(png, dpi=DOTS_PER_INCH, pil_kwargs={"compress_level": 3})
        figure.set_layout_engine("none")  # the PDF keeps the layout just found
        figure.savefig(png.with_suffix(".pdf"), metadata={"CreationDate": None})
    return base64.b64encode(png.read_bytes()).decode()


def _layout(table: Table) -> dict[str, Any]:
    shown = table.rows.head(MAX_ROWS)
    columns = [cells for _, cells in shown.items()]
    return {
        "header": [(str(cells.name).replace("_", " "), cells.dtype.kind in "fiu") for cells in columns],
        "rows": list(zip(*map(_texts, columns), strict=True)),
        "omitted": len(table.rows) - len(shown),
    }


def _texts(cells: pd.Series) -> Iterable[str]:
    if cells.dtype.kind != "f":
        return list(cells.astype(str).where(cells.notna(), ""))
    if cells.hasnans and (cells.dropna() % 1 == 0).all():  # integers, which their gaps turned into floats
        return [number(cell).removesuffix(".000") for cell in cells]
    return map(number, cells)
