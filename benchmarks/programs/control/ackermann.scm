;; Ackermann's function, which goes up and down 500 calls again and again.  Expect: 509
(define (ack m n)
  (cond ((= m 0) (+ n 1))
        ((= n 0) (ack (- m 1) 1))
        (else (ack (- m 1) (ack m (- n 1))))))
(define (run) (ack 3 6))
(display (run))
(newline)
