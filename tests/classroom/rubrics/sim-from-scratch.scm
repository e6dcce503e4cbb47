;;; A Sim player that uses none of the accessors. It leaves itself the most safe edges.
(define (joined? edges p q)
  (or (member (list p q) edges) (member (list q p) edges)))

(define (safe? edge own)
  (not (any (lambda (p) (and (joined? own p (car edge)) (joined? own p (cadr edge))))
            '(a b c d e f))))

(define (pairs points)
  (if (null? points)
      '()
      (append (map (lambda (q) (list (car points) q)) (cdr points)) (pairs (cdr points)))))

(define (sim-choose state)
  (let* ((red (cadr state))
         (blue (caddr state))
         (own (if (= (length red) (length blue)) red blue))
         (free (remove (lambda (edge) (joined? (append red blue) (car edge) (cadr edge)))
                       (pairs '(a b c d e f))))
         (safe (filter (lambda (edge) (safe? edge own)) free)))
    (let try ((edges safe) (best (car free)) (most -1))
      (if (null? edges)
          best
          (let ((left (count (lambda (edge) (safe? edge (cons (car edges) own))) safe)))
            (if (> left most)
                (try (cdr edges) (car edges) left)
                (try (cdr edges) best most)))))))
