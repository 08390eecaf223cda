import subprocess

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper

import gipfel

INPUTS = {"board": ["n", 37], "counters": ["n", 4]}
OUTPUTS = {"value": ["n"], "action_logits": ["n", 158]}


def write_network(path, inputs=INPUTS, outputs=OUTPUTS, kind=TensorProto.INT32, seed=0, **saving):
    """Each output is a linear function of the first input."""
    first = next(iter(inputs))
    nodes = [helper.make_node("Cast", [first], ["cells"], to=TensorProto.FLOAT)]
    weights = []
    for name, shape in outputs.items():
        values = np.random.default_rng(seed).uniform(-0.005, 0.005, [37, *shape[1:]])
        weights.append(numpy_helper.from_array(values.astype(np.float32), f"{name}.weight"))
        nodes.append(helper.make_node("MatMul", ["cells", f"{name}.weight"], [name]))
    graph = helper.make_graph(
        nodes,
        "linear",
        [helper.make_tensor_value_info(name, kind, shape) for name, shape in inputs.items()],
        [helper.make_tensor_value_info(n, TensorProto.FLOAT, s) for n, s in outputs.items()],
        weights,
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, path, **saving)
    return path


@pytest.mark.parametrize(
    "settings",
    [
        "kind: selfplay\ngames: 2\nmodel: {0}\nselfplay: {{simulations: 2}}",
        "kind: match\ngames: 2\nplayers: [random, {1}]",
        "kind: ladder\ngames: 2\nplayers: [{{type: classic, depth: 1}}, {1}]",
        "kind: tune\ngames: 16\nfinal_games: 2\nplayer: {1}",
        "kind: balance\ngames: 4\nplayers: [{1}]",
    ],
)
def test_the_simplest_contract_plays_in_every_kind(settings, program, tmp_path):
    model = write_network(tmp_path / "Linear.ONNX")
    (tmp_path / "a.yaml").write_text(settings.format(model, f"{{model: {model}, simulations: 2}}"))
    assert "Roughly" in program("run", tmp_path / "a.yaml", "--out", tmp_path / "run", "--dry-run")
    assert "has not learned" not in program("run", tmp_path / "a.yaml", "--out", tmp_path / "run")
    assert gipfel.Run(tmp_path / "run").summary["status"] == "finished"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": {"x": ["n", 37]}}, "it has the input 'x'"),
        ({"inputs": {"board": ["n", 37]}}, "it lacks the input 'counters'"),
        ({"inputs": {"board": [1, 37], "counters": [1, 4]}}, "'board'.*batch size left free"),
        ({"kind": TensorProto.INT16}, r"'board' must be int32 or int64 \[batch, 37\]"),
        ({"outputs": OUTPUTS | {"value": ["n", 2]}}, r"'value' has the shape \[-1, 2\]"),
        ({"outputs": {"value": ["n"], "policy": ["n", 158]}}, "it has the output 'policy'"),
        ({"outputs": {"value": ["n"]}}, "it lacks the output 'action_logits'"),
        ({"outputs": {"value": ["n"], "action_logits": ["n", 42]}}, r"\[batch, 158\]"),
    ],
)
def test_another_contract_is_refused_by_name(changes, message, tmp_path):
    with pytest.raises(gipfel.Error, match=rf"a\.onnx: .*{message}"):
        gipfel.selfplay(write_network(tmp_path / "a.onnx", **changes), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_what_cannot_run_it_says_so(program, tmp_path):
    for text, cause in [("no network", "it is damaged"), ("", "ONNX Runtime cannot run it")]:
        (tmp_path / "bad.onnx").write_text(text)
        with pytest.raises(gipfel.Error, match=rf"bad\.onnx: {cause}"):
            gipfel.Model(tmp_path / "bad.onnx")
    model = write_network(tmp_path / "a.onnx")
    with pytest.raises(gipfel.Error, match="leave them out"):
        gipfel.Model(model, inference="int8")
    assert "an ONNX file can play in" in program("play", "--model", model, check=False)


def opinion(model):
    return gipfel.Model(model).evaluate(gipfel.Game())


def write_apart(path, location, seed=0):
    """Writes the weights to a file of their own, in place, as PyTorch does."""
    weights = path.parent / location
    weights.parent.mkdir(exist_ok=True)
    weights.write_bytes(b"")
    saving = {"save_as_external_data": True, "location": location, "size_threshold": 0}
    return write_network(path, seed=seed, **saving)


@pytest.mark.parametrize("location", ["a.onnx.data", "weights/all.bin"])
def test_a_player_is_the_bytes_that_it_loaded(location, tmp_path):
    path = write_apart(tmp_path / "a.onnx", location)
    loaded = gipfel.Model(path)
    gipfel.selfplay(path, tmp_path / "run", games=1)
    write_apart(path, location, seed=1)
    first = opinion(write_network(tmp_path / "whole.onnx"))
    assert loaded.evaluate(gipfel.Game()) == first != opinion(path)
    with pytest.raises(gipfel.Error, match="have changed"):
        gipfel.selfplay(path, tmp_path / "run", games=2)


def test_a_study_keeps_its_player_when_the_file_is_written_again(flat, tmp_path):
    path = write_apart(tmp_path / "a.onnx", "a.onnx.data")

    def overwriting(board, counters):
        if (tmp_path / "run").exists():
            (tmp_path / "a.onnx.data").write_bytes(b"")
        return flat(board, counters)

    players = [{"model": model, "simulations": 2} for model in (overwriting, path)]
    study = {"kind": "balance", "games": 4, "players": players}
    assert gipfel.run(study, tmp_path / "run").summary["status"] == "finished"
    assert not (tmp_path / "a.onnx.data").read_bytes()


def test_weights_are_found_in_constants_with_no_stated_length(tmp_path):
    whole = write_network(tmp_path / "whole.onnx")
    model = onnx.load(whole)
    for weight in model.graph.initializer:
        (tmp_path / weight.name).write_bytes(weight.raw_data + b"padding")
        onnx.external_data_helper.set_external_data(weight, weight.name)
        weight.ClearField("raw_data")
        model.graph.node.insert(0, helper.make_node("Constant", [], [weight.name], value=weight))
    model.graph.ClearField("initializer")
    (tmp_path / "a.onnx").write_bytes(model.SerializeToString())
    assert opinion(tmp_path / "a.onnx") == opinion(whole)


def test_weights_that_are_cut_off_missing_or_elsewhere_are_named(tmp_path):
    path = write_apart(tmp_path / "a.onnx", "ab/weights")
    (tmp_path / "ab/weights").write_bytes(b"few")
    with pytest.raises(gipfel.Error, match=r"a\.onnx: its weights in 'ab/weights' are cut off"):
        gipfel.Model(path)
    (tmp_path / "ab/weights").unlink()
    with pytest.raises(gipfel.Error, match=r"a\.onnx: .*ab/weights"):
        gipfel.Model(path)
    path.write_bytes(path.read_bytes().replace(b"ab/weights", b"../weights"))
    with pytest.raises(gipfel.Error, match="in or below its folder"):
        gipfel.Model(path)


def test_the_usual_forms_play_as_the_plain_one(tmp_path):
    plain = write_network(tmp_path / "a.onnx")
    wide = write_network(tmp_path / "b.onnx", kind=TensorProto.INT64)
    column = write_network(tmp_path / "c.onnx", outputs=OUTPUTS | {"value": ["n", 1]})
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(tmp_path / "a.ort")
    onnxruntime.InferenceSession(plain, options)
    value, policy = opinion(plain)
    for other in (wide, column, tmp_path / "a.ort"):
        assert opinion(other) == (pytest.approx(value), pytest.approx(policy))


@pytest.mark.parametrize("mask", [-np.inf, np.finfo(np.float32).min])
@pytest.mark.parametrize("open_actions", [0, 2])
def test_masked_logits_give_their_turns_no_share(mask, open_actions, tmp_path):
    def masked(board, counters):
        logits = np.where(np.arange(158) < open_actions, 0, mask)
        return np.zeros(len(board)), np.tile(logits, (len(board), 1))

    policy = gipfel.Model(masked).evaluate(gipfel.Game("basic"))[1]  # Action 0 is not legal here.
    assert max(policy.values()) == pytest.approx(1 if open_actions else 1 / len(policy))
    found = gipfel.selfplay(masked, tmp_path, games=2, selfplay={"simulations": 8})
    assert found.result["games"] == 2


def test_an_exports_outputs_come_in_the_order_that_a_function_returns(exported):
    names = [output.name for output in onnx.load(exported).graph.output]
    assert names == ["value", "action_logits", "fact_weights"]


def test_an_export_knows_its_rules(exported):
    assert gipfel.Model(exported).rules == gipfel.Model().rules != []


def test_the_c_example_picks_the_networks_likeliest_turn(exported, root):
    model = gipfel.Model(exported)
    game = gipfel.Game("standard")
    for _ in range(12):
        policy = model.evaluate(game)[1]
        words = [root / "build/bin/onnx_player", exported, *game.turns]
        turn = subprocess.check_output(words, text=True).split(", with")[0]
        assert policy[turn] == pytest.approx(max(policy.values()))
        game.play(turn)
