;;;; Mapping over lists.

;;; The list of the procedure's results for each element, from left to right. Given several lists,
;;; it passes one element of each, and stops with the shortest.
(define (map procedure items . more)
  (cond ((null? more) (map-one procedure items))
        ((null? (cdr more)) (map-two procedure items (car more)))
        (else (map-one (lambda (row) (apply procedure row)) (rows (cons items more) 'map)))))

(define (map-two procedure lefts rights)
  (let loop ((left lefts) (right rights) (results '()))
    (cond ((and (pair? left) (pair? right))
           (loop (cdr left) (cdr right) (cons (procedure (car left) (car right)) results)))
          ((null? (if (pair? left) right left)) (reverse results))
          (else (error:wrong-type-argument (if (pair? left) right left) 'map)))))

;; Builds the result front to back. If a continuation returns into the loop a second time, the
;; last pair already has a successor, and the loop goes on with a copy.
(define (map-one procedure items)
  (let loop ((rest items) (start '()) (last #f))
    (cond ((pair? rest)
           (let ((new (list (procedure (car rest)))))
             (cond ((not last) (loop (cdr rest) new new))
                   ((null? (cdr last)) (set-cdr! last new) (loop (cdr rest) start new))
                   (else (loop (cdr rest) (copy-through last start new) new)))))
          ((null? rest) start)
          (else (error:wrong-type-argument rest 'map)))))

;; A copy of the pairs from `start` through `last`, followed by `tail`.
(define (copy-through last start tail)
  (let loop ((pair start) (seen '()))
    (if (eq? pair last)
        (append-reverse seen (cons (car pair) tail))
        (loop (cdr pair) (cons (car pair) seen)))))

;;; Calls the procedure on each element in turn, for its effect. Takes several lists as `map` does.
(define (for-each procedure items . more)
  (if (null? more)
      (let loop ((rest items))
        (cond ((pair? rest) (procedure (car rest)) (loop (cdr rest)))
              ((not (null? rest)) (error:wrong-type-argument items 'for-each))))
      (for-each (lambda (row) (apply procedure row)) (rows (cons items more) 'for-each))))

;; The lists' first elements as one row, their second elements as the next, until one list ends.
(define (rows lists caller)
  (let next-row ((lists lists) (done '()))
    (let split ((rest lists) (firsts '()) (tails '()))
      (cond ((null? rest) (next-row (reverse tails) (cons (reverse firsts) done)))
            ((pair? (car rest)) (split (cdr rest) (cons (caar rest) firsts) (cons (cdar rest) tails)))
            ((null? (car rest)) (reverse done))
            (else (error:wrong-type-argument (car rest) caller))))))

(define (member-by item items same?)
  (let loop ((rest items))
    (cond ((pair? rest) (if (same? item (car rest)) rest (loop (cdr rest))))
          ((null? rest) #f)
          (else (error:wrong-type-argument rest 'member)))))

(define (assoc-by key entries same?)
  (let loop ((rest entries))
    (cond ((null? rest) #f)
          ((and (pair? rest) (pair? (car rest)))
           (if (same? key (caar rest)) (car rest) (loop (cdr rest))))
          (else (error:wrong-type-argument rest 'assoc)))))
