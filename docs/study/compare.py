"""Compares two balance studies of the same variants and players, row by row.

Usage: compare.py TABLE TABLE, where each is a study's balance.csv. scripts/replication runs it.
"""

import math
import sys
from pathlib import Path

from tables import Row, rate_of, read_rows


def verdict_of(row: Row) -> str:
    if row["fairness_verdict"] != "unfair":
        return row["fairness_verdict"]
    return "favours White" if rate_of(row).value > 50 else "favours Black"


def text_of(row: Row) -> str:
    rate = rate_of(row)
    return f"{rate.value:5.1f}% ({rate.low:4.1f} to {rate.high:5.1f}) {verdict_of(row):21}"


def rates_agree(first: Row, second: Row) -> bool:
    """Returns whether Newcombe's 95% interval for the difference includes zero."""
    lower, higher = sorted((rate_of(first), rate_of(second)))
    allowed = math.hypot(lower.high - lower.value, higher.value - higher.low)
    return higher.value - lower.value <= allowed


def are_opposite(first: Row, second: Row) -> bool:
    verdicts = {verdict_of(first), verdict_of(second)}
    return len(verdicts & {"fair", "favours White", "favours Black"}) == 2


def main(first_table: str, second_table: str) -> None:
    pairs = list(zip(read_rows(Path(first_table)), read_rows(Path(second_table)), strict=True))
    for first, second in pairs:
        mark = "" if rates_agree(first, second) else " (the rates differ)"
        print(text_of(first), text_of(second), f"{first['variant']}, {first['player']}{mark}")
    agreeing = sum(rates_agree(*pair) for pair in pairs)
    opposite = sum(are_opposite(*pair) for pair in pairs)
    print(f"The rates agree in {agreeing} of {len(pairs)}, and {opposite} have opposite verdicts.")


if __name__ == "__main__":
    main(*sys.argv[1:])
