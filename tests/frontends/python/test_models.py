import gc
import json
import pickle
import shutil
import subprocess
import sys
import weakref

import numpy as np
import pytest

import gipfel

UNLEARNED = "standard row_length=5"


def uniform(board, _):
    return np.zeros(len(board)), np.zeros((len(board), 158))


def twin(thing):
    return pickle.loads(pickle.dumps(thing))


def played(turns, rules="standard"):
    game = gipfel.Game(rules)
    for turn in turns:
        game.play(turn)
    return game


def test_results_pickle():
    found = gipfel.Model().search(gipfel.Game(), simulations=16)
    assert twin(found) == found
    text = "gipfel-record: 1\nrules: basic\nwhite: Zoë\nresult: black wins\nnote: why\n\nc2 f7\n"
    record = twin(gipfel.parse_records(text)[0])
    assert (record.white, record.winner, record.note) == ("Zoë", "black", "why")
    assert gipfel.parse_records(record.text)[0].game.turns == ["c2", "f7"]
    assert twin(gipfel.Error("why")).args == ("why",)


def test_a_pickled_model_needs_its_file_no_longer(root, exported, tmp_path):
    game = played(["c2"])
    for source in (root / "models/default.safetensors", exported):
        path = shutil.copy(source, tmp_path)
        model = gipfel.Model(path)
        (tmp_path / source.name).unlink()
        copy = twin(twin(model))
        assert (copy.evaluate(game), copy.rules) == (model.evaluate(game), model.rules)
    stacks = gipfel.Game("ultimate")
    assert twin(gipfel.Model()).evaluate(stacks) == gipfel.Model().evaluate(stacks)
    assert twin(gipfel.Model(uniform)).evaluate(game)[0] == 0


def test_what_holds_a_function_is_freed_with_it():
    class Agent:
        def __init__(self):
            self.model = gipfel.Model(self.forward)
            self.envs = [gipfel.env(opponent=each) for each in (self.forward, {"bot": self.turn})]

        def forward(self, board, counters):
            return uniform(board, counters)

        def turn(self, game):
            return game.legal_turns()[0]

    agent = weakref.ref(Agent())
    gc.collect()
    assert agent() is None
    code = "import gipfel; f = lambda *_: 0; m = gipfel.Model(f); g = gipfel.Game()"
    assert subprocess.check_output([sys.executable, "-c", code], stderr=subprocess.STDOUT) == b""


def test_every_use_of_a_model_warns_of_unlearned_rules(tmp_path):
    model, game = gipfel.Model(), gipfel.Game(UNLEARNED)
    learned = [model.has_learned(rules) for rules in ("standard pie=true", "ultimate", UNLEARNED)]
    assert learned == [True, True, False]
    assert gipfel.Model(uniform).has_learned("basic") is None
    for use in (
        lambda: model.evaluate(game),
        lambda: model.search(game, simulations=2),
        lambda: model.analyze(game, simulations=2),
        lambda: gipfel.env(UNLEARNED, {"simulations": 2}),
        lambda: gipfel.match({"simulations": 2}, "random", tmp_path, games=2, rules=game.rules),
    ):
        with pytest.warns(UserWarning, match=f"has not learned the rules '{UNLEARNED}'"):
            use()


def test_rules_read_in_both_spellings():
    for text in ("standard reserve.black=13", "{base: standard, reserve: {black: 13}}"):
        assert gipfel.Game(text).rules == "standard reserve.black=13"


def test_a_list_is_evaluated_as_each_of_its_games(games):
    whole = gipfel.read_records(games.folder / "games/0000000.txt")[0].game
    listed = [played(whole.turns[:length], whole.rules) for length in range(30)]
    listed.insert(3, gipfel.Game("ultimate"))
    model = gipfel.Model()
    assert model.evaluate(listed) == [model.evaluate(game) for game in listed]
    assert model.evaluate([listed[1].position], whole.rules) == [model.evaluate(listed[1])]
    assert model.evaluate([]) == []
    with pytest.raises(gipfel.Error, match="game 1 is over"):
        model.evaluate([listed[0], whole])


def test_arrays_give_the_outputs_behind_each_games_policy(games):
    records = gipfel.read_records(games.folder / "games/0000000.txt")
    listed = [
        played(game.turns[:length], game.rules)
        for game in (record.game for record in records)
        for length in range(0, len(game.turns), 9)
    ]
    batch, model = gipfel.inputs(listed), gipfel.Model()
    batch["route_policy"] = np.zeros(len(batch["route_turn"]))
    batch["route_policy"][np.cumsum(batch["route_count"]) - batch["route_count"]] = 1
    value, *logits = model.evaluate(batch)
    opinions = model.evaluate(listed)
    assert list(value) == [each for each, _ in opinions]
    expected = [-np.log(next(iter(policy.values()))) for _, policy in opinions]
    np.testing.assert_allclose(gipfel.policy_loss(batch, *logits), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"board": np.full((1, 37), 5)}, "row 0: a spot of `board` is 0 to 4"),
        ({"board": np.full((1, 37), 3)}, "at most 30 pieces"),
        ({"board": np.zeros((1, 37))}, r"`board`, as integers of shape \[n, 37\]"),
        ({"counters": np.array([[-1, 0, 0, 0]])}, "a reserve of -1"),
        ({"counters": np.array([[1, 1, 3, 0]])}, "0 to 2, not 3"),
        ({"counters": np.zeros((2, 4), int)}, "1 rows, and `counters` 2"),
    ],
)
def test_arrays_that_hold_no_position_are_refused(change, message):
    with pytest.raises(gipfel.Error, match=message):
        gipfel.Model(uniform).evaluate(gipfel.inputs(gipfel.Game()) | change)


def test_a_time_limit_lifts_the_usual_limit_on_simulations():
    class Enough(Exception):
        pass

    def counting(board, counters):
        sizes.append(len(board))
        if sum(sizes) > 2000:
            raise Enough
        return uniform(board, counters)

    sizes = []
    with pytest.raises(gipfel.Error, match="Enough"):
        gipfel.Model(counting).search(gipfel.Game(), time=3600)


def test_an_analysis_is_that_of_the_program(program, tmp_path):
    gipfel.match("random", "random", tmp_path, games=2, max_turns=30)
    game = gipfel.read_records(tmp_path / "games.txt")[0].game
    (tmp_path / "game.txt").write_text(game.record())
    found = gipfel.Model().analyze(gipfel.read_records(tmp_path / "game.txt")[0], simulations=100)
    said = program("analyze", tmp_path / "game.txt", "--simulations", 100, "--json")
    expected = json.JSONDecoder().raw_decode(said)[0]
    assert found == {key: expected[key] for key in ("positions", "mistakes")}
    assert found["mistakes"][0]["explanation"]
