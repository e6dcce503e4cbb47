"""The boards, the exercise and the record of a search."""

import random

import pytest
from harness import ROOT

from schemely import Interpreter
from schemely.course.catalogue import GAMES
from schemely.syntax.definitions import used_names

SOUND = (ROOT / "examples/submission.scm").read_text(encoding="utf-8")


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
        ("(define (minmax s gc end?) 1)", "You wrote minmax"),
        ("(define (minimax s gc end?) (to-do 'minimax))", "minimax is not written yet"),
        ("(define (minimax s gc end?) `(1 ((9) (,s ()))))", "illegal move, from (4) to (9)"),
        ("(define (minimax s gc end?) 'lost)", "not lost"),
    ],
)
def test_a_students_faulty_player_is_reported(visitor, file, cause):
    assert cause in visitor.refusal("reply", file, match=match("nim", "4", opponent=1, side=1))


def test_an_error_in_play_has_the_repls_report_and_the_output(visitor):
    file = '(display "loading") (define (minimax s gc end?)\n (display "thinking") (+ 1 (car 5)))'
    reply = visitor.reply("reply", file, match=match("nim", "4", opponent=1, side=1))
    assert reply["said"] == "thinking"
    assert reply["report"]["place"]["line"] == 2
    assert {"name": "s", "text": "(4)"} in reply["report"]["calls"][0]["variables"]


def test_a_helper_that_did_not_load_is_named_with_its_fault(visitor):
    file = "(define (sim-choose state) (pick state))\n(define (pick state) (if))"
    reply = visitor.reply("reply", file, match=match("sim", "6", opponent=2, side=1))
    assert "pick did not load.\nmine.scm:2: Ill-formed" in reply["report"]["hint"]["text"]


def test_an_illegal_edge_is_said_to_be_the_programs(visitor):
    now = match("sim", "6", ["A-B"], opponent=2)
    refusal = visitor.refusal("reply", "(define (sim-choose state) '(a b))", match=now)
    assert refusal.startswith("sim-choose made an illegal move.")


EVALUATION = "(define (othello-eval board player) 0)"


@pytest.mark.parametrize(
    ("file", "opponent"),
    [
        ("(define (othello-eval board player) (to-do 'othello-eval))", None),
        (EVALUATION, "Your othello-eval, with the built-in search"),
        (f"{EVALUATION} (define (ab-minimax a b c d e) 0)", "Your ab-minimax and othello-eval"),
    ],
)
def test_the_opponent_on_offer_is_the_students_own(visitor, file, opponent):
    (othello,) = (game for game in visitor.ask("games", file) if game["name"] == "othello")
    assert (othello["own"] and othello["opponents"][othello["own"]]) == opponent


@pytest.mark.parametrize("solutions", ["auto", "off"])
@pytest.mark.parametrize("search", ["", "(define (ab-minimax a b c d e) (car 5))"])
def test_an_evaluation_plays_with_our_search(visitor, search, solutions):
    now = match("othello", "4", opponent=5, side=1)
    assert visitor.ask("reply", EVALUATION + search, solutions=solutions, match=now)["move"]


def test_a_search_is_called_with_its_own_parameter_list(visitor):
    file = SOUND.replace("(define (ab-minimax", "(define (plain")
    file += "(define (ab-minimax start depth gc end? score) (plain start gc end? score depth))"
    now = match("othello", "4", opponent=4, side=1)
    assert visitor.ask("reply", file, match=now) == visitor.ask("reply", SOUND, match=now)
    call = "(ab-minimax '((5 9) (3 8)) 2 tree-gc tree-end? tree-eval)"
    assert visitor.ask("watch", file, call=call)["explanation"]["kind"] == ""


def test_no_helper_changes_what_our_code_does(visitor):
    players = """
      (define (first-line start children) (list 1 (list (car (children start)) (list start '()))))
      (define (minimax start children end?) (first-line start children))
      (define (ab-minimax start children end? score depth) (first-line start children))
      (define (othello-eval board player) 0)
      (define (coin-gc coins) '((1)))
      (define (coin-end? coins) #f)
      (define (sim-choose state) '(e f))"""
    course = [path.read_text(encoding="utf-8") for path in ROOT.glob("prelude/course/*.scm")]
    replies = [each.reply for game in GAMES.values() for each in game.opponents]
    words = {name for text in course + replies for name in used_names(text)}
    # The players' own words stay, as does the syntax that the helpers are written in.
    names = words - used_names(players) - {"quote", "."}
    assert {"best-move", "make-move", "sim-move", "opponent", "board-player", "let"} <= names
    helpers = "".join(f"\n(define (|{name}| . any) 'helper)" for name in sorted(names))
    for name, setting in {"nim": "2 3", "coin": "2", "othello": "4", "sim": "6"}.items():
        for index, opponent in enumerate(GAMES[name].opponents):
            now = match(name, setting, opponent=index, side=1)
            if opponent.needs:
                wanted = visitor.ask("reply", players, match=now)
                assert visitor.ask("reply", players + helpers, match=now) == wanted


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


@pytest.mark.parametrize(
    ("coin_gc", "cause", "line"),
    [("(car 5)", "The object 5, passed as the first", 2), ("'none", "states, not none", None)],
)
def test_a_fault_in_the_students_game_is_located(visitor, coin_gc, cause, line):
    file = f"(use-built-in 'minimax 'coin-end?)\n(define (coin-gc coins) {coin_gc})"
    reply = visitor.reply("watch", file, call="(minimax '(2 4) coin-gc coin-end?)")
    assert cause in reply["refusal"]
    assert (reply["report"]["place"] or {}).get("line") == line


def test_a_wrong_value_is_kept_beside_the_true_one(visitor):
    file = "(define (minimax start gc end?) (list 7 (list start '())))"
    found = visitor.ask("watch", file, call="(minimax '(1) nim-gc nim-end?)")["explanation"]
    assert (found["given"], found["nodes"][found["wrong_node"]]["value"]) == ("7", "1")


def test_an_evaluation_is_rated_and_compared_with_the_last(visitor):
    assert "does not define othello-eval" in visitor.refusal("rate", "")
    first = visitor.ask("rate", f"{EVALUATION} (define (rate-evaluation it) 0)")
    assert first["ladder"][first["place"]] == ["othello-eval", first["loss"]]
    signs = [it["text"] for it in first["mistakes"][0]["scene"]["shapes"] if it["look"] == "sign"]
    assert signs == ["?", "!"]
    mobility = "(define (othello-eval board player) (- (length (othello-gc board))))"
    assert visitor.ask("rate", mobility)["remarks"][0].startswith("Better than the last")
