;;;; Minimax with alpha-beta pruning and a depth cut-off.
;;;;
;;;; On the way down, alpha is the most that MAX can already make sure of, and beta the least that
;;;; MIN can. Once alpha >= beta at a node, one of them has a line at least as good elsewhere, and
;;;; the node's remaining children cannot matter.

;;; Searches a game with alpha-beta pruning, and returns `(value final-node)`, just as a search
;;; without pruning would. `(eval-fn state)` gives a state's value to MAX, at `game-end?` and
;;; `depth` moves down. Without `eval-fn` and `depth`, the result is that of `minimax`.
(define (ab-minimax start get-children game-end? #!optional eval-fn depth)
  (cond ((default-object? eval-fn)
         (alpha-beta start get-children game-end? (lambda (state max?) (if max? -1 1)) +inf.0))
        ((default-object? depth)
         (error "ab-minimax needs a depth after its evaluation function."))
        ((not (procedure? eval-fn))
         (error "The evaluation function must be a procedure, not" eval-fn))
        ((not (exact-nonnegative-integer? depth))
         (error "The depth must be a whole number, 0 or more, not" depth))
        (else
         (alpha-beta start get-children game-end? (checked-evaluation eval-fn) depth))))

;; `(score state max?)` values a state at which the search stops. `max?` says that MAX is to move.
(define (alpha-beta start get-children game-end? score depth)
  (define evaluated 0)
  (define (search node depth max? alpha beta)
    (if (or (= depth 0) (game-end? (node-state node)))
        (make-result (score (node-state node) max?) node)
        (let try ((states (children-of (node-state node) get-children))
                  (best #f)
                  (alpha alpha)
                  (beta beta))
          (if (or (null? states) (>= alpha beta))
              best
              (let* ((child (make-node (car states) node))
                     (result (search child (- depth 1) (not max?) alpha beta))
                     (value (result-value result)))
                (set! evaluated (+ evaluated 1))
                ;; A tie keeps the earlier child: the later one's value may be only a bound.
                ;; `max` and `min` would round an exact value that they compared with infinity.
                (cond ((and best (if max?
                                     (<= value (result-value best))
                                     (>= value (result-value best))))
                       (try (cdr states) best alpha beta))
                      (max? (try (cdr states) result (if (> value alpha) value alpha) beta))
                      (else (try (cdr states) result alpha (if (< value beta) value beta)))))))))
  (%show-progress (lambda () evaluated))
  (let ((result (search (make-node start '()) depth #t -inf.0 +inf.0)))
    (report-states evaluated)
    result))

(define (checked-evaluation eval-fn)
  (lambda (state max?)
    (let ((value (eval-fn state)))
      ;; Only +nan.0 differs from itself.
      (if (and (real? value) (= value value))
          value
          (error "The evaluation function must return a real number, but it returned"
                 value 'for state)))))
