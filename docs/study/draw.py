"""Draws the manual's plots. scripts/plots runs it.

This folder holds the table of results of each study of configs/study/. A name that ends in -second
is that of the run with a new panel. It also holds the summary of each match of
scripts/training-curve.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from tables import Rate, Row, rate_of, read_rows

HERE = Path(__file__).parent
RULE_SETS = ("basic", "standard", "tournament")
PANELS = {"": "-", "-second": ":"}  # Each table's suffix has its own style of line.


def rows_of(study: str) -> list[Row]:
    return read_rows(HERE / f"{study}.csv")


def simulations_of(row: Row) -> int:
    return 0 if row["player"] == "random" else int(row["player"].split()[-1])


def rows_by_skill(suffix: str) -> list[Row]:
    rows = (row for study in ("low", "official", "high") for row in rows_of(study + suffix))
    return sorted(rows, key=simulations_of)


def error_bars(estimates: Sequence[Rate]) -> list[list[float]]:
    return [
        [each.value - each.low for each in estimates],
        [each.high - each.value for each in estimates],
    ]


def draw_rates(axes: Axes, rows: list[Row], shift: float, style: str, label: str) -> None:
    rates = list(map(rate_of, rows))
    xs = [i + shift for i in range(len(rows))]
    values = [each.value for each in rates]
    axes.errorbar(xs, values, error_bars(rates), fmt=style, markersize=4, capsize=2, label=label)


def label_axes(axes: Axes, title: str, ticks: list[str]) -> None:
    axes.set_xticks(range(len(ticks)), ticks)
    axes.axhline(50, color="grey", linewidth=1)
    axes.set(xlabel=title, ylabel="White wins (%)")
    axes.grid(alpha=0.3)
    axes.legend()


def draw_skill(axes: Axes) -> None:
    for panel, (suffix, line) in enumerate(PANELS.items()):
        rows = rows_by_skill(suffix)
        for number, name in enumerate(RULE_SETS):
            own = [row for row in rows if row["rules"] == name]
            shift = 0.05 * (2 * number + panel - 2.5)
            draw_rates(axes, own, shift, f"C{number}o{line}", "" if suffix else name.capitalize())
    ticks = dict.fromkeys(row["player"].removeprefix("panel at ") for row in rows_by_skill(""))
    label_axes(axes, "Simulations a turn (dotted: new panel)", list(ticks))


def draw_gipf_pieces(axes: Axes) -> None:
    for panel, (suffix, line) in enumerate(PANELS.items()):
        forced = rows_of("gipf-pieces" + suffix)
        label = "New panel" if suffix else "Shipped panel"
        draw_rates(axes, forced, 0.1 * panel - 0.05, f"C2o{line}", label)
    ticks = [row["variant"] for row in rows_of("gipf-pieces")]
    label_axes(axes, "GIPF pieces that White enters, in Tournament", ticks)


def save(figure: Figure, name: str) -> None:
    figure.tight_layout()
    figure.savefig(HERE.parent / "plots" / f"{name}.svg", metadata={"Date": None})


def draw_study() -> None:
    figure, (skill, gipf_pieces) = plt.subplots(1, 2, figsize=(10, 3.8))
    draw_skill(skill)
    draw_gipf_pieces(gipf_pieces)
    save(figure, "study")


def draw_training_curve() -> None:
    figure, axes = plt.subplots(figsize=(7, 3.4))
    hours, totals, errors = [1], [0.0], [0.0]
    while (summary := HERE / f"doubling-{2 * hours[-1]}h.json").exists():
        gain = json.loads(summary.read_text())["result"]["elo"]
        axes.annotate(
            "{value:+.0f} ({low:.0f} to {high:.0f})".format(**gain),
            (hours[-1] * math.sqrt(2), totals[-1] + gain["value"] / 2),
            xytext=(0, 18),
            textcoords="offset points",
            horizontalalignment="center",
        )
        hours.append(2 * hours[-1])
        totals.append(totals[-1] + gain["value"])
        # The matches are independent, so their errors add in quadrature.
        errors.append(math.hypot(errors[-1], (gain["high"] - gain["low"]) / 2))
    axes.errorbar(hours, totals, errors, fmt="o-", markersize=4, capsize=2)
    axes.set(xscale="log", xlabel="Core-hours of training", ylabel="Elo above one core-hour")
    axes.set_xticks(hours, map(str, hours))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    save(figure, "training")


if __name__ == "__main__":
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gipfel"})
    draw_study()
    draw_training_curve()
