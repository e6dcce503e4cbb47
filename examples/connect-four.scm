;;;; Connect Four. Play it with: schemely examples/connect-four.scm -e "(play-connect-four 4)"
;;;;
;;;; A state lists the seven columns, each with its discs from the bottom up. X moves first, and is
;;;; MAX.

(define c4-start '(() () () () () () ()))

;; Each run of four squares. A square's number is 6 times its column plus its row, from 0.
(define c4-lines
  (append-map (lambda (across up)
                (filter-map (lambda (square)
                              (and (< (+ (quotient square 6) (* 3 across)) 7)
                                   (<= 0 (+ (remainder square 6) (* 3 up)) 5)
                                   (iota 4 square (+ (* 6 across) up))))
                            (iota 42)))
              '(1 0 1 1)
              '(0 1 1 -1)))

(define (c4-squares board)
  (list->vector
   (append-map (lambda (column) (append column (make-list (- 6 (length column)) '-))) board)))

(define (c4-discs board) (apply + (map length board)))

(define (c4-gc board)
  (let ((player (if (even? (c4-discs board)) 'x 'o)))
    (filter-map (lambda (column index)
                  (and (< (length column) 6)
                       (append (list-head board index)
                               (list (append column (list player)))
                               (list-tail board (+ index 1)))))
                board
                (iota 7))))

;; For each line, how many discs X has in it, or minus how many O has. A line with both counts 0.
(define (c4-runs board)
  (let ((squares (c4-squares board)))
    (map (lambda (line)
           (let next ((line line) (run 0))
             (if (null? line)
                 run
                 (case (vector-ref squares (car line))
                   ((x) (if (< run 0) 0 (next (cdr line) (+ run 1))))
                   ((o) (if (> run 0) 0 (next (cdr line) (- run 1))))
                   (else (next (cdr line) run))))))
         c4-lines)))

(define (c4-end? board)
  (or (= (c4-discs board) 42) (any (lambda (run) (= (abs run) 4)) (c4-runs board))))

;; The value to X. A quick win is worth more than a slow one, and either more than any open lines.
(define (c4-eval board)
  (let ((runs (c4-runs board)))
    (cond ((memv 4 runs) (- 10000 (c4-discs board)))
          ((memv -4 runs) (- (c4-discs board) 10000))
          (else (apply + (map cube runs))))))

(define (c4-show board)
  (let ((squares (c4-squares board)))
    (do ((row 5 (- row 1))) ((< row 0))
      (for-each (lambda (square) (format #t "~a " (vector-ref squares square))) (iota 7 row 6))
      (newline))))

(define (play-connect-four depth)
  (play-game c4-start c4-gc c4-end? c4-eval depth c4-show))
