;;;; What every student is given for tic-tac-toe.
;;;;
;;;; A state lists the nine squares row by row, each x, o or -. X moves first, and is MAX.

(define ttt-start '(- - - - - - - - -))

(define ttt-lines '((0 1 2) (3 4 5) (6 7 8) (0 3 6) (1 4 7) (2 5 8) (0 4 8) (2 4 6)))

(define (ttt-turn board)
  (if (odd? (count (lambda (square) (eq? square '-)) board)) 'x 'o))

(define (ttt-show board)
  (unless (null? board)
    (format #t "~a ~a ~a~%" (first board) (second board) (third board))
    (ttt-show (cdddr board))))
