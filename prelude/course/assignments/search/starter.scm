;;;; Minimax, the coin strip and Othello. Put your code in place of each (to-do ...).
;;;;
;;;; Run, or `schemely -i THIS-FILE`, runs the checks. At the REPL, (self-check) gives your marks.
;;;; Take the problems in any order. To try one that needs another, borrow ours below its empty
;;;; definition, as in (use-built-in 'minimax), and take that line out when you write your own.

;; Searches to the end of a game in which whoever cannot move has lost. MAX moves first. Gives
;; (value final-node): 1 if MAX wins or -1 if MIN does, and the last node of a best game. A node is
;; (state parent-node), and the first one's parent is (). Any of several best moves will do.
(define (minimax start-state get-children game-end?)
  (to-do 'minimax))

(check-expect (minimax '(1) nim-gc nim-end?) '(1 ((0) ((1) ()))))
(check-expect (car (minimax '(2 3 2) nim-gc nim-end?)) -1)

;; A state lists the boxes that hold coins, in increasing order, for any number of coins. Gives #t
;; if they fill the boxes from 1 on with no gap, and otherwise #f.
(define (coin-end? state)
  (to-do 'coin-end?))

(check-expect (map coin-end? '((1 2 3) (3 5 6))) '(#t #f))

;; Gives the list of states one move away, in any order. A move slides one coin any distance to the
;; left, short of the next coin. Leave `state` as it was.
(define (coin-gc state)
  (to-do 'coin-gc))

(check-expect (coin-gc '(1 3)) '((1 2)))
(check-expect (car (minimax '(3 5 6) coin-gc coin-end?)) 1)

;; Gives (value final-node) as minimax does, but stops at the game's end or `depth` moves down.
;; There, (eval-fn state) is the value to MAX, whoever is to move. Skip the children that alpha and
;; beta show cannot matter.
(define (ab-minimax start-state get-children game-end? eval-fn depth)
  (to-do 'ab-minimax))

(check-expect (car (ab-minimax '((5 9 7) (3 8 6) (10 4 2)) tree-gc tree-end? tree-eval 2)) 5)
(check-expect (car (ab-minimax (othello-start) othello-gc othello-end? piece-difference 4)) -2)

;; Gives a real number that is higher the better the board is for `max-player`, x or o, whoever is
;; to move. It should judge better than the sample, piece-difference. (help 'board-ref),
;; (help 'legal-moves) and (help 'count-pieces) say how to read a board.
;; (rate-evaluation othello-eval) says how good it is.
(define (othello-eval board max-player)
  (to-do 'othello-eval))

(check-expect (real? (othello-eval (othello-start) 'x)) #t)
