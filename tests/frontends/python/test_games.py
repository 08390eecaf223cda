import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import gipfel


def test_a_game_plays_and_refuses_without_changing():
    game = gipfel.Game("standard")
    start = game.position
    assert start == "B..W/...../....../W.....B/....../...../B..W w 12 12 -"
    assert "c2" in game.legal_turns()
    game.play("c2")
    with pytest.raises(gipfel.Error, match="e5"):
        game.play("e5")
    assert (game.turns, game.mover, game.winner) == (["c2"], "black", None)
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        twin.undo()
        assert twin.position == start != game.position
    with pytest.raises(gipfel.Error, match="no turn"):
        gipfel.Game().undo()
    with pytest.raises(gipfel.Error, match="chess"):
        gipfel.Game("chess")
    assert pickle.loads(pickle.dumps(gipfel.Game("basic"))).rules == "basic"


def test_the_board_is_an_svg_with_every_piece():
    image = ElementTree.fromstring(gipfel.Game("basic")._repr_svg_())
    assert len(image.findall("{http://www.w3.org/2000/svg}circle")) == 6
    assert {"a1", "e9", "i5"} <= set(image.itertext())


def test_records_read_as_people_save_them(tmp_path):
    text = "gipfel-record: 1\r\nrules: basic\r\nwhite: Zoë\r\n\r\nC2 d1-d2\r\n"
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "a.txt").write_bytes(text.encode(encoding))
        [record] = gipfel.read_records(tmp_path / "a.txt")
        assert (record.white, record.game.turns) == ("Zoë", ["c2", "d2"])
    assert gipfel.parse_records(record.game.record())[0].game.position == record.game.position
    (tmp_path / "a.txt").write_bytes(b"c2 \xff\xfe")
    with pytest.raises(gipfel.Error, match=r"a\.txt"):
        gipfel.read_records(tmp_path / "a.txt")


def test_a_search_is_that_of_the_engine(root, program):
    program("--version")  # This builds the program.
    game = gipfel.Game()
    game.play("c2")
    model = gipfel.Model()
    best = model.search(game, simulations=300)[0]
    commands = "position startpos moves c2\ngo nodes 300\n"
    engine = subprocess.check_output(root / "build/bin/gipfel-engine", input=commands, text=True)
    assert f"bestmove {best.turn}" in engine
    assert best.variation[0] == best.turn
    assert sum(each.visits for each in model.search(game, time=0.05, threads=2)) > 0
    with pytest.raises(gipfel.Error, match="simulations"):
        model.search(game, simulatoins=5)


def test_a_policy_is_over_the_legal_turns(flat):
    game = gipfel.Game()
    value, policy = gipfel.Model(flat).evaluate(game)
    assert (value, list(policy)) == (0, game.legal_turns())
    assert list(policy.values()) == pytest.approx([1 / len(policy)] * len(policy))


def test_a_game_with_potentials_plays_and_is_searched(flat):
    start = "W.../...../....../...(wp)B../....../...../.... w 1 5 - y1/-"
    game = gipfel.Game("ultimate", start)
    assert {"Ye2", "e5>e6"} <= set(game.legal_turns())
    model = gipfel.Model()
    assert list(model.evaluate(game)[1]) == game.legal_turns()
    for refused in (gipfel.inputs, gipfel.Model(flat).evaluate):
        with pytest.raises(gipfel.Error, match="potentials"):
            refused(game)
    game.play(model.search(game, simulations=20)[0].turn)
    assert (game.turns, game.winner, game.transformed(3).turns) == (["e5>e6"], "white", ["e5>e4"])
    assert "(Bw)" in pickle.loads(pickle.dumps(game)).position
    ElementTree.fromstring(game._repr_svg_())


def test_it_loads_no_libtorch():
    code = "import gipfel; gipfel.Model(); print(open('/proc/self/maps').read())"
    libraries = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "_native/core" in libraries
    assert "libtorch" not in libraries
