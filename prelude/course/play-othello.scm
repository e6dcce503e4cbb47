;;;; Playing Othello.

;;; The Othello strategy that asks you. Type a move as `d3`, `4 3` or `(4 3)`, or type `hint`,
;;; `undo` or `quit`. It returns the last two as symbols, which `play-othello` obeys.
(define (human-player board player)
  (if (null? (legal-moves board player))
      'pass
      (let ((board (cons player (cdr board))))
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
  ;; `earlier` holds the boards on which a strategy has chosen a move, latest first.
  (let turn ((board (othello-start)) (earlier '()))
    (let* ((player (board-player board))
           (strategy (if (eq? player 'x) x-strategy o-strategy)))
      (fresh-line)
      (newline)
      (%show-board board (eq? strategy human-player))
      (cond ((othello-end? board)
             (say (%paint 'bold (othello-verdict board)))
             (piece-difference board))
            ((null? (legal-moves board player))
             (say (othello-side player) " has no move, and passes.")
             (turn (make-move board player 'pass) earlier))
            (else
             ;; A strategy gets a copy, so that one that changes its board cannot change the game.
             (let ((move (strategy (tree-copy board) player)))
               (case move
                 ((quit)
                  (say "The game was left unfinished.")
                  (piece-difference board))
                 ((undo)
                  (let ((back (find-tail (lambda (old) (eq? (board-player old) player)) earlier)))
                    (say (if back
                             "Your last move is taken back, and all that followed it."
                             "You have no move to take back."))
                    (if back
                        (turn (car back) (cdr back))
                        (turn board earlier))))
                 (else
                  (say (othello-side player) " plays " (%othello-move-name board move) ".")
                  (turn (make-move board player move) (cons board earlier))))))))))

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
