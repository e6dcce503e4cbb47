;;;; Minimax that remembers. Many orders of moves reach the same state, and whether the player to
;;;; move wins from there depends neither on the order nor on who that player is.

;;; The result of `minimax`, found by solving `equal?` states only once.
(define (memo-minimax start get-children game-end?)
  ;; Here an outlook's value is for the player to move.
  (define outlooks (make-equal-hash-table))
  (define evaluated 0)
  (define (outlook-of state)
    (or (hash-table-ref/default outlooks state #f)
        (let ((outlook (if (game-end? state) '(-1) (solve state))))
          (hash-table-set! outlooks state outlook)
          outlook)))
  (define (solve state)
    (let try ((children (children-of state get-children)) (best #f))
      (if (null? children)
          best
          (let* ((reply (outlook-of (car children)))
                 (value (- (outlook-value reply))))
            (set! evaluated (+ evaluated 1))
            (try (cdr children)
                 (if (or (not best) (> value (outlook-value best)))
                     (cons* value (car children) (outlook-states reply))
                     best))))))
  (let ((outlook (outlook-of start)))
    (report-states evaluated)
    (result-from start outlook)))
