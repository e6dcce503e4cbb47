;;; An alpha-beta search with one mistake. docs/debugging.md hunts it down.

(define (ab-minimax start get-children game-end? eval-fn depth)
  (define (search node depth max? alpha beta)
    (if (or (= depth 0) (game-end? (car node)))
        (list (eval-fn (car node)) node)
        (let try ((states (get-children (car node))) (best #f) (alpha alpha) (beta beta))
          (if (or (null? states) (>= alpha beta))
              best
              (let* ((child (list (car states) node))
                     (result (search child (- depth 1) (not max?) beta alpha))
                     (value (car result)))
                (cond ((and best ((if max? <= >=) value (car best)))
                       (try (cdr states) best alpha beta))
                      (max? (try (cdr states) result (max alpha value) beta))
                      (else (try (cdr states) result alpha (min beta value)))))))))
  (search (list start '()) depth #t -1000 1000))
