"""Reads a balance study's balance.csv."""

import csv
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]


class Rate(NamedTuple):
    """White's win rate and its 95% interval, in percent."""

    value: float
    low: float
    high: float


def read_rows(table: Path) -> list[Row]:
    with table.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def rate_of(row: Row) -> Rate:
    return Rate(*(100 * float(row[key]) for key in ("white_win_rate", "low", "high")))
