;;;; Tic-tac-toe. Play it with: schemely examples/tic-tac-toe.scm -e "(play-tic-tac-toe)"
;;;;
;;;; A state lists the nine squares row by row, each x, o or -. X moves first, and is MAX.

(define ttt-start '(- - - - - - - - -))

(define ttt-lines '((0 1 2) (3 4 5) (6 7 8) (0 3 6) (1 4 7) (2 5 8) (0 4 8) (2 4 6)))

(define (ttt-turn board)
  (if (odd? (count (lambda (square) (eq? square '-)) board)) 'x 'o))

(define (ttt-won? board player)
  (any (lambda (line) (every (lambda (index) (eq? (list-ref board index) player)) line))
       ttt-lines))

(define (ttt-gc board)
  (let ((player (ttt-turn board)))
    (filter-map (lambda (square index)
                  (and (eq? square '-)
                       (append (list-head board index)
                               (list player)
                               (list-tail board (+ index 1)))))
                board
                (iota 9))))

(define (ttt-end? board)
  (or (ttt-won? board 'x) (ttt-won? board 'o) (not (memq '- board))))

;; The value to X.
(define (ttt-eval board)
  (cond ((ttt-won? board 'x) 1)
        ((ttt-won? board 'o) -1)
        (else 0)))

(define (ttt-show board)
  (unless (null? board)
    (format #t "~a ~a ~a~%" (first board) (second board) (third board))
    (ttt-show (cdddr board))))

(define (play-tic-tac-toe)
  (play-game ttt-start ttt-gc ttt-end? ttt-eval 9 ttt-show))
