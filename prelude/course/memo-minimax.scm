;;;; Minimax that remembers. Many orders of moves reach the same state, and whether the player to
;;;; move wins from there depends neither on the order nor on who that player is.

;;; The result of `minimax`, found by solving `equal?` states only once.
(define (memo-minimax start get-children game-end?)
  ;; A solution is (value) at the end of the game, and elsewhere (value best-child . its-solution).
  ;; The value is for the player to move.
  (define solutions (make-equal-hash-table))
  (define evaluated 0)
  (define (solution-of state)
    (or (hash-table-ref/default solutions state #f)
        (let ((solution (if (game-end? state) '(-1) (solve state))))
          (hash-table-set! solutions state solution)
          solution)))
  (define (solve state)
    (let try ((states (children-of state get-children)) (best #f))
      (if (null? states)
          best
          (let* ((reply (solution-of (car states)))
                 (value (- (car reply))))
            (set! evaluated (+ evaluated 1))
            (try (cdr states)
                 (if (or (not best) (> value (car best)))
                     (cons* value (car states) reply)
                     best))))))
  (define (final-node node solution)
    (if (null? (cdr solution))
        node
        (final-node (list (cadr solution) node) (cddr solution))))
  (let ((solution (solution-of start)))
    (report-states evaluated)
    (list (car solution) (final-node (list start '()) solution))))
