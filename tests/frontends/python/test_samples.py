import shutil

import numpy as np
import onnxruntime
import pytest

import gipfel


def assert_same(first, second):
    assert first.keys() == second.keys()
    for name in first:
        np.testing.assert_array_equal(first[name], second[name], name, strict=True)


def recorded_games(run):
    files = sorted((run.folder / "games").iterdir())
    return [record.game for path in files for record in gipfel.read_records(path)]


def after(game, turns):
    game = game.copy()
    while len(game.turns) > turns:
        game.undo()
    return game


def test_any_batch_size_gives_the_same_samples(games, everything):
    batches = list(games.samples(batch=7))
    assert {len(batch["value"]) for batch in batches[:-1]} == {7}
    assert len(everything["value"]) == games.result["samples"]
    assert_same(gipfel.concatenate(batches), everything)


def test_several_runs_are_read_in_turn_and_split_between_workers(games, everything):
    both = gipfel.concatenate(list(gipfel.samples([games, games.folder / "shards"])))
    assert_same(both, gipfel.concatenate([everything] * 2))
    parts = [batch for worker in range(6) for batch in games.samples(part=(worker, 6))]
    assert_same(gipfel.concatenate(parts), everything)
    for arguments in ({"source": []}, {"part": (2, 2)}, {"batch": games}, {"held_out_share": 2}):
        with pytest.raises(gipfel.Error):
            gipfel.samples(**{"source": games} | arguments)


def test_whole_games_are_held_out(games):
    [batch] = games.samples(10_000, held_out_share=0.3)
    held, kept = (set(batch["game"][batch["held_out"] == flag]) for flag in (True, False))
    assert 3 <= len(held) <= 15
    assert not held & kept


def test_records_become_samples_of_their_turns_and_outcomes(games, tmp_path):
    whole = recorded_games(games)[0]
    resigned = "gipfel-record: 2\nrules: basic pie=true\nresult: black wins\n\nc2 f7 d2\n"
    gipfel.write_shards([whole, *gipfel.parse_records(resigned)], tmp_path / "a")
    [batch] = gipfel.samples(tmp_path / "a")
    assert len(batch["value"]) == len(whole.turns) + 3
    assert list(batch["outcome"][-3:]) == [-1, 1, -1]
    assert batch["outcome"][0] == (1 if whole.winner == "white" else -1)
    np.testing.assert_allclose(batch["value"], batch["outcome"], atol=1e-6)
    for number, place in enumerate(batch["route_turn"][batch["route_policy"] == 1][:-3]):
        assert after(whole, number).legal_turns()[place] == whole.turns[number]

    with pytest.raises(gipfel.Error, match="already holds shards"):
        gipfel.write_shards(games.folder / "games/0000000.txt", tmp_path / "a")
    with pytest.raises(gipfel.Error, match="game 2 starts from a set position"):
        gipfel.write_shards([whole, gipfel.Game(whole.rules, whole.position)], tmp_path / "b")
    assert not (tmp_path / "b").exists()


def test_a_sample_is_its_games_position_with_its_outcome(games, everything):
    played = recorded_games(games)
    some = gipfel.select(everything, slice(None, None, 11))
    live = [after(played[g], t) for g, t in zip(some["game"], some["turn"], strict=True)]
    expected = gipfel.inputs(live)
    assert_same({name: some[name] for name in expected}, expected)
    won = [played[g].winner == at.mover for g, at in zip(some["game"], live, strict=True)]
    np.testing.assert_array_equal(some["outcome"], np.where(won, 1, -1))


def test_the_policy_lies_on_legal_actions(everything):
    np.testing.assert_allclose(everything["policy"].sum(axis=1), 1, atol=1e-5)
    assert not everything["policy"][~everything["legal"]].any()
    padded = gipfel.padded_routes(everything)
    np.testing.assert_allclose(padded["route_policy"].sum(axis=1), 1, atol=1e-5)
    np.testing.assert_array_equal(padded["route_mask"].sum(axis=1), everything["route_count"])


def test_lambda_runs_from_the_search_to_the_outcome(games):
    [batch] = games.samples(10_000, td_lambda=0)
    np.testing.assert_array_equal(batch["value"], batch["search_value"])
    with pytest.raises(gipfel.Error, match="0 to 1"):
        games.samples(td_lambda=2)


def test_a_symmetry_of_the_arrays_is_that_of_the_game(games):
    def routes(batch):
        return sorted(zip(batch["route_action"], batch["route_facts"].tolist(), strict=True))

    game = after(recorded_games(games)[0], 12)
    for symmetry in range(12):
        moved = gipfel.transformed(gipfel.inputs(game), symmetry)
        expected = gipfel.inputs(game.transformed(symmetry).position, game.rules)
        np.testing.assert_array_equal(moved["board"], expected["board"])
        assert routes(moved) == routes(expected)


def test_a_symmetry_moves_the_policy_with_the_routes(everything):
    count = len(everything["value"])
    moved = gipfel.transformed(everything, np.arange(count) % 12)
    policy = np.zeros_like(moved["policy"])
    sample = np.repeat(np.arange(count), moved["route_count"])
    np.add.at(policy, (sample, moved["route_action"]), moved["route_policy"])
    np.testing.assert_allclose(policy, moved["policy"], atol=1e-6)
    assert moved["legal"][sample, moved["route_action"]].all()


def test_shuffling_loses_nothing(games, everything):
    batches = list(gipfel.shuffled(games.samples(100), 64, buffer=500))
    assert {len(batch["value"]) for batch in batches[:-1]} == {64}
    mixed = gipfel.concatenate(batches)
    assert (mixed["turn"] != everything["turn"]).mean() > 0.9
    assert_same(gipfel.select(mixed, np.lexsort((mixed["turn"], mixed["game"]))), everything)


def test_the_loss_is_that_of_the_models_own_policy(games, everything, exported):
    some = gipfel.select(everything, slice(None, None, 13))
    feed = {name: some[name] for name in ("board", "counters")}
    outputs = onnxruntime.InferenceSession(exported).run(["action_logits", "fact_weights"], feed)
    model, played, routes = (
        gipfel.Model(inference="eigen"),
        recorded_games(games),
        gipfel.padded_routes(some),
    )
    for i, loss in enumerate(gipfel.policy_loss(some, *outputs)):
        policy = model.evaluate(after(played[some["game"][i]], some["turn"][i]))[1]
        logs = np.log(list(policy.values()))[routes["route_turn"][i]]
        assert loss == pytest.approx(-logs @ routes["route_policy"][i], abs=1e-3)


def test_the_npz_export_holds_the_same(games, everything, program, tmp_path):
    program("export", games.folder, "--format", "npz", "--out", tmp_path / "new/a.npz")
    stored = np.load(tmp_path / "new/a.npz")
    assert_same(dict(stored), everything)
    assert stored.zip.comment == b"gipfel-samples 1"


def test_games_with_potentials_are_recorded_but_give_no_arrays(tmp_path):
    run = gipfel.selfplay("default", tmp_path / "run", games=2, rules=["ultimate"], seed=1)
    assert [game.rules for game in recorded_games(run)] == ["ultimate"] * 2
    with pytest.raises(gipfel.Error, match="potentials"):
        list(run.samples())


def test_a_damaged_shard_is_named_and_spoils_no_export(games, program, tmp_path):
    shards = shutil.copytree(games.folder / "shards", tmp_path / "shards")
    (shards / "0000002.shard").write_bytes((shards / "0000002.shard").read_bytes()[:-1])
    with pytest.raises(gipfel.Error, match=r"0000002\.shard: its checksum"):
        list(gipfel.samples(shards))
    (tmp_path / "a.npz").write_text("earlier")
    said = program("export", shards, "--format", "npz", "--out", tmp_path / "a.npz", check=False)
    assert "0000002.shard" in said
    assert (tmp_path / "a.npz").read_text() == "earlier"
    with pytest.raises(gipfel.Error, match="no shards"):
        gipfel.samples(tmp_path / "none")
