(define (halve n) (/ n 2))
