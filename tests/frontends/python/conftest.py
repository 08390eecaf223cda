import subprocess
from pathlib import Path

import numpy as np
import pytest

import gipfel

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def program():
    def call(*arguments, check=True):
        words = [ROOT / "scripts/gipfel", *map(str, arguments)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        assert (done.returncode == 0) == check, done.stderr
        return done.stdout + done.stderr

    return call


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    rules = ["standard", "basic", "tournament"]
    return gipfel.selfplay("default", folder, games=30, shard_games=8, rules=rules, seed=1)


@pytest.fixture(scope="session")
def everything(games):
    return gipfel.concatenate(list(games.samples()))


@pytest.fixture(scope="session")
def exported(program, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "shipped.onnx"
    program("export", "default", "--format", "onnx", "--out", path)
    return path


@pytest.fixture
def flat():
    def flat(board, counters):
        assert board.dtype == counters.dtype == np.int32
        assert (board.shape[1:], counters.shape) == ((37,), (len(board), 4))
        return np.zeros(len(board)), np.zeros((len(board), 158))

    return flat
