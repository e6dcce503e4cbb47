;;;; Procedures that make procedures.

;;; Its argument.
(define (identity-procedure value)
  value)

;;; A procedure that gives the value, whatever its arguments.
(define (constant-procedure value)
  (lambda arguments value))

;;; The predicate that is true where the given one is false.
(define (complement predicate)
  (lambda arguments (not (apply predicate arguments))))

;;; The predicate that is true of a value if all the given ones are.
(define (conjoin . predicates)
  (lambda (value) (every (lambda (predicate) (predicate value)) predicates)))

;;; The predicate that is true of a value if any of the given ones is.
(define (disjoin . predicates)
  (lambda (value) (any (lambda (predicate) (predicate value)) predicates)))
