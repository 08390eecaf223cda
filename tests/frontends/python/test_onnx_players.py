import subprocess

import numpy as np
import onnx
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
        ({"kind": TensorProto.INT64}, r"'board' must be int32 \[batch, 37\]"),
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
    (tmp_path / "bad.onnx").write_text("no network")
    with pytest.raises(gipfel.Error, match=r"bad\.onnx: ONNX Runtime cannot run it"):
        gipfel.Model(tmp_path / "bad.onnx")
    model = write_network(tmp_path / "a.onnx")
    with pytest.raises(gipfel.Error, match="leave them out"):
        gipfel.Model(model, inference="int8")
    assert "an ONNX file can play in" in program("play", "--model", model, check=False)


def test_weights_beside_the_file_are_read_and_must_not_change(tmp_path):
    def write(seed):
        (tmp_path / "a.onnx.data").unlink(missing_ok=True)
        saving = {"save_as_external_data": True, "location": "a.onnx.data", "size_threshold": 0}
        return write_network(tmp_path / "a.onnx", seed=seed, **saving)

    gipfel.selfplay(write(0), tmp_path / "run", games=1)
    with pytest.raises(gipfel.Error, match="have changed"):
        gipfel.selfplay(write(1), tmp_path / "run", games=2)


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
