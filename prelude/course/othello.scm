;;;; Othello strategies. A strategy is called as (strategy board player), and returns a move.

;;; The size of the board that `othello-start` and `play-othello` use: an even number from 4 up.
(define board-size 8)

;;; The Othello strategy that plays any legal move, at random.
(define (random-player board player)
  (let ((moves (legal-moves board player)))
    (if (null? moves)
        'pass
        (list-ref moves (random (length moves))))))

;;; An Othello strategy that looks `depth` moves ahead with the current `ab-minimax`.
;;; `(eval-fn board max-player)` gives a board's value to the strategy's player.
(define (create-minimax-player eval-fn depth)
  (unless (procedure? eval-fn)
    (error "The evaluation function must be a procedure, not" eval-fn))
  (unless (exact-positive-integer? depth)
    (error "To choose a move, the depth must be a whole number, 1 or more, not" depth))
  (named-lambda (minimax-player board player)
    (let ((moves (legal-moves board player))
          (search (in-our-form (%student-procedure 'ab-minimax 'create-minimax-player) player))
          (score (checked-evaluation (evaluation-for eval-fn player))))
      (if (null? moves)
          'pass
          (let* ((start (board-for player board))
                 (result (search start othello-gc othello-end?
                                 (lambda (board) (score board #t))
                                 depth))
                 (chosen (board-after-first-move result)))
            (or (find (lambda (move) (equal? (make-move board player move) chosen)) moves)
                (error "The game that ab-minimax found must begin with a legal move, not with"
                       chosen)))))))

;; The state of the root's child on the way to a search's final node.
(define (board-after-first-move result)
  (let ((boards (and (result? result) (states-in-node (result-node result)))))
    (if (and boards (pair? (cdr boards)))
        (second boards)
        (error "ab-minimax must return (value final-node), with a node below the root, not"
               result))))

;; The same pieces, with `player` to move.
(define (board-for player board)
  (cons player (cdr board)))

;;; The strongest Othello strategy, which takes at most about `seconds` a move. It searches ever
;;; deeper, and plays perfectly once it can see to the end.
(define (create-timed-player seconds)
  (let ((seconds (%prepare-timed-player seconds)))
    (named-lambda (timed-player board player)
      (%timed-move seconds board player))))

;;; Reports how well `(eval-fn board max-player)` chooses Othello moves, in 600 stored positions:
;;; where it stands, its worst choices, and whether it beats the one that was rated last. Returns
;;; the mean number of discs that its choices lose against the best.
(define (rate-evaluation eval-fn)
  (unless (procedure? eval-fn)
    (error "rate-evaluation takes your evaluation procedure, with no quote, not" eval-fn))
  (let ((takes-player? (not (eqv? (procedure-arity-max (procedure-arity eval-fn)) 1))))
    (define (scores board)
      (let ((score (checked-evaluation
                    (if takes-player? (evaluation-for eval-fn (board-player board)) eval-fn))))
        (map (lambda (child) (score child #t)) (othello-gc board))))
    ;; So that `random` brings no luck, and what the evaluation prints does not bury the report.
    (%report-rating eval-fn
                    takes-player?
                    (fluid-let ((*random-state* (make-random-source)))
                      (parameterize ((current-output-port (open-output-string)))
                        (map scores (%boards-to-rate)))))))

;;;; Playing Othello.

;;; The Othello strategy that asks you. Type a move as `d3`, `4 3` or `(4 3)`, or type `hint`,
;;; `undo` or `quit`. It returns the last two as symbols, which `play-othello` obeys.
(define (human-player board player)
  (if (null? (legal-moves board player))
      'pass
      (let ((board (board-for player board)))
        (ask-move (sentence (othello-side player) " to move (such as "
                            (%othello-move-name board (car (legal-moves board player)))
                            ", or hint, undo, quit): ")
                  (lambda (words) (%interpret-othello-move board words))
                  (lambda () (%othello-hint board))))))

;;; Plays and shows a game of Othello between two strategies, such as `human-player`,
;;; `random-player` or one from `create-minimax-player`, and returns X's pieces minus O's. X moves
;;; first. The board's size is `board-size`.
(define (play-othello x-strategy o-strategy)
  (check-strategy x-strategy 'x)
  (check-strategy o-strategy 'o)
  (when (memq human-player (list x-strategy o-strategy))
    (say "Othello: trap a line of your opponent's pieces to turn it. * marks your moves."))
  (piece-difference
   (play-turns (othello-start)
               othello-chooser
               (lambda (board)
                 (othello-turn board (if (eq? (board-player board) 'x) x-strategy o-strategy)))
               "all that followed it")))

;; The player to move, or #f if they can only pass.
(define (othello-chooser board)
  (and (pair? (legal-moves board (board-player board))) (board-player board)))

(define (othello-turn board strategy)
  (let ((player (board-player board)))
    (fresh-line)
    (newline)
    (%show-board board (eq? strategy human-player))
    (cond ((othello-end? board) (say (%paint 'bold (othello-verdict board))) 'stop)
          ((not (othello-chooser board))
           (say (othello-side player) " has no move, and passes.")
           (make-move board player 'pass))
          (else
           ;; A strategy gets a copy, so that one that changes its board cannot change the game.
           (let ((move (strategy (tree-copy board) player)))
             (case move
               ((quit) (say "The game was left unfinished.") 'stop)
               ((undo) 'undo)
               (else
                (say (othello-side player) " plays " (%othello-move-name board move) ".")
                (make-move board player move))))))))

(define (check-strategy strategy player)
  (unless (procedure? strategy)
    (error (sentence (othello-side player) "'s strategy must be a procedure, such as "
                     "random-player, not")
           strategy)))

(define (othello-side player)
  (if (eq? player 'x) "X" "O"))

(define (othello-verdict board)
  (let ((x (count-pieces board 'x))
        (o (count-pieces board 'o)))
    (if (= x o)
        (sentence "A draw, " x " to " o ".")
        (sentence (othello-side (if (> x o) 'x 'o)) " wins, " (max x o) " to " (min x o) "."))))
