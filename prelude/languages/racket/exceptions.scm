;;;; Racket's exceptions. A built-in procedure raises a condition, and a program may raise a struct.

(define struct:exn (%make-struct-type 'exn '(message continuation-marks) #f #t))
(define struct:exn:fail (%make-struct-type 'exn:fail '() struct:exn #t))
(define struct:exn:fail:user (%make-struct-type 'exn:fail:user '() struct:exn:fail #t))
(define struct:exn:fail:contract (%make-struct-type 'exn:fail:contract '() struct:exn:fail #t))
(define struct:exn:misc:match (%make-struct-type 'exn:misc:match '() struct:exn:fail #t))

(define exn (record-constructor struct:exn))
(define exn:fail (record-constructor struct:exn:fail))
(define exn:fail:user (record-constructor struct:exn:fail:user))
(define exn:fail:contract (record-constructor struct:exn:fail:contract))
(define exn:misc:match (record-constructor struct:exn:misc:match))
(define make-exn exn)
(define make-exn:fail exn:fail)
(define make-exn:fail:user exn:fail:user)
(define make-exn:fail:contract exn:fail:contract)
(define (current-continuation-marks) #f)

(define (%of-type? value . types)
  (ormap (λ (type)
           (if (condition-type? type) (condition-of-type? value type) ((record-predicate type) value)))
         types))

(define (exn? value) (or (condition? value) (%of-type? value struct:exn)))
(define (exn:fail? value) (%of-type? value struct:exn:fail condition-type:error))
(define (exn:fail:user? value) (%of-type? value struct:exn:fail:user))
(define (exn:misc:match? value) (%of-type? value struct:exn:misc:match))
(define (exn:fail:filesystem? value) (%of-type? value condition-type:file-error))
(define (exn:fail:read? value) (%of-type? value condition-type:parse-error))
(define (exn:fail:contract:variable? value) (%of-type? value condition-type:variable-error))

;; To the built-in integer divisions, a zero divisor is an argument out of range.
(define (exn:fail:contract:divide-by-zero? value)
  (or (%of-type? value condition-type:divide-by-zero)
      (and (%of-type? value condition-type:bad-range-argument)
           (memq (access-condition value 'operator) '(integer-quotient integer-remainder))
           #t)))

(define (exn:fail:contract:arity? value)
  (%of-type? value condition-type:wrong-number-of-arguments))

(define (exn:fail:contract? value)
  (%of-type? value
             struct:exn:fail:contract condition-type:illegal-datum
             condition-type:arithmetic-error condition-type:variable-error))

;; No program can catch Ctrl-C.
(define (exn:break? value) #f)

(define (exn-message value)
  (if (%of-type? value struct:exn) (%struct-ref value 0) (condition/report-string value)))

(define (raise value [barrier? #t])
  (if (%of-type? value struct:exn) (%raise-as value (exn-message value)) (scheme:raise value)))

(define (%error-text source details)
  (cond [(string? source) (string-join (cons source (map ~v details)))]
        [(null? details) (format "error: ~a" source)]
        [(string? (car details)) (format "~a: ~a" source (apply format details))]
        [else (string-join (map ~v (cons source details)))]))

(define (error source . details) (scheme:error (%error-text source details)))
(define (raise-user-error source . details) (raise (exn:fail:user (%error-text source details) #f)))

(define (raise-arguments-error name problem . labels-and-values)
  (%contract-error
   (string-append* (format "~a: ~a" name problem)
                   (for/list ([entry (%paired labels-and-values)])
                     (format "\n  ~a: ~v" (car entry) (cdr entry))))))

(define (raise-argument-error name expected value)
  (%contract-error (format "~a: contract violation\n  expected: ~a\n  given: ~v"
                           name expected value)))

(define (raise-type-error name expected value)
  (%contract-error (format "~a: expected argument of type <~a>; given: ~v" name expected value)))

(define-syntax-rule (with-handlers ([applies? handler] ...) body ...)
  (%call-handled (list (cons applies? handler) ...) (λ () body ...)))

(define-syntax-rule (with-handlers* part ...) (with-handlers part ...))

(define (%call-handled handlers thunk)
  (guard (raised [(assf (λ (applies?) (applies? raised)) handlers)
                  => (λ (entry) ((cdr entry) raised))])
    (thunk)))
