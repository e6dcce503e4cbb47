"""The boards, the exercise and the record of a search."""

import random

import pytest

from schemely import Interpreter


def match(game, setting, moves=(), opponent=0, side=0):
    return {"game": game, "setting": setting, "side": side, "opponent": opponent, "moves": moves}


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("game", "setting"), [("nim", "2 3 2"), ("coin", "(3, 5, 6)"), ("othello", "4"), ("sim", "6")]
)
def test_clicking_plays_a_game_to_its_end(visitor, game, setting, side):
    chance, moves = random.Random(side), []
    now = match(game, setting, moves, side=side)
    while True:
        position = visitor.ask("position", match=now)
        clicks = [shape["move"] for shape in position["scene"]["shapes"] if shape["move"]]
        assert len(clicks) == len(set(clicks))
        if position["isOpponentsTurn"]:
            assert not clicks
            moves.append(visitor.ask("reply", "", match=now)["move"])
        elif clicks or position["otherMoves"]:
            assert position["otherMoves"] in ([], ["pass"])
            moves.append(chance.choice(clicks + position["otherMoves"]))
        else:
            break
    assert any(word in position["status"] for word in ("win", "lose", "draw"))
    undone = visitor.ask("position", match=now | {"moves": moves[: position["undo"]]})
    assert undone["status"] == "Your turn"


@pytest.mark.parametrize(
    ("game", "setting", "cause"),
    [
        ("nim", "", "whole numbers"),
        ("nim", "2 -1", "whole numbers"),
        ("nim", "99", "up to 9"),
        ("coin", "3 3", "a box of its own"),
        ("othello", "5", "even"),
        ("sim", "1", "points"),
    ],
)
def test_a_setting_that_makes_no_game_is_refused(visitor, game, setting, cause):
    assert cause in visitor.refusal("position", match=match(game, setting))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("", "mine.scm does not define minimax."),
        ("(define (minimax s gc end?) `(1 ((9) (,s ()))))", "from (4) to (9), which is not"),
        ("(define (minimax s gc end?)\n (car 5))", "mine.scm:2"),
    ],
)
def test_a_students_faulty_player_is_reported(visitor, file, cause):
    assert cause in visitor.refusal("reply", file, match=match("nim", "4", opponent=1, side=1))


def test_our_player_ignores_the_students_file(visitor):
    reply = visitor.ask("reply", "(define (nim-gc s) '())", match=match("nim", "5", side=1))
    assert reply["move"] == "take 2 from pile 1"


@pytest.mark.parametrize("order", ["left-to-right", "right-to-left"])
def test_the_exercise_agrees_with_tree_pruned(visitor, order):
    tree = {"seed": 1, "depth": 4, "branching": 3}
    nodes = visitor.ask("exercise", tree=tree)
    leaves = {index: node["leaf"] for index, node in enumerate(nodes) if node["leaf"]}
    row = " ".join(leaf["value"] for leaf in leaves.values())
    pruned = Interpreter().eval(f"(tree-pruned (game-tree 3 '({row})) '{order})")
    struck = [index for index, leaf in leaves.items() if leaf["number"] in pruned]
    attempt = {"tree": tree, "order": order, "values": {}}
    assert visitor.ask("mark", struck=struck, **attempt)["pruned"]["mistakes"] == []
    (mistake,) = visitor.ask("mark", struck=struck[1:], **attempt)["pruned"]["mistakes"]
    assert mistake["nodes"] == struck[:1]


def test_a_value_that_is_no_number_is_named(visitor):
    attempt = {"tree": {"text": "((1 2) 3)"}, "order": "left-to-right", "struck": []}
    assert "has 'l', which is not" in visitor.refusal("mark", values={"1": "l"}, **attempt)


def test_each_search_on_offer_is_right_and_drawn_whole(visitor):
    for search in visitor.ask("searches", ""):
        found = visitor.ask("watch", "", call=search["call"])
        assert found["whose"].startswith("The built-in")
        assert found["explanation"]["kind"] == ""
        assert not any(node["hidden"] for node in found["explanation"]["nodes"])


def test_the_students_own_search_is_offered_first(visitor):
    assert visitor.ask("searches", "(define (minimax) 1)")[0]["call"].startswith("(minimax ")


def test_a_search_that_did_not_load_is_explained(visitor):
    refusal = visitor.refusal("watch", "(define (minimax a b c)", call="(minimax 1 2 3)")
    assert refusal.startswith("mine.scm does not define minimax.\nmine.scm:1: ")
