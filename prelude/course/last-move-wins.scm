;;;; What Nim and the coin strip share: playing against a search, and listing the game in a node.
;;;; For each game, `(describe before after)` puts a move into words, or gives #f if it is no move.

;; `(ask state)` is as for `take-turns`. `(advise state)` gives `(value next-state)`.
(define (play-until-stuck start game-end? show describe ask advise)
  (define (in-words state next)
    (or (describe state next) (sentence "go to " next)))
  (define (verdict state users-turn?)
    (and (game-end? state) (stuck-verdict users-turn?)))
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

;; The advice that `minimax` would give, without the wait, where a formula tells the lost states.
(define (advice-from-formula lost? get-children)
  (lambda (state)
    (let* ((children (get-children state))
           (winning (find lost? children)))
      (if winning (list 1 winning) (list -1 (car children))))))

(define (two-numbers? words)
  (and (two-items? words) (every exact-integer? words)))

;; A search's whole result will do in place of its node.
(define (print-described-game node game-end? describe)
  (let ((game (game-in-node (if (result? node) (result-node node) node))))
    (for-each game-end? game)           ; It refuses what is not a state of this game.
    (say "Start: " (car game))
    (for-each-move game
                   (lambda (player before after)
                     (say player ":   " after "  "
                          (or (describe before after) "is not a legal move"))))
    (let ((player (player-after (length (cdr game)))))
      (if (game-end? (last game))
          (say player " cannot move, so " (player-after (length game)) " wins.")
          (say player " is to move.")))))
