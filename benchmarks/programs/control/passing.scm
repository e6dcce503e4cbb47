;; Takeuchi's function in continuation-passing style.  Expect: 7
(define (tak x y z k)
  (if (not (< y x))
      (k z)
      (tak (- x 1) y z
           (lambda (a)
             (tak (- y 1) z x
                  (lambda (b)
                    (tak (- z 1) x y
                         (lambda (c) (tak a b c k)))))))))
(define (run) (tak 18 12 6 (lambda (result) result)))
(display (run))
(newline)
