import functools
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import gipfel

SEARCH = {"simulations": 4}


def random_actions(mask, random):
    return (random.random(mask.shape) + mask).argmax(-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", [None, "random", SEARCH])
def test_gymnasium_accepts_the_environment(opponent):
    check_env(gipfel.env("tournament", opponent))


def test_gymnasium_makes_both_environments_by_name():
    name = "gipfel.environments:Gipf-v0"
    assert gymnasium.make(name, rules="basic").unwrapped.game.rules == "basic"
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(name, 3))
    assert isinstance(envs.unwrapped, gipfel.environments.VectorEnv)
    assert envs.reset(seed=1)[0] in envs.observation_space


def test_the_steps_reach_exactly_the_legal_turns():
    env = gipfel.env("standard")

    def replay(steps):
        env.reset()
        return [env.step(step) for step in steps][-1]

    def reached(steps, turns):
        mask = replay(steps)[4]["action_mask"]
        if len(env.game.turns) > turns:
            game = env.game
            while len(game.turns) > turns + 1:  # A forced take has ended the game.
                game.undo()
            return {game.position}
        return set().union(*(reached([*steps, step], turns) for step in np.flatnonzero(mask)))

    # This finds a turn with a choice of take, and tries every way through that turn.
    random, steps, (observation, info) = np.random.default_rng(1), [], env.reset()
    while observation["phase"] == 1:
        steps.append(random_actions(info["action_mask"], random))
        observation, _, terminated, _, info = env.step(steps[-1])
        if terminated:
            steps, (observation, info) = [], env.reset()
    game = env.game
    assert (observation["taking"] == 2).any()
    assert not info["action_mask"][:158].any()
    expected = set()
    for turn in game.legal_turns():
        game.play(turn)
        expected.add(game.position)
        game.undo()
    assert reached(steps[: len(game.turns)], len(game.turns)) == expected


@pytest.mark.parametrize("opponent", [None, "random", SEARCH])
def test_the_vector_plays_the_games_of_single_environments(opponent):
    single = functools.partial(gipfel.env, "standard", opponent, max_turns=70)
    sync = gymnasium.vector.SyncVectorEnv([single] * 5)
    vector = gipfel.vector_env(5, "standard", opponent, max_turns=70, threads=2)
    found = vector.reset(seed=7)
    assert data_equivalence(found, sync.reset(seed=7), exact=True)
    random, ended = np.random.default_rng(1), 0
    for _ in range(100):
        actions = random_actions(found[-1]["action_mask"], random)
        found = vector.step(actions)
        assert data_equivalence(found, sync.step(actions), exact=True)
        assert found[0] in vector.observation_space
        ended += (found[2] | found[3]).sum()
    assert ended >= 5


@pytest.mark.parametrize(("opponent", "expected"), [(None, {1}), ("random", {-1, 1})])
def test_the_reward_goes_to_the_side_that_stepped(opponent, expected):
    envs, random = gipfel.vector_env(16, opponent=opponent, threads=1), np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    rewards = set()
    for _ in range(200):
        sides = np.array(["white", "black"])[info["colour"]]
        _, reward, terminated, _, info = envs.step(random_actions(info["action_mask"], random))
        assert not reward[~terminated].any()
        for i in np.flatnonzero(terminated):
            assert reward[i] == (1 if envs.game(i).winner == sides[i] else -1)
            rewards.add(reward[i])
    assert rewards >= expected


def test_an_observation_is_the_networks_input_after_the_bots_turn():
    env = gipfel.env("basic", {"bot": lambda _: "c2"}, colour="black")
    observation, info = env.reset()
    expected = gipfel.inputs(env.game)
    assert (env.game.turns, info["colour"]) == (["c2"], 1)
    for name in ("board", "counters"):
        np.testing.assert_array_equal(observation[name], expected[name][0])
    assert list(np.flatnonzero(env.action_masks())) == sorted(expected["route_action"])


def test_a_network_function_gets_the_games_as_one_batch(flat):
    sizes = []

    def counting(board, counters):
        sizes.append(len(board))
        return flat(board, counters)

    opponent = {"model": counting, "simulations": 2}
    gipfel.vector_env(20, opponent=opponent, colour="black", threads=1).reset()
    assert max(sizes) >= 20


def test_an_outside_engine_is_an_opponent(root, program):
    program("--version")  # This builds the engine.
    engine = {"type": "ugi", "command": [root / "build/bin/gipfel-engine"], "simulations": 4}
    env = gipfel.env("tournament", engine, colour="black")
    env.reset()
    assert env.game.turns[0].startswith("G")


def test_a_masked_action_loses_and_a_bad_one_is_refused():
    env = gipfel.env()
    with pytest.raises(gipfel.Error, match="reset first"):
        env.step(0)
    env.reset()
    for action, message in ((196, "0 to 195"), (-1, "0 to 195"), (1.5, "integer"), ([1, 2], "1 ")):
        with pytest.raises(gipfel.Error, match=message):
            env.step(action)
    _, reward, terminated, _, info = env.step(195)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)


def test_after_an_opponents_exception_it_must_be_reset():
    env = gipfel.env(opponent={"bot": lambda _: 1 / 0}, colour="white")
    action = env.reset()[1]["action_mask"].argmax()
    for message in ("ZeroDivisionError", "reset first"):
        with pytest.raises(gipfel.Error, match=message):
            env.step(action)


def test_rules_without_actions_are_refused_by_name():
    for rules, name in (("ultimate", "potentials"), ("standard pie=true", "the pie rule")):
        with pytest.raises(gipfel.Error, match=name):
            gipfel.env(rules)


def test_the_package_needs_no_gymnasium():
    code = "import sys, gipfel; assert 'gymnasium' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_benchmark_runs(root):
    words = [root / "frontends/bench/environments.py", "--games=8", "--steps=50", "--repeats=1"]
    assert "opponent random: " in subprocess.check_output([sys.executable, *words], text=True)
