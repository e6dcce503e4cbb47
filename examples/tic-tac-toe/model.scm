;;;; The model answer. To play: schemely examples/tic-tac-toe/model.scm -e "(play-tic-tac-toe)"

(load "support/board.scm")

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

(define (play-tic-tac-toe)
  (play-game ttt-start ttt-gc ttt-end? ttt-eval 9 ttt-show))
