;;;; What every search returns.
;;;;
;;;; A node is (state parent-node), and the root's parent is (). A result is (value final-node).

(define (make-node state parent) (list state parent))
(define (node-state node) (car node))
(define (node-parent node) (cadr node))

(define (make-result value node) (list value node))
(define (result-value result) (car result))
(define (result-node result) (cadr result))

;; Whether a value has a result's form. Only if more elements follow is its node checked.
(define (result? value)
  (and (or (two-items? value)
           (and (list? value) (> (length value) 2) (states-in-node (result-node value))))
       (real? (result-value value))))

(define (two-items? value)
  (and (pair? value) (pair? (cdr value)) (null? (cddr value))))

;; The node reached by playing through the states, in order, from the node `parent`.
(define (node-at-end states parent)
  (if (null? states)
      parent
      (node-at-end (cdr states) (make-node (car states) parent))))

;; The states from the root down to a node, or #f if it is not a node.
(define (states-in-node node)
  (let climb ((node node) (states '()))
    (and (two-items? node)
         (if (null? (node-parent node))
             (cons (node-state node) states)
             (climb (node-parent node) (cons (node-state node) states))))))
