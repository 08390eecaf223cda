"""Draws the manual's plots.

Usage: python draw.py RUNS

RUNS holds a run folder for each study of configs/study/. strength.csv, beside this file, holds the
ratings of the shipped model's snapshots.
"""

import csv
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

HERE = Path(__file__).parent
Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def draw_intervals(axes: Axes, xs: list[float], rows: list[Row], key: str, label: str = "") -> None:
    scale = 100 if key == "white_win_rate" else 1
    values, lows, highs = (
        [scale * float(row[each]) for row in rows] for each in (key, "low", "high")
    )
    errors = [
        [v - low for v, low in zip(values, lows)],
        [high - v for v, high in zip(values, highs)],
    ]
    axes.errorbar(xs, values, errors, marker="o", capsize=3, label=label)
    axes.grid(alpha=0.3)


def draw_rates(axes: Axes, title: str, ticks: list[str], lines: dict[str, list[Row]]) -> None:
    for number, (label, rows) in enumerate(lines.items()):
        shift = 0.04 * (number - (len(lines) - 1) / 2)
        draw_intervals(axes, [i + shift for i in range(len(rows))], rows, "white_win_rate", label)
    axes.set_xticks(range(len(ticks)), ticks)
    axes.axhline(50, color="grey", linewidth=1)
    axes.set_xlabel(title)
    if len(lines) > 1:
        axes.legend()


def by_rule_set(rows: list[Row]) -> dict[str, list[Row]]:
    lines: dict[str, list[Row]] = {}
    for row in rows:
        lines.setdefault(row["rules"].split()[0].capitalize(), []).append(row)
    return lines


def save(figure: Figure, name: str) -> None:
    figure.tight_layout()
    figure.savefig(HERE / name, metadata={"Date": None})


def draw_study(runs: Path) -> None:
    def table(name: str) -> list[Row]:
        return read_rows(runs / name / "balance.csv")

    figure, (skill, handicap, gipfs) = plt.subplots(1, 3, figsize=(11, 3.6))
    skill.set_ylabel("White wins (%)")
    draw_rates(
        skill, "Simulations", ["random", "4", "64"], by_rule_set(table("low") + table("high"))
    )
    draw_rates(handicap, "Black's extra pieces", ["0", "1", "2"], by_rule_set(table("handicaps")))
    forced = table("gipf-pieces")[1:]
    draw_rates(
        gipfs, "GIPF pieces that White enters", [row["variant"] for row in forced], {"": forced}
    )
    save(figure, "study.svg")


def draw_strength() -> None:
    figure, axes = plt.subplots(figsize=(6, 3.6))
    rows = read_rows(HERE / "strength.csv")
    draw_intervals(axes, [float(row["core_hours"]) for row in rows], rows, "elo")
    axes.set_xlabel("Core-hours of training")
    axes.set_ylabel("Elo at 16 simulations, over classic depth 4")
    save(figure, "strength.svg")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gipfel"})
    draw_study(Path(sys.argv[1]))
    draw_strength()
