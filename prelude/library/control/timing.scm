;;;; Timing a computation.

;;; Calls the thunk and gives its value. First it passes the receiver the milliseconds spent:
;;; running, collecting garbage (counted as running, so always 0), and on the wall clock.
(define (with-timings thunk receiver)
  (let* ((processor-start (runtime))
         (clock-start (real-time-clock))
         (result (thunk)))
    (receiver (round->exact (* 1000 (- (runtime) processor-start)))
              0
              (- (real-time-clock) clock-start))
    result))

;;; Calls the thunk, prints how many milliseconds that took, and gives its value.
(define (show-time thunk)
  (with-timings thunk
    (lambda (run gc real)
      (%notify
       (format #f "process time: ~a (~a RUN + ~a GC); real time: ~a" (+ run gc) run gc real)))))
