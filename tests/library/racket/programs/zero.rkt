#lang racket
(define-syntax-rule (try expression ...)
  (println (list (with-handlers ([exn:fail:contract:divide-by-zero? (λ (_) 'zero)]
                                 [exn:fail:contract? (λ (_) 'contract)])
                   expression)
                 ...)))
(for* ([a '(1 1. 0 0. -100000000000000000000)] [b '(0 0. -0.)])
  (try (/ a b) (/ a 2 b) (apply / (list a b)) (modulo a b) (remainder a b) (quotient a b)))
(try (/ 1. 0) (/ 0) (/ 0.) (/ 1.+2.i 0) (modulo 'a 1) (vector-ref (vector) 0))
(try (expt 0 -1) (expt 0 -1.) (expt 0. -1) (expt -0. -1) (expt 2. 0) (expt 2 -1))
(try (log 0) (log 0.) (log 2 1) (log 8 2) (atan 0 0) (atan 1 0))
