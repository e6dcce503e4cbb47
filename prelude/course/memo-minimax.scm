;;;; Minimax that remembers. Many orders of moves reach the same state, and what it is worth does
;;;; not depend on the order.

;;; The result of `minimax`, found by solving `equal?` states only once. With `eval-fn`, a finished
;;; game is worth `(eval-fn state)` to MAX, which may be 0 for a draw.
(define (memo-minimax start get-children game-end? #!optional eval-fn)
  ;; Here an outlook's value is for the player to move. Without `eval-fn` it is the same whoever
  ;; that is, so the players share one table.
  (define max-outlooks (make-equal-hash-table))
  (define min-outlooks (if (default-object? eval-fn) max-outlooks (make-equal-hash-table)))
  (define evaluated 0)
  (define (final-value state max?)
    (if (default-object? eval-fn)
        -1
        (let ((value ((checked-evaluation eval-fn) state max?)))
          (if max? value (- value)))))
  (define (outlook-of state max?)
    (let ((outlooks (if max? max-outlooks min-outlooks)))
      (or (hash-table-ref/default outlooks state #f)
          (let ((outlook (if (game-end? state) (list (final-value state max?)) (solve state max?))))
            (hash-table-set! outlooks state outlook)
            outlook))))
  (define (solve state max?)
    (let try ((children (children-of state get-children)) (best #f))
      (if (null? children)
          best
          (let* ((reply (outlook-of (car children) (not max?)))
                 (value (- (outlook-value reply))))
            (set! evaluated (+ evaluated 1))
            (try (cdr children)
                 (if (or (not best) (> value (outlook-value best)))
                     (cons* value (car children) (outlook-states reply))
                     best))))))
  (unless (or (default-object? eval-fn) (procedure? eval-fn))
    (error "The evaluation function must be a procedure, not" eval-fn))
  (%show-progress (lambda () evaluated))
  (let ((outlook (outlook-of start #t)))
    (report-states evaluated)
    (result-from start outlook)))
