;;;; Racket's procedures on procedures, escapes and exceptions.

(define (void . ignored) unspecific)
(define (void? value) (eq? value unspecific))
(define (identity value) value)
(define (const value) (λ ignored value))
(define (negate holds?) (λ arguments (not (apply holds? arguments))))
(define (xor a b) (if a (and (not b) a) b))
(define make-parameter make-settable-parameter)
(define call/ec call-with-escape-continuation)

(define (compose . procedures)
  (reduce-right (λ (outer inner) (λ arguments (%apply-values outer (apply inner arguments))))
                values
                procedures))

(define compose1 compose)

;; Gathers arguments, with `join`, until there are enough for the procedure.
(define (%curried procedure join given first?)
  (let* ([arity (procedure-arity procedure)] [count (length given)])
    (if (>= count (if first? (or (cdr arity) +inf.0) (car arity)))
        (apply procedure given)
        (λ more (%curried procedure join (join given more) (and first? (null? given)))))))

(define (%currying join procedure given)
  (if (null? given)
      (λ given (%curried procedure join given #t))
      (%curried procedure join given #t)))

(define (curry procedure . given) (%currying append procedure given))

(define (curryr procedure . given)
  (%currying (λ (given more) (append more given)) procedure given))

(define-syntax-rule (thunk body ...) (λ () body ...))
(define-syntax-rule (nand test ...) (not (and test ...)))
(define-syntax-rule (nor test ...) (not (or test ...)))
(define-syntax-rule (implies test consequence) (if test consequence #t))
(define-syntax-rule (let/ec name body ...) (call/ec (λ (name) body ...)))
(define-syntax-rule (let/cc name body ...) (call/cc (λ (name) body ...)))

(define (error source . details)
  (scheme:error
   (cond [(string? source) (string-join (cons source (map ~v details)))]
         [(null? details) (format "error: ~a" source)]
         [(string? (car details)) (format "~a: ~a" source (apply format details))]
         [else (string-join (map ~v (cons source details)))])))

(define raise-user-error error)

(define (raise-argument-error name expected value)
  (%contract-error (format "~a: contract violation\n  expected: ~a\n  given: ~v"
                           name expected value)))

(define-syntax-rule (with-handlers ([applies? handler] ...) body ...)
  (%call-handled (list (cons applies? handler) ...) (λ () body ...)))

(define (%call-handled handlers thunk)
  (guard (raised [(assf (λ (applies?) (applies? raised)) handlers)
                  => (λ (entry) ((cdr entry) raised))])
    (thunk)))

(define exn? condition?)
(define exn:fail? error?)
(define exn-message condition/report-string)

(define (%of-type? value . types)
  (ormap (λ (type) ((condition-predicate type) value)) types))

(define (exn:fail:contract:divide-by-zero? value) (%of-type? value condition-type:divide-by-zero))

(define (exn:fail:contract? value)
  (%of-type? value
             condition-type:illegal-datum condition-type:arithmetic-error
             condition-type:variable-error))

;;;; What `match` calls.

(define (%no-match . subjects)
  (error 'match "no matching clause for ~a" (apply ~v subjects)))

;; The most elements at the start of a list, if at least `least`, that each `fits?` and that leave
;; a rest that `ends?`. It is #f if there is no such number.
(define (%longest-run items least fits? ends?)
  (let loop ([rest items] [count 0] [best #f])
    (let ([best (if (and (>= count least) (ends? rest)) count best)])
      (if (and (pair? rest) (fits? (car rest)))
          (loop (cdr rest) (+ count 1) best)
          best))))
