import _thread
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import onnxruntime
import pytest

import gipfel

QUICK = {"games": 4, "seed": 1, "selfplay": {"simulations": 4}}


def test_diagnose_takes_models_and_functions(tmp_path):
    def even(board, counters):
        return np.zeros(len(board)), np.zeros((len(board), 158))

    found = gipfel.diagnose("default", even, suite="basic", out=tmp_path / "page.html")
    shipped, blank = found["models"]
    assert found["rules"] == "basic"
    assert blank["against_first"]["value_error"]["low"] > shipped["value_error"]
    assert blank["live_share"] is None
    assert blank["quick_value_error"] is None
    assert "Calibration" in (tmp_path / "page.html").read_text()
    with pytest.raises(gipfel.Error, match="not basic, standard"):
        gipfel.diagnose("default", suite="standart")


def test_a_run_folder_is_plain_data(games, tmp_path):
    assert (games.summary["status"], games.result["games"]) == ("finished", 30)
    assert games.answer.startswith("30 games")
    assert [line["games"] for line in games.metrics("round")] == [8, 16, 24, 30]
    assert games.metrics("rating") == []
    with pytest.raises(gipfel.Error, match="not a Gipfel run folder"):
        gipfel.Run(tmp_path)


def test_a_function_plays_as_the_network_that_it_wraps(exported, tmp_path):
    session = onnxruntime.InferenceSession(exported)

    def shipped(board, counters):
        return session.run(None, {"board": board, "counters": counters})

    players = [{"model": model, "simulations": 8} for model in (shipped, "default")]
    found = gipfel.match(players[0], {"type": "classic", "depth": 1}, tmp_path, games=20)
    assert found.result["wins"] >= 18
    assert "shipped (8 simulations)" in found.answer
    game = gipfel.Game()
    expected = gipfel.Model(inference="eigen").evaluate(game)[1]
    assert gipfel.Model(shipped).evaluate(game)[1] == pytest.approx(expected, abs=1e-4)


def test_a_function_gets_batches_and_can_be_set_in_a_file(flat, root, tmp_path):
    sizes = []

    def counting(board, counters):
        sizes.append(len(board))
        return flat(board, counters)

    changes = {"model": counting, "games": np.int64(20), "selfplay.simulations": 2}
    found = gipfel.run(root / "configs/selfplay.yaml", tmp_path, changes, threads=1, batch=8)
    assert (found.result["games"], max(sizes)) == (20, 8)


def test_an_exception_stops_the_run_and_is_the_cause(flat, tmp_path):
    def broken(board, counters):
        return flat(board, counters) if len(board) == 1 else {}["missing"]

    with pytest.raises(gipfel.Error, match="function:broken: KeyError: 'missing'") as caught:
        gipfel.selfplay(broken, tmp_path, threads=2, **QUICK)
    assert isinstance(caught.value.__cause__, KeyError)
    assert gipfel.selfplay(flat, tmp_path, **QUICK).result["games"] == 4


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        (lambda n: (np.zeros((n, 2)), np.zeros((n, 158))), r"'value' has the shape \[1, 2\]"),
        (lambda n: (np.zeros(n), np.zeros((n, 79))), r"'action_logits'.* must have \[1, 158\]"),
        (lambda n: (np.zeros(n), np.zeros((n, 158)), np.zeros(8)), "'fact_weights'"),
        (lambda n: (0, np.zeros((n, 158))), r"'value' has the shape \[\]"),
        (lambda n: (np.full(n, 3), np.zeros((n, 158))), "holds 3, and must be from -1 to 1"),
        (lambda n: (np.zeros(n), np.full((n, 158), np.nan)), "holds nan"),
        (lambda n: ("high", "left"), "ValueError"),
        (lambda n: None, r"must return \(value, action_logits\).* returned NoneType"),
    ],
)
def test_a_wrong_output_is_named(outputs, message, tmp_path):
    with pytest.raises(gipfel.Error, match=message):
        gipfel.selfplay(lambda board, _: outputs(len(board)), tmp_path, **QUICK)


def test_a_run_resumes_only_with_the_same_function(tmp_path):
    def with_value(value):
        return lambda board, _: (np.full(len(board), value), np.zeros((len(board), 158)))

    gipfel.selfplay(with_value(0.1), tmp_path, **QUICK)
    assert gipfel.selfplay(with_value(0.1), tmp_path, **QUICK | {"games": 6}).result["games"] == 6
    with pytest.raises(gipfel.Error, match="have changed"):
        gipfel.selfplay(with_value(0.5), tmp_path, **QUICK | {"games": 8})


def test_each_folder_of_selfplay_gets_new_games_and_keeps_them(tmp_path):
    def turns(name, games):
        gipfel.selfplay("default", tmp_path / name, games=games, selfplay={"simulations": 4})
        records = gipfel.read_records(tmp_path / name / "games/0000000.txt")
        return [record.game.turns for record in records]

    first = turns("a", 2)
    assert turns("b", 2) != first == turns("a", 3)[:2]


def test_bad_settings_are_refused_before_any_work(tmp_path):
    with pytest.raises(gipfel.Error, match="nearest valid key is 'games'"):
        gipfel.selfplay("default", tmp_path / "a", gmes=3)
    with pytest.raises(gipfel.Error, match="needs training"):
        gipfel.run({"kind": "train"}, tmp_path / "a")
    assert not (tmp_path / "a").exists()


@pytest.fixture
def ctrl_c():
    """A process that a script starts in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


# The timer's thread runs only if the GIL is released.
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_saves_a_run_and_stops_a_search(tmp_path):
    def interrupt():
        while not (tmp_path / "state.json").exists():
            time.sleep(0.01)
        _thread.interrupt_main()

    model = gipfel.Model()
    for endless in (
        lambda: gipfel.match("random", "random", tmp_path, games=10**8),
        lambda: model.search(gipfel.Game(), time=3600),
    ):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, interrupt).start()
            endless()
    assert gipfel.Run(tmp_path).summary["status"] == "stopped"


def test_the_example_trains_exports_and_rates_a_network(root, tmp_path):
    options = f"--out {tmp_path} --games 20 --steps 30 --rating-games 2".split()
    subprocess.run([sys.executable, root / "examples/own_network.py", *options], check=True)
    ratings = gipfel.Run(tmp_path / "ladder-1").result["ratings"]
    assert {"convnet at 32", "classic depth 3", "default at 32"} < {r["player"] for r in ratings}


def test_the_closed_loop_plays_learns_and_rates(root, tmp_path):
    options = f"--out {tmp_path} --rounds 2 --games 4 --rating-games 2 --threads 1".split()
    subprocess.run([sys.executable, root / "examples/closed_loop.py", *options], check=True)
    assert gipfel.Run(tmp_path / "try-1/match-2").result["games"] == 2


def test_the_benchmark_reproduces_the_learners_loss(root):
    words = [sys.executable, root / "frontends/bench/package.py", "--games=100", "--repeats=2"]
    lines = subprocess.check_output(words, text=True).splitlines()
    assert "the difference, in percent" in lines[-1]
    assert abs(float(lines[-1].split()[-3])) < 2  # The learner samples at random.
