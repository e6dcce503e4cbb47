;;;; Racket's numbers and clocks.

(define add1 1+)
(define sub1 -1+)
(define sqr square)
(define pi 3.141592653589793)
(define natural? exact-nonnegative-integer?)
(define exact-round round->exact)
(define exact-floor floor->exact)
(define exact-ceiling ceiling->exact)
(define exact-truncate truncate->exact)
(define flonum? flo:flonum?)
(define (positive-integer? value) (and (integer? value) (> value 0)))
(define (nonnegative-integer? value) (and (integer? value) (>= value 0)))
(define (negative-integer? value) (and (integer? value) (< value 0)))
(define (integer-sqrt number) (let-values ([(root left) (exact-integer-sqrt number)]) root))
(define (quotient/remainder a b) (values (quotient a b) (remainder a b)))
(define (degrees->radians degrees) (* degrees (/ pi 180)))
(define (radians->degrees radians) (* radians (/ 180 pi)))

(define (expt base power)
  (cond [(eqv? power 0) 1]
        [(and (memv base '(0 0. -0.)) (real? power) (< power 0))
         (/ (if (exact? base) 0 (scheme:expt base (- power))))]
        [else (scheme:expt base power)]))

(define (log number [base #f])
  (cond [base (/ (log number) (log base))]
        [(eqv? number 0) (error:divide-by-zero 'log '(0))]
        [else (scheme:log number)]))

(define (atan y [x #f])
  (cond [(not x) (scheme:atan y)]
        [(and (eqv? y 0) (eqv? x 0)) (error:divide-by-zero 'atan '(0 0))]
        [else (scheme:atan y x)]))

(define (sgn number)
  (let ([sign (cond [(> number 0) 1] [(< number 0) -1] [else number])])
    (if (exact? number) sign (exact->inexact sign))))

(define (random [low #f] [high #f])
  (cond [(not low) (scheme:random 1.)]
        [high (+ low (scheme:random (- high low)))]
        [else (scheme:random low)]))

(define (random-seed seed) (random-source-pseudo-randomize! default-random-source seed 0))

(define (random-ref sequence)
  (let ([items (sequence->list sequence)])
    (list-ref items (random (length items)))))

(define current-seconds current-time)
(define (current-inexact-milliseconds) (* 1000. (current-second)))
(define (current-process-milliseconds [scope #f]) (process-time-clock))
(define (sleep [seconds 0]) (sleep-current-thread (* 1000 seconds)))
(define (collect-garbage [extent 'major]) (gc-flip) (void))
(define (current-milliseconds) (exact-floor (current-inexact-milliseconds)))

(define-syntax-rule (time body ...)
  (with-timings (λ () body ...)
    (λ (run gc real) (printf "cpu time: ~a real time: ~a gc time: ~a\n" (+ run gc) real gc))))
