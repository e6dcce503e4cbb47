;;;; What programs store with conditions, their types and restarts.

(define property-tables (make-strong-eqv-hash-table))

;; The object's own 1D table. `noun` names what satisfies the predicate.
(define (properties-of predicate noun object caller)
  (if (not (predicate object)) (error:wrong-type-argument object noun caller))
  (hash-table-intern! property-tables object make-1d-table))

;;; The 1D table in which `condition/put!` stores values.
(define (condition/properties condition)
  (properties-of condition? "condition" condition 'condition/properties))

;;; The value stored with the condition under the key, or #f.
(define (condition/get condition key)
  (1d-table/get (condition/properties condition) key #f))

;;; Stores a value with the condition.
(define (condition/put! condition key value)
  (1d-table/put! (condition/properties condition) key value))

;;; The 1D table in which `condition-type/put!` stores values.
(define (condition-type/properties type)
  (properties-of condition-type? "condition type" type 'condition-type/properties))

;;; The value stored with the type of condition under the key, or #f.
(define (condition-type/get type key)
  (1d-table/get (condition-type/properties type) key #f))

;;; Stores a value with the type of condition.
(define (condition-type/put! type key value)
  (1d-table/put! (condition-type/properties type) key value))

;;; The 1D table in which `restart/put!` stores values.
(define (restart/properties restart)
  (properties-of restart? "restart" restart 'restart/properties))

;;; The value stored with the restart under the key, or #f.
(define (restart/get restart key)
  (1d-table/get (restart/properties restart) key #f))

;;; Stores a value with the restart.
(define (restart/put! restart key value)
  (1d-table/put! (restart/properties restart) key value))
