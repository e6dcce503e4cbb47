#lang htdp/isl
(define-struct cell (n))
(list 1 'a "s" empty true false #\a (list 2))
(make-cell (make-posn -0.25 (/ 1 3)))
(sqrt 2)
12.5
