;;;; The calls in the first handout, and one for each of its other problems.
;;;;
;;;;   schemely examples/handout.scm                                      the built-in procedures
;;;;   schemely --no-solutions your-file.scm examples/handout.scm         yours

(minimax '(2 3 2) nim-gc nim-end?)

(minimax '(3 5 6) coin-gc coin-end?)

(print-coin-game (cadr (minimax '(3 5 6) coin-gc coin-end?)))

;; Alpha-beta looks four moves ahead in Othello, and the counter shows how much work that took.
(reset-child-count!)
(car (ab-minimax (othello-start) (counting othello-gc) othello-end? piece-difference 4))
(child-count)

;; X opens at d3. How does the board look to O?
(define board (make-move (othello-start) 'x '(4 3)))
(print-board board)
(othello-eval board 'o)
