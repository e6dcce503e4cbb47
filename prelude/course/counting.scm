;;;; Counting the children that a search generates.

(define children-counted 0)

;;; A procedure like `get-children` that also adds the number of children it returns to
;;; `(child-count)`.
(define (counting get-children)
  (unless (procedure? get-children)
    (error "counting takes a procedure that lists children, such as nim-gc, not" get-children))
  (lambda (state)
    (let ((states (get-children state)))
      (when (list? states)
        (set! children-counted (+ children-counted (length states))))
      states)))

;;; How many children the procedures made by `counting` have returned since the last reset.
(define (child-count)
  children-counted)

;;; Sets `(child-count)` back to 0.
(define (reset-child-count!)
  (set! children-counted 0)
  unspecific)
