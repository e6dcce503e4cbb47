;; Output that stops at a length.
(call-with-truncated-output-string 5 (lambda (port) (write '(a b c d) port)))
(call-with-truncated-output-string 9 (lambda (port) (write '(a b c d) port)))
(with-output-to-truncated-string 7 (lambda () (let loop ((n 0)) (display n) (loop (+ n 1)))))
(call-with-truncated-output-port 3 (current-output-port) (lambda (port) (write-string "abcdef" port) (display "unreached")))
(call-with-truncated-output-string 2 (lambda (port) (dynamic-wind (lambda () #f) (lambda () (write 'long port)) (lambda () (display "left")))))
