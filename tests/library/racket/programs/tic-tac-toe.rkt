#lang racket
;; Tic-tac-toe with alpha-beta, as a first course's project.
(require racket/list racket/string)

(struct game (cells turn) #:transparent)
(define start (game (make-list 9 '_) 'X))
(define lines '((0 1 2) (3 4 5) (6 7 8) (0 3 6) (1 4 7) (2 5 8) (0 4 8) (2 4 6)))

(define (winner g)
  (for/or ([line (in-list lines)])
    (match (map (curry list-ref (game-cells g)) line)
      [(list p p p) #:when (not (eq? p '_)) p]
      [_ #f])))

(define (moves g)
  (if (winner g) empty (indexes-of (game-cells g) '_)))

(define (play g square)
  (match-define (game cells turn) g)
  (game (list-set cells square turn) (match turn ['X 'O] ['O 'X])))

(define visited 0)
(define (negamax g [alpha -inf.0] [beta +inf.0] #:depth [depth 9])
  (set! visited (add1 visited))
  (cond
    [(winner g) -1]
    [(or (zero? depth) (empty? (moves g))) 0]
    [else
     (let/ec return
       (for/fold ([best -2]) ([square (moves g)])
         (define value (- (negamax (play g square) (- beta) (- (max alpha best)) #:depth (sub1 depth))))
         (when (>= value beta) (return value))
         (max best value)))]))

(define (show g)
  (for ([row 3])
    (displayln (string-join (map ~a (take (drop (game-cells g) (* 3 row)) 3)) "|"))))

(define (choose g)
  (argmin (λ (square) (negamax (play g square) #:depth 4)) (moves g)))

(define (ask g)
  (printf "Row and column for ~a? " (game-turn g))
  (play g (+ (* 3 (read)) (read))))

(let loop ([g start])
  (cond [(empty? (moves g))
         (show g)
         (printf "Winner: ~a after ~a states~%" (or (winner g) "nobody") visited)
         (println g)]
        [(eq? (game-turn g) 'X) (loop (ask g))]
        [else (define square (choose g))
              (printf "O takes ~a\n" square)
              (loop (play g square))]))
