;; Every other item of a list of 1,000, by plain recursion, many times.  Expect: 100000
(define (every-other items)
  (if (null? items) '() (cons (car items) (every-other (cddr items)))))
(define items (iota 1000))
(define (run)
  (do ((turn 0 (+ turn 1)) (total 0 (+ total (length (every-other items))))) ((= turn 200) total)))
(display (run))
(newline)
