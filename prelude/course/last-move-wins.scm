;;;; What Nim and the coin strip share: playing against a search, and listing the game in a node.
;;;; For each game, `(describe before after)` puts a move into words, or gives #f if it is no move.

;; `(ask state)` is as for `take-turns`. `(advise state)` gives `(value next-state)`.
(define (play-until-stuck start game-end? show describe ask advise)
  (define (in-words state next)
    (or (describe state next) (sentence "go to " next)))
  (define (verdict state users-turn?)
    (and (game-end? state)
         (if users-turn? "You cannot move, so I win." "I cannot move, so you win.")))
  (define (hint state)
    (let* ((advice (advise state))
           (move (in-words state (advice-choice advice))))
      (if (> (advice-value advice) 0)
          (sentence "Hint: " move ", and you can force a win.")
          (sentence "Hint: every move loses against best play. You could " move "."))))
  (define (answer state)
    (let ((next (advice-choice (advise state))))
      (say (%paint 'cyan (sentence "My turn: I " (in-words state next) ", which leaves " next ".")))
      next))
  (take-turns start #t show verdict (lambda (state) (ask state (lambda () (hint state)))) answer))

;; Advice from the first move of the game that a search finds. A student's search may be faulty.
(define (advice-from-search search get-children game-end?)
  (lambda (state)
    (let* ((result (search state get-children game-end?))
           (game (and (result? result) (states-in-node (result-node result)))))
      (cond ((not game)
             (error "minimax must return (value (final-state parent-node)), not" result))
            ((not (equal? (car game) state))
             (error "The game that minimax returned starts at" (car game) 'not state))
            ((null? (cdr game))
             (error "The game that minimax returned has no move from" state))
            ((not (member (cadr game) (get-children state)))
             (error "The game that minimax returned starts with an illegal move, from"
                    state 'to (cadr game)))
            (else (list (result-value result) (cadr game)))))))

;; The advice that `minimax` would give, without the wait, where a formula tells the lost states.
(define (advice-from-formula lost? get-children)
  (lambda (state)
    (let* ((children (get-children state))
           (winning (find lost? children)))
      (if winning (list 1 winning) (list -1 (car children))))))

(define (two-numbers? words)
  (and (two-items? words) (every exact-integer? words)))

;; A search's whole result will do in place of its node.
(define (print-game node game-end? describe)
  (let ((game (states-in-node (if (result? node) (result-node node) node))))
    (unless game
      (error "A node must be (state parent-node), with () as the root's parent, not" node))
    (for-each game-end? game)           ; It refuses what is not a state of this game.
    (say "Start: " (car game))
    (let next ((game game) (player "MAX") (other "MIN"))
      (cond ((pair? (cdr game))
             (say player ":   " (cadr game) "  "
                  (or (describe (car game) (cadr game)) "is not a legal move"))
             (next (cdr game) other player))
            ((game-end? (car game)) (say player " cannot move, so " other " wins."))
            (else (say player " is to move."))))))
