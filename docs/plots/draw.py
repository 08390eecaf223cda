"""Draws the manual's plot. scripts/plots runs it.

docs/study/ holds the table of results of each study of configs/study/.
"""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

HERE = Path(__file__).parent
RULE_SETS = ("basic", "standard", "tournament")
Row = dict[str, str]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def rows_of(study: str) -> list[Row]:
    with (HERE.parent / "study" / f"{study}.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def rate_of(row: Row) -> Estimate:
    return Estimate(*(100 * float(row[key]) for key in ("white_win_rate", "low", "high")))


def simulations_of(row: Row) -> int:
    return 0 if row["player"] == "random" else int(row["player"].split()[-1])


def error_bars(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [each.value - each.low for each in estimates],
        [each.high - each.value for each in estimates],
    ]


def draw_series(
    axes: Axes, xs: Sequence[float], estimates: Sequence[Estimate], label: str = ""
) -> None:
    values = [each.value for each in estimates]
    axes.errorbar(xs, values, error_bars(estimates), marker="o", capsize=3, label=label)
    axes.grid(alpha=0.3)


def draw_rates(axes: Axes, title: str, ticks: list[str], lines: dict[str, list[Row]]) -> None:
    for number, (label, rows) in enumerate(lines.items()):
        shift = 0.06 * (number - (len(lines) - 1) / 2)
        draw_series(axes, [i + shift for i in range(len(rows))], list(map(rate_of, rows)), label)
    axes.set_xticks(range(len(ticks)), ticks)
    axes.axhline(50, color="grey", linewidth=1)
    axes.set(xlabel=title, ylabel="White wins (%)")
    if len(lines) > 1:
        axes.legend()


def draw_skill(axes: Axes) -> None:
    rows = sorted(rows_of("low") + rows_of("official") + rows_of("high"), key=simulations_of)
    lines = {name.capitalize(): [row for row in rows if row["rules"] == name] for name in RULE_SETS}
    ticks = [row["player"].removeprefix("panel at ") for row in lines["Standard"]]
    draw_rates(axes, "Simulations a turn", ticks, lines)


def draw_gipf_pieces(axes: Axes) -> None:
    forced = rows_of("gipf-pieces")
    ticks = [row["variant"] for row in forced]
    draw_rates(axes, "GIPF pieces that White enters, in Tournament", ticks, {"": forced})


def draw_study() -> None:
    figure, (skill, gipf_pieces) = plt.subplots(1, 2, figsize=(10, 3.8))
    draw_skill(skill)
    draw_gipf_pieces(gipf_pieces)
    figure.tight_layout()
    figure.savefig(HERE / "study.svg", metadata={"Date": None})


if __name__ == "__main__":
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gipfel"})
    draw_study()
