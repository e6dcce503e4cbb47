;;;; What DrRacket's teaching languages add to Racket's names, or change.

(define e #i2.718281828459045)
(define (=~ a b tolerance) (<= (abs (- a b)) tolerance))
(define (member item items) (and (scheme:member item items) #t))
(define member? member)
(define (memq? item items) (and (memq item items) #t))
(define (remove-all item items) (remove* (list item) items))
(define quicksort %racket:sort)
(define (boolean->string truth) (if truth "#true" "#false"))

(define %posn (%make-struct-type 'posn '(x y) #f #t))
(define make-posn (%record-constructor %posn 'make-posn #f))
(define posn? (%record-predicate %posn 'posn?))
(define posn-x (%record-accessor %posn 'posn-x 'x))
(define posn-y (%record-accessor %posn 'posn-y 'y))
(define set-posn-x! (%record-modifier %posn 'set-posn-x! 'x))
(define set-posn-y! (%record-modifier %posn 'set-posn-y! 'y))

(define (explode text) (map string (string->list text)))
(define (implode letters) (apply string-append letters))
(define (string-ith text index) (string (string-ref text index)))
(define (replicate count text) (implode (make-list count text)))
(define (int->string code) (string (integer->char code)))
(define (string->int letter) (char->integer (string-ref letter 0)))
(define string-contains? substring?)
(define (string-contains-ci? part text) (substring? (string-foldcase part) (string-foldcase text)))
(define (string-alphabetic? text) (andmap char-alphabetic? (string->list text)))
(define (string-numeric? text) (andmap char-numeric? (string->list text)))
(define (string-whitespace? text) (andmap char-whitespace? (string->list text)))
(define (string-lower-case? text) (andmap char-lower-case? (string->list text)))
(define (string-upper-case? text) (andmap char-upper-case? (string->list text)))

(define (error . parts)
  (define (shown part) (if (string? part) part (~v part)))
  (scheme:error (if (and (pair? parts) (symbol? (car parts)))
                    (format "~a: ~a" (car parts) (implode (map shown (cdr parts))))
                    (implode (map shown parts)))))

;; The dots of a template, which may stand in a procedure that is never called.
(define (... . parts)
  (scheme:error "...: expected a finished expression, but found a template"))

(define-syntax-rule (recur name bindings body) (let name bindings body))

;; Unlike rackunit's, these checks are summed up even if all pass.
(define-syntax check-within scheme:check-within)

(define-syntax-rule (check-satisfied got holds?)
  (run-check 'check-satisfied (%place) (λ () (%applying holds? got))))

(define-syntax-rule (check-member-of got choice ...)
  (run-check 'check-member-of (%place) (λ () (%applying (curryr member (list choice ...)) got))))

(define-syntax-rule (check-range got low high)
  (run-check 'check-range (%place) (λ () (%applying (λ (value) (<= low value high)) got))))

;; Both sides draw the same random numbers.
(define-syntax-rule (check-random got wanted)
  (run-check 'check-random (%place) (λ () (%judge-check-random (λ () got) (λ () wanted)))))

(define (%judge-check-random actual expected)
  (let* ([state (export-random-state default-random-source)] [got (actual)])
    (random-source-state-set! default-random-source state)
    ((%racket:%comparing equal?) got (expected))))
