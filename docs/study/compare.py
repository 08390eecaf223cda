"""Compares two balance studies of the same variants and players, row by row.

Usage: compare.py RUN RUN. scripts/replication runs it.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def rows_of(folder: str) -> list[Row]:
    summary = json.loads(Path(folder, "summary.json").read_text(encoding="utf-8"))
    rows: list[Row] = summary["result"]["rows"]
    return rows


def rates_agree(first: Row, second: Row) -> bool:
    """Returns whether Newcombe's 95% interval for the difference includes zero."""
    lower, higher = sorted((first, second), key=lambda row: row["white_win_rate"])
    reach = math.hypot(
        lower["high"] - lower["white_win_rate"], higher["white_win_rate"] - higher["low"]
    )
    return bool(higher["white_win_rate"] - lower["white_win_rate"] <= reach)


def verdict_of(row: Row) -> str:
    verdict: str = row["fairness"]["verdict"]
    if verdict != "unfair":
        return verdict
    return "favours White" if row["white_win_rate"] > 0.5 else "favours Black"


def are_opposite(first: Row, second: Row) -> bool:
    verdicts = {verdict_of(first), verdict_of(second)}
    return len(verdicts & {"fair", "favours White", "favours Black"}) == 2


def row_text(row: Row) -> str:
    rate, low, high = (100 * row[key] for key in ("white_win_rate", "low", "high"))
    return f"{rate:5.1f}% ({low:4.1f} to {high:4.1f}) {verdict_of(row):21}"


def main(first_run: str, second_run: str) -> None:
    pairs = list(zip(rows_of(first_run), rows_of(second_run), strict=True))
    for first, second in pairs:
        mark = "" if rates_agree(first, second) else " (the rates differ)"
        print(row_text(first), row_text(second), first["variant"] + mark)
    agreeing = sum(rates_agree(*pair) for pair in pairs)
    opposite = sum(are_opposite(*pair) for pair in pairs)
    print(f"The rates agree in {agreeing} of {len(pairs)}, and {opposite} have opposite verdicts.")


if __name__ == "__main__":
    main(*sys.argv[1:])
