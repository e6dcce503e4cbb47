(define (double n) (* 2 n))
(define (halve n) (/ n 2))
