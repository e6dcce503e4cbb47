;;;; Control: multiple values, dynamic extents and parameters.

;;; Calls the producer, and passes the values that it returns to the consumer.
(define (call-with-values producer consumer)
  (%apply-values consumer (producer)))

;;; An older name for `call-with-values`.
(define with-values call-with-values)

;;; Calls `during`. Calls `before` whenever control enters that call, and `after` whenever it leaves.
(define (dynamic-wind before during after)
  (before)
  (%enter-wind! before after)
  (let ((result (during)))
    (%leave-wind!)
    (after)
    result))

;; `dynamic-wind` for `fluid-let`. The threads' scheduler also calls `swap!`, at each change of turn.
(define (fluid-wind swap! during)
  (let ((outer (%begin-swap!)))
    (swap!)
    (%enter-fluid-wind! swap! outer)
    (let ((result (during)))
      (%leave-fluid-wind!)
      (swap!)
      (%restore-dynamic-state! outer)
      result)))

;;; A procedure that returns a value, which `parameterize` can change for a while.
(define (make-parameter value #!optional converter)
  (new-parameter value converter #f))

;;; Like `make-parameter`, but calling the parameter with a value sets it.
(define (make-settable-parameter value #!optional converter)
  (new-parameter value converter #t))

(define (new-parameter value converter settable?)
  (if (default-object? converter)
      (%make-parameter value #f settable?)
      (%make-parameter (converter value) converter settable?)))

;;; Calls the thunk with parameters bound as in a list of `(parameter . value)` pairs.
(define (parameterize* bindings thunk)
  (define (converted binding)
    (let ((convert (%parameter-converter (car binding))))
      (if convert (convert (cdr binding)) (cdr binding))))
  (let ((settings (map converted bindings))
        (outer (%dynamic-state)))
    (for-each (lambda (binding value) (%bind-parameter! (car binding) value)) bindings settings)
    (call-then-restore thunk outer)))

;; Calls the thunk with one parameter bound, to a value that needs no conversion.
(define (with-parameter parameter value thunk)
  (let ((outer (%dynamic-state)))
    (%bind-parameter! parameter value)
    (call-then-restore thunk outer)))

(define (call-then-restore thunk state)
  (let ((result (thunk)))
    (%restore-dynamic-state! state)
    result))

;;; `(begin0 first more ...)` evaluates the forms in order, and returns the value of the first.
(define-syntax begin0
  (syntax-rules ()
    ((_ first more ...) (let ((result first)) more ... result))))
