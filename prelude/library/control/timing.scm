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

;;; The processor time used so far, in whole milliseconds.
(define (process-time-clock)
  (round->exact (* 1000 (runtime))))

;;; The processor time used so far, in seconds.
(define (system-clock)
  (runtime))

;;; The seconds spent collecting garbage. That counts as running, so it is always 0.
(define (gctime)
  0.)

;;; The seconds in a number of the clocks' ticks, which are milliseconds.
(define (internal-time/ticks->seconds ticks)
  (/ ticks 1000.))

;;; The whole milliseconds nearest to a number of seconds.
(define (internal-time/seconds->ticks seconds)
  (round->exact (* 1000 seconds)))

;;; Calls `(procedure finish)`. `(finish receiver)` calls `(receiver start end)` with the processor
;;; seconds at the two moments.
(define (measure-interval runtime? procedure)
  (let ((start (runtime)))
    (procedure (lambda (receiver) (receiver start (runtime))))))

;;; Waits for that many seconds.
(define (wait-interval seconds)
  (sleep-current-thread (internal-time/seconds->ticks seconds)))
