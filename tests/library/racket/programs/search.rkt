#lang racket
(provide (all-defined-out))
(displayln "search.rkt runs once")
(define counter (box 0))
(define (tally) (unbox counter))
(define (best state children over? score #:max? max? #:depth depth)
  (set-box! counter (add1 (tally)))
  (if (or (zero? depth) (over? state))
      (values (score state) state)
      (let* ([scored (for/list ([child (children state)])
                       (let-values ([(value _) (best child children over? score #:depth (sub1 depth) #:max? (not max?))])
                         (cons value child)))]
             [top (first (sort scored (if max? > <) #:key car))])
        (values (car top) (cdr top)))))
