"""Compares two balance studies of the same variants and players, row by row.

Usage: compare.py TABLE TABLE, where each is a study's balance.csv. scripts/replication runs it.
"""

import csv
import math
import sys
from pathlib import Path
from typing import NamedTuple


class Result(NamedTuple):
    name: str
    rate: float
    low: float
    high: float
    verdict: str

    def text(self) -> str:
        return f"{self.rate:5.1f}% ({self.low:4.1f} to {self.high:5.1f}) {self.verdict:21}"


def result_of(row: dict[str, str]) -> Result:
    rate, low, high = (100 * float(row[key]) for key in ("white_win_rate", "low", "high"))
    verdict = row["fairness_verdict"]
    if verdict == "unfair":
        verdict = "favours White" if rate > 50 else "favours Black"
    return Result(f"{row['variant']}, {row['player']}", rate, low, high, verdict)


def results_in(table: str) -> list[Result]:
    with Path(table).open(encoding="utf-8-sig", newline="") as lines:
        return [result_of(row) for row in csv.DictReader(lines)]


def rates_agree(first: Result, second: Result) -> bool:
    """Returns whether Newcombe's 95% interval for the difference includes zero."""
    lower, higher = sorted((first, second), key=lambda result: result.rate)
    return higher.rate - lower.rate <= math.hypot(lower.high - lower.rate, higher.rate - higher.low)


def are_opposite(first: Result, second: Result) -> bool:
    return len({first.verdict, second.verdict} & {"fair", "favours White", "favours Black"}) == 2


def main(first_table: str, second_table: str) -> None:
    pairs = list(zip(results_in(first_table), results_in(second_table), strict=True))
    for first, second in pairs:
        mark = "" if rates_agree(first, second) else " (the rates differ)"
        print(first.text(), second.text(), first.name + mark)
    agreeing = sum(rates_agree(*pair) for pair in pairs)
    opposite = sum(are_opposite(*pair) for pair in pairs)
    print(f"The rates agree in {agreeing} of {len(pairs)}, and {opposite} have opposite verdicts.")


if __name__ == "__main__":
    main(*sys.argv[1:])
