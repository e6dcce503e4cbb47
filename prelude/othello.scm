;;;; Othello strategies. A strategy is called as (strategy board player), and returns a move.

;;; The size of the board that `othello-start` and `play-othello` use: an even number from 4 up.
(define board-size 8)
