import functools
import random
import runpy

import numpy as np
import pytest
import torch

import gipfel
from gipfel.fingerprint import fingerprint

PIE = {"rules": "standard pie=true", "opening_turns": 0}


def first_turn(game):
    return game.legal_turns()[0]


def test_a_bot_plays_as_the_search_that_it_wraps(tmp_path):
    model = gipfel.Model()

    def searching(game):
        return model.search(game, simulations=8)[0].turn

    found = gipfel.match({"bot": searching}, "random", tmp_path, games=4)
    assert (found.result["players"][0], found.result["wins"]) == ("searching", 4)
    record = gipfel.read_records(tmp_path / "games.txt")[0]
    replay = gipfel.Game()
    for number, turn in enumerate(record.game.turns):
        assert number < 4 or replay.mover == "black" or turn == searching(replay)
        replay.play(turn)


def test_bots_play_in_ladders_and_studies_and_with_potentials(root, tmp_path):
    def careless(game):
        turn = random.Random(game.position).choice(game.legal_turns())
        game.play(turn)  # The game is the bot's own copy.
        return turn

    players = [{"bot": careless}, {"bot": first_turn, "name": "first"}, {"type": "classic"}]
    changes = {"players": players, "players.2.depth": 1, "players.1.bot": careless, "games": 2}
    ladder = gipfel.run(root / "configs/ladder.yaml", tmp_path / "ladder", changes)
    ratings = {each["player"] for each in ladder.result["ratings"]}
    assert ratings == {"careless", "first", "classic depth 1"}
    study = {"kind": "balance", "players": players[:1], "games": 4, "opening_turns": 4}
    assert gipfel.run(study, tmp_path / "study").result["rows"][0]["games"] == 4
    found = gipfel.match(players[0], "random", tmp_path / "match", games=2, rules="ultimate")
    assert found.result["games"] == 2


@pytest.mark.parametrize("black_value", [-0.5, 0.5])
def test_a_bot_with_values_opens_evenly_and_takes_the_better_side(black_value, tmp_path):
    def judging(game):
        return first_turn(game), black_value / 10 if game.turns == ["c2"] else black_value

    gipfel.match({"bot": judging}, "random", tmp_path, games=2, **PIE)
    opened, answered = gipfel.read_records(tmp_path / "games.txt")
    assert opened.game.turns[0] == "c2"
    assert answered.swapped == (black_value < 0)


def test_a_bot_without_values_opens_as_it_likes_and_never_swaps(tmp_path):
    def last_turn(game):
        return game.legal_turns()[-1]

    gipfel.match({"bot": last_turn}, "random", tmp_path, games=2, **PIE)
    opened, answered = gipfel.read_records(tmp_path / "games.txt")
    assert (opened.game.turns[0], answered.swapped) == (last_turn(gipfel.Game()), False)


def test_a_bots_values_and_policies_become_samples(tmp_path):
    def two_turns(game):
        first, *others = game.legal_turns()
        return first, np.float32(0.25), {first: np.int64(30)} | dict.fromkeys(others[:1], 10)

    [batch] = gipfel.selfplay({"bot": two_turns}, tmp_path, games=2, seed=1).samples()
    np.testing.assert_allclose(batch["search_value"], 0.25, atol=1e-4)
    routes = gipfel.padded_routes(batch)
    shares = [(routes["route_policy"] * (routes["route_turn"] == i)).sum(1) for i in (0, 1)]
    np.testing.assert_allclose(np.median(shares, axis=1), [0.75, 0.25], atol=0.01)


def test_a_bot_that_gives_only_turns_teaches_them_and_the_outcome(tmp_path):
    [batch] = gipfel.selfplay({"bot": first_turn}, tmp_path, games=4, seed=1).samples(10_000)
    assert set(batch["outcome"]) == {-1, 1}
    np.testing.assert_allclose(batch["value"], batch["outcome"], atol=1e-6)
    assert (gipfel.padded_routes(batch)["route_policy"][:, 0] == 1).all()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("e5", r"(?s)function:wrong: turn 'e5'.*position: "),
        (None, "must return a turn's text.* returned 'None'"),
        (("c2", 2), "its value is 2, and must be from -1 to 1"),
        (("c2", float("nan")), "its value is nan"),
        (("c2", "high"), "ValueError"),
        (("c2", 0, [1]), "policy must be a dict"),
        (("c2", 0, {"e5": 1}), "its policy: turn 'e5'"),
        (("c2", 0, {"c2": -1}), "not negative"),
        (("c2", 0, {"c2": 0}), "every weight is 0"),
    ],
)
def test_a_wrong_answer_stops_the_run(answer, message, tmp_path):
    def wrong(_):
        return answer

    # On two threads either bot could fail first, and the second has another name.
    with pytest.raises(gipfel.Error, match=message):
        gipfel.match({"bot": wrong}, {"bot": wrong}, tmp_path, games=2, opening_turns=0, threads=1)


def test_a_bots_exception_is_the_cause(tmp_path):
    with pytest.raises(gipfel.Error, match="ZeroDivisionError") as caught:
        gipfel.match({"bot": lambda _: 1 / 0}, "random", tmp_path, games=4, threads=2)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_bot_must_be_a_function_and_has_no_search_settings(tmp_path):
    for player, message in (
        (first_turn, 'as {"bot": function}'),
        ("bot", "a bot is a Python function"),
        ({"bot": "mine.py"}, "a bot is a Python function"),
        ({"bot": first_turn, "simulations": 8}, "does not apply to a player of type bot"),
    ):
        with pytest.raises(gipfel.Error, match=message):
            gipfel.match(player, "random", tmp_path)


def test_a_run_resumes_only_with_the_same_bot(tmp_path):
    def choosing(place):
        return {"bot": lambda game: game.legal_turns()[place]}

    gipfel.match(choosing(0), "random", tmp_path, games=2)
    assert gipfel.match(choosing(0), "random", tmp_path, games=4).result["games"] == 4
    with pytest.raises(gipfel.Error, match="changed"):
        gipfel.match(choosing(-1), "random", tmp_path, games=6)


def test_a_fingerprint_follows_code_and_constants_but_not_counters(root, tmp_path):
    class Searcher:
        def __init__(self, depth):
            self.depth, self.calls = depth, 0

        def __call__(self, game):
            self.calls += 1
            return game.legal_turns()[self.depth]

    def script(text):
        (tmp_path / "bot.py").write_text(f"{text}\ndef bot(game): return helper(DEPTH)")
        return runpy.run_path(tmp_path / "bot.py")["bot"]

    used = Searcher(1)
    used(gipfel.Game())
    assert fingerprint(used) == fingerprint(Searcher(1))
    different = [
        Searcher(1),
        Searcher(2),
        *(functools.partial(first_turn, depth=depth) for depth in (1, 2)),
        *(functools.partial(first_turn, weights=np.full(2, each)) for each in (1, 2)),
        *(functools.partial(first_turn, network=torch.nn.Linear(2, 2)) for _ in range(2)),
        functools.partial(first_turn, model=gipfel.Model()),
        functools.partial(first_turn, model=gipfel.Model(root / "models/potentials.safetensors")),
        script("DEPTH = 1\ndef helper(n): return n + 1"),
        script("DEPTH = 2\ndef helper(n): return n + 1"),
        script("DEPTH = 2\ndef helper(n): return n - 1"),
    ]
    assert len(set(map(fingerprint, different))) == len(different)
