"""Stands between a search and its game, and writes the record."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager

from schemely.compiler.convention import Request
from schemely.course.examiner.nested import subtrees
from schemely.course.examiner.positions import Position, TooLarge
from schemely.course.examiner.record import Question, SearchRecord, Waste
from schemely.data.errors import LimitExceeded, SchemeError, wrong_argument_count
from schemely.data.hashing import equal_key, eqv_key
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import FALSE, NIL, TRUE, Procedure, Symbol, Value, list_items, make_list
from schemely.runtime.limits import Budget
from schemely.runtime.machine import Machine

# The steps that a new question earns, and that an old one costs.
_EARNED, _SPENT = 2000, 20
_MOST_BEYOND = 400
# Where a position keeps the answer to each question.
_ANSWERS = {Question.CHILDREN: "children", Question.IS_OVER: "is_over", Question.SCORE: "score"}


class Watcher:
    """Records a search's questions. `hand_over` makes a state into one that it may keep. If the
    search `takes_player`, it is told that MAX is x, and may ask for a score as o sees it."""

    def __init__(
        self,
        record: SearchRecord,
        machine: Machine,
        budget: Budget,
        hand_over: Callable[[Value], Value],
        takes_player: bool = False,
    ) -> None:
        self._takes_player = takes_player
        self._record = record
        self._false = NIL if machine.dialect.false_is_empty else FALSE
        self._budget = budget
        self._hand_over = hand_over
        self._by_identity: defaultdict[Hashable, list[Position]] = defaultdict(list)
        self._by_content: defaultdict[Hashable, list[Position]] = defaultdict(list)
        self._unindexed: list[Position] = []
        self._current = record.puzzle.root
        # Equal numbers cannot be told apart. After a doubtful choice no waste is certain.
        self._is_lost = False
        self._beyond_count = 0
        # A failure of the game's own procedures, which is no fault of the search.
        self.broken_game: SchemeError | None = None
        self.start = self._give(record.puzzle.root, hand_over(record.puzzle.root.state))

    def procedure(self, question: Question) -> Procedure:
        rules = self._record.puzzle.rules

        def watched(depth: int, *arguments: Value) -> Value:
            is_opposed = False
            if question is Question.SCORE and len(arguments) == 2 and type(arguments[1]) is Symbol:
                self._record.gave_player = True
                is_opposed = self._takes_player and arguments[1] is Symbol("o")
            elif len(arguments) != 1:
                raise wrong_argument_count(watched, arguments)
            position, is_certain = self._find(question, arguments[0])
            known = vars(position)
            if rules.run_scheme and not (_ANSWERS[question] in known and "is_over" in known):
                raise Request(
                    lambda depth: self._answer(question, position, is_certain, True, is_opposed)
                )
            return self._answer(question, position, is_certain, False, is_opposed)

        return describe(watched, ProcedureInfo(Symbol(question.value), 1, 1))

    def _give(self, position: Position, state: Value) -> Value:
        self._record.states[position] = state
        self._by_identity[eqv_key(state)].append(position)
        self._unindexed.append(position)
        return state

    def _states_below(self, position: Position) -> list[Value]:
        states, children = self._record.states, position.children
        if children and children[0] not in states:
            # The search's copy of a nested list already holds the children.
            parts = position.puzzle.rules.children is subtrees and list_items(states[position])
            if not parts or len(parts) != len(children):
                parts = [self._hand_over(child.state) for child in children]
            return list(map(self._give, children, parts))
        return [states[child] for child in children]

    def _find(self, question: Question, state: Value) -> tuple[Position, bool]:
        """The position that the search means, and whether it can mean no other."""
        found = self._by_identity.get(eqv_key(state))
        if found is None:
            for position in self._unindexed:
                self._by_content[equal_key(self._record.states[position])].append(position)
            self._unindexed.clear()
            found = self._by_content.get(equal_key(state))
        if found is None:
            self._record.stranger = question, state
            raise SchemeError(f"{question.value} was given something that is not a state:", state)
        return (found[0], True) if len(found) == 1 else self._likeliest(question, found)

    def _likeliest(self, question: Question, found: list[Position]) -> tuple[Position, bool]:
        """A search goes on near where it is, to what is new and can still matter."""
        record, current = self._record, self._current
        path = set(current.path())
        near = [each for each in found[-200:] if each.parent in path or each in path]
        new = [each for each in near if (question, each) not in record.asked]
        if not near:
            self._is_lost = True
            return found[-1], False
        chosen = max(
            new or near,
            key=lambda each: (each is current, not record.bounds.closing(each), each.ply),
        )
        rivals = [each for each in near if each is not chosen and (each in new or each is current)]
        self._is_lost |= any(each.parent is not chosen.parent for each in rivals)
        return chosen, not rivals

    def _answer(
        self,
        question: Question,
        position: Position,
        is_certain: bool,
        must_ask: bool,
        is_opposed: bool,
    ) -> Value:
        if must_ask:
            self._ask_game(question, position, self._budget.paused())
        answer = getattr(position, _ANSWERS[question])
        self._note(question, position, is_certain)
        if question is Question.CHILDREN:
            return make_list(self._states_below(position))
        if question is Question.IS_OVER:
            return TRUE if answer else self._false
        return -answer if is_opposed else answer

    def _ask_game(
        self, question: Question, position: Position, pause: AbstractContextManager[None]
    ) -> None:
        is_fair = position not in self._record.beyond
        try:
            with pause:
                if position.is_over or position.is_leaf:
                    is_fair &= question is not Question.CHILDREN
                else:
                    is_fair &= question is not Question.SCORE
                getattr(position, _ANSWERS[question])
        except SchemeError as error:
            if is_fair:
                self.broken_game = error
            elif isinstance(error, TooLarge):
                raise _overrun() from None
            raise

    def _note(self, question: Question, position: Position, is_certain: bool) -> None:
        record = self._record
        self._current = position
        count = record.asked[question, position] = record.asked.get((question, position), 0) + 1
        self._budget.grant(_EARNED if count == 1 else -_SPENT)
        if count > 1:
            return
        is_beyond = position in record.beyond
        if question is Question.CHILDREN:
            if is_beyond or position.is_leaf:
                record.beyond.update(position.children)
            self._beyond_count += is_beyond
            if self._beyond_count > _MOST_BEYOND:
                raise _overrun()
        elif not is_beyond and position.is_leaf:
            if question is Question.SCORE:
                closing = record.bounds.closing(position)
                if closing and is_certain and not self._is_lost:
                    is_late = record.bounds.is_settled(record.puzzle.root)
                    record.suspects.append(Waste(position, closing, is_late))
                record.bounds.see(position)
            elif record.puzzle.rules.score is not None:
                return
            record.seen[position] = None


def _overrun() -> LimitExceeded:
    return LimitExceeded("The search goes on far past where it should stop")
