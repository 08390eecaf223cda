"""Networks measured on fixed positions, as `gipfel diagnose` does."""

import json
import os
from contextlib import closing
from typing import Any

from gipfel._native import core
from gipfel.functions import Job, NetworkFunction, PathName


def diagnose(
    *models: PathName | NetworkFunction,
    suite: PathName = "standard",
    shards: PathName | None = None,
    out: PathName | None = None,
) -> dict[str, Any]:
    """Returns what `gipfel diagnose --json` prints, and writes its page to `out` if that is given.

    A model is a file, a run folder, 'default' or a NetworkFunction.
    """
    if not models:
        raise core.Error("diagnose needs at least one model")
    with closing(Job()) as job:
        names = [job.name(model) if callable(model) else os.fspath(model) for model in models]
        text = core.diagnose_json(
            names, os.fspath(suite), os.fspath(shards or ""), os.fspath(out or "")
        )
    found: dict[str, Any] = json.loads(text)
    return found
