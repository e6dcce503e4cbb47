"""A GTP engine for tests, which plays the first legal move.

Its arguments choose habits: `set-up` offers GRhino's command; and when asked for a move, `die`
exits, `cheat` plays a1 and `sleep` never answers.
"""

import sys
import time

from schemely.course.games.othello.rules import PASS, Position

habits = sys.argv[1:]
position = Position.start()
for line in sys.stdin:
    command, *words = line.split()
    answer = "="
    if command in ("play", "genmove") and not position.moves():
        position = position.play(PASS)
    legal = {position.rules.name(move): move for move in position.moves()}
    if command == "quit":
        break
    if command == "list_commands":
        answer = "= play\ngenmove" + "\ngrhino-setup_board" * ("set-up" in habits)
    elif command == "boardsize":
        answer = "=" if words == ["8"] else "? unacceptable size"
    elif command == "clear_board":
        position = Position.start()
    elif command == "grhino-setup_board":
        position = Position.from_text(*words)
    elif words[0] != {"x": "black", "o": "white"}[position.player]:
        answer = "? wrong colour"
    elif command == "play":
        if words[1] in legal and "set-up" not in habits:
            position = position.play(legal[words[1]])
        else:
            answer = "? illegal move"
    elif "die" in habits:
        sys.exit("out of cheese")
    elif "sleep" in habits:
        time.sleep(60)
    else:
        name = "a1" if "cheat" in habits else next(iter(legal))
        position = position.play(legal.get(name, PASS))
        answer = f"= {name.upper()}"
    print(answer, end="\n\n", flush=True)
