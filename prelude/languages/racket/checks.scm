;;;; rackunit's checks. They are counted and reported as `check-expect` is, but as in Racket a file
;;;; in which all pass says nothing.

;; Inside a test case: its name, and the way out of it, which the first failure takes.
(define %test-case (scheme:make-parameter #f))

;; `(judge)` gives #f for a pass, or else the lines of the report.
(define (%run-check name place judge message)
  (let ([test-case (%test-case)] [passed? #f])
    (%hush-summary!)
    (run-check name place
               (λ ()
                 (let ([lines (judge)] [note (message)])
                   (set! passed? (not lines))
                   (and lines
                        (append (if test-case (list (~a "in the test " (car test-case))) '())
                                lines
                                (if note (list (~a note)) '()))))))
    (when (and test-case (not passed?))
      ((cdr test-case) (void)))))

;; Passes the values of the operands to the judge.
(define-syntax %checking
  (syntax-rules ()
    [(_ name judge (operand ...)) (%checking name judge (operand ...) #f)]
    [(_ name judge (operand ...) message)
     (%run-check 'name (%place) (λ () (judge operand ...)) (λ () message))]))

(define (%shown label value) (~a (~a label ":" #:min-width 10) (~v value)))

(define (%comparing same?)
  (λ (got wanted)
    (and (not (same? got wanted)) (list (%shown "expected" wanted) (%shown "got" got)))))

(define (%requiring holds?)
  (λ operands
    (and (not (apply holds? operands)) (map (λ (value) (%shown "got" value)) operands))))

(define (%applying holds? . operands)
  (apply (%requiring holds?) operands))

(define (%within got wanted margin)
  (and (not (close? got wanted margin))
       (list (%shown "expected" wanted) (%shown "within" margin) (%shown "got" got))))

(define (%judge-check-exn applies? thunk)
  (define (is-wanted? raised)
    (if (regexp? applies?)
        (and (exn:fail? raised) (regexp-match? applies? (exn-message raised)))
        (applies? raised)))
  (guard (raised [(is-wanted? raised) #f]
                 [else (list (~a "got the wrong exception: "
                                 (if (exn? raised) (exn-message raised) (~v raised))))])
    (list "expected an exception" (%shown "got" (thunk)))))

(define-syntax-rule (check-equal? got wanted message ...)
  (%checking check-equal? (%comparing equal?) (got wanted) message ...))

(define-syntax-rule (check-eqv? got wanted message ...)
  (%checking check-eqv? (%comparing eqv?) (got wanted) message ...))

(define-syntax-rule (check-eq? got wanted message ...)
  (%checking check-eq? (%comparing eq?) (got wanted) message ...))

(define-syntax-rule (check-not-equal? a b message ...)
  (%checking check-not-equal? (%requiring (negate equal?)) (a b) message ...))

(define-syntax-rule (check-not-eqv? a b message ...)
  (%checking check-not-eqv? (%requiring (negate eqv?)) (a b) message ...))

(define-syntax-rule (check-not-eq? a b message ...)
  (%checking check-not-eq? (%requiring (negate eq?)) (a b) message ...))

(define-syntax-rule (check-true got message ...)
  (%checking check-true (%comparing eq?) (got #t) message ...))

(define-syntax-rule (check-false got message ...)
  (%checking check-false (%comparing eq?) (got #f) message ...))

(define-syntax-rule (check-not-false got message ...)
  (%checking check-not-false (%requiring identity) (got) message ...))

(define-syntax-rule (check-pred holds? got message ...)
  (%checking check-pred %applying (holds? got) message ...))

(define-syntax-rule (check holds? a b message ...)
  (%checking check %applying (holds? a b) message ...))

(define-syntax-rule (check-= got wanted margin message ...)
  (%checking check-= %within (got wanted margin) message ...))

(define-syntax-rule (check-within got wanted margin message ...)
  (%checking check-within %within (got wanted margin) message ...))

(define-syntax-rule (check-exn applies? thunk message ...)
  (%checking check-exn %judge-check-exn (applies? thunk) message ...))

(define-syntax-rule (check-not-exn thunk message ...)
  (%checking check-not-exn (λ (call) (call) #f) (thunk) message ...))

(define-syntax-rule (check-regexp-match pattern got message ...)
  (%checking check-regexp-match (%requiring regexp-match?) (pattern got) message ...))

(define-syntax-rule (check-match got pattern)
  (%checking check-match (%requiring (match-lambda [pattern #t] [other #f])) (got)))

(define-syntax-rule (fail message ...)
  (%checking fail (λ () (list "failed")) () message ...))

(define (%run-test-case name place thunk)
  (let/ec leave
    (guard (raised [#t (run-check 'test-case place (λ () (raise raised)))])
      (parameterize ([%test-case (cons name leave)])
        (thunk)
        (void)))))

(define-syntax-rule (test-case name body ...) (%run-test-case name (%place) (λ () body ... (void))))
(define-syntax-rule (test-begin body ...) (test-case "without a name" body ...))
(define-syntax-rule (test-equal? name got wanted) (test-case name (check-equal? got wanted)))
(define-syntax-rule (test-eqv? name got wanted) (test-case name (check-eqv? got wanted)))
(define-syntax-rule (test-eq? name got wanted) (test-case name (check-eq? got wanted)))
(define-syntax-rule (test-= name got wanted margin) (test-case name (check-= got wanted margin)))
(define-syntax-rule (test-pred name holds? got) (test-case name (check-pred holds? got)))
(define-syntax-rule (test-exn name applies? thunk) (test-case name (check-exn applies? thunk)))
(define-syntax-rule (test-not-exn name thunk) (test-case name (check-not-exn thunk)))
(define-syntax-rule (test-not-false name got) (test-case name (check-not-false got)))
(define-syntax-rule (test-true name got) (test-case name (check-true got)))
(define-syntax-rule (test-false name got) (test-case name (check-false got)))

;; A suite is a procedure that runs its tests, some of which may be suites.
(define-syntax-rule (test-suite name test ...) (λ () (run-tests test) ... (void)))

(define-syntax-rule (define-test-suite name test ...)
  (define name (test-suite 'name test ...)))

(define (run-tests suite [verbosity 'normal])
  (when (procedure? suite) (suite)))

;; What starts `check-expect` in Racket. Here checks run by themselves.
(define (test) (void))
