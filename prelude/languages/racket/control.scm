;;;; Racket's procedures on procedures, and escapes.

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
(define-syntax-rule (thunk* body ...) (λ ignored body ...))
(define-syntax-rule (nand test ...) (not (and test ...)))
(define-syntax-rule (nor test ...) (not (or test ...)))
(define-syntax-rule (implies test consequence) (if test consequence #t))
(define-syntax-rule (set!-values (name ...) producer)
  (let ([results (call-with-values (λ () producer) list)])
    (begin (set! name (car results)) (set! results (cdr results))) ...))

(define-syntax-rule (letrec-values ([names producer] ...) body ...)
  (local [(define-values names producer) ...] body ...))

(define-syntax letrec letrec*)

(define-syntax do
  (syntax-rules ()
    [(_ bindings (test) command ...) (scheme:do bindings (test (void)) command ...)]
    [(_ part ...) (scheme:do part ...)]))

(define-syntax-rule (let/ec name body ...) (call/ec (λ (name) body ...)))
(define-syntax-rule (let/cc name body ...) (call/cc (λ (name) body ...)))

;;;; What `match` calls, and its lesser relatives.

(define (%no-match . subjects)
  (raise (exn:misc:match (format "match: no matching clause for ~a" (apply ~v subjects)) #f)))

(define-syntax-rule (match-let ([pattern value] ...) body ...)
  (match* (value ...) [(pattern ...) body ...]))

(define-syntax match-let*
  (syntax-rules ()
    [(_ () body ...) (let () body ...)]
    [(_ (binding more ...) body ...) (match-let (binding) (match-let* (more ...) body ...))]))

(define-syntax-rule (match-lambda clause ...) (λ (argument) (match argument clause ...)))
(define-syntax-rule (match-lambda* clause ...) (λ arguments (match arguments clause ...)))

(define-syntax-rule (match-lambda** [(pattern ...) body ...] ...)
  (match-lambda* [(list pattern ...) body ...] ...))

(define-syntax-rule (match/values producer clause ...)
  (call-with-values (λ () producer) (match-lambda** clause ...)))

(define-syntax-rule (match-define-values (pattern ...) producer)
  (match-define (list pattern ...) (call-with-values (λ () producer) list)))

(define-syntax-rule (match-let-values ([(pattern ...) producer] ...) body ...)
  (match-let ([(list pattern ...) (call-with-values (λ () producer) list)] ...) body ...))

;; The most elements at the start of a list, if at least `least`, that each `fits?` and that leave
;; a rest that `ends?`. It is #f if there is no such number.
(define (%longest-run items least fits? ends?)
  (let loop ([rest items] [count 0] [best #f])
    (let ([best (if (and (>= count least) (ends? rest)) count best)])
      (if (and (pair? rest) (fits? (car rest)))
          (loop (cdr rest) (+ count 1) best)
          best))))
