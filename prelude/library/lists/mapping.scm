;;;; Mapping over lists.

;;; The list of the procedure's results for each element, from left to right. Given several lists,
;;; it passes one element of each, and stops with the shortest.
(define (map procedure items . more)
  (cond ((null? more) (map-one procedure items))
        ((null? (cdr more)) (map-two procedure items (car more)))
        ((null? (cddr more)) (map-three procedure items (car more) (cadr more)))
        ((eq? procedure list) (%rows (cons items more) 'map)) ; How a board is transposed.
        (else (map-one (spread-tails procedure) (rows-of-tails (cons items more) 'map)))))

;; These two macros build a list front to back, from `start` to `last`, whose cdr is #t until the end.
;; Should a continuation return into the loop a second time, it finds another cdr, and goes on with
;; a copy. The loop's last two operands are `start` and `last`, which begin as '() and #f.
(define-syntax loop-after-adding
  (syntax-rules ()
    ((_ item (loop operand ...) start last)
     (let ((new (cons item #t)))
       (cond ((not last) (loop operand ... new new))
             ((eq? (cdr last) #t) (set-cdr! last new) (loop operand ... start new))
             (else (loop operand ... (copy-through last start new) new)))))))

(define-syntax list-so-far
  (syntax-rules ()
    ((_ start last ending)
     (cond ((not last) ending)
           ((eq? (cdr last) #t) (set-cdr! last ending) start)
           (else (copy-through last start ending))))))

;; A copy of the pairs from `start` through `last`, followed by `tail`.
(define (copy-through last start tail)
  (let loop ((pair start) (seen '()))
    (if (eq? pair last)
        (append-reverse seen (cons (car pair) tail))
        (loop (cdr pair) (cons (car pair) seen)))))

(define (map-one procedure items)
  (let loop ((rest items) (start '()) (last #f))
    (cond ((pair? rest) (loop-after-adding (procedure (car rest)) (loop (cdr rest)) start last))
          ((null? rest) (list-so-far start last '()))
          (else (error:wrong-type-argument rest 'map)))))

(define (map-two procedure lefts rights)
  (let loop ((left lefts) (right rights) (start '()) (last #f))
    (cond ((and (pair? left) (pair? right))
           (loop-after-adding (procedure (car left) (car right))
                              (loop (cdr left) (cdr right))
                              start last))
          ((null? (if (pair? left) right left)) (list-so-far start last '()))
          (else (error:wrong-type-argument (if (pair? left) right left) 'map)))))

(define (map-three procedure firsts seconds thirds)
  (let loop ((a firsts) (b seconds) (c thirds) (start '()) (last #f))
    (if (and (pair? a) (pair? b) (pair? c))
        (loop-after-adding (procedure (car a) (car b) (car c))
                           (loop (cdr a) (cdr b) (cdr c))
                           start last)
        (list-so-far start last (%rows (list a b c) 'map))))) ; No rows, or the error.

;;; Calls the procedure on each element in turn, for its effect. Takes several lists as `map` does.
(define (for-each procedure items . more)
  (cond ((null? more)
         (let loop ((rest items))
           (cond ((pair? rest) (procedure (car rest)) (loop (cdr rest)))
                 ((not (null? rest)) (error:wrong-type-argument items 'for-each)))))
        ((null? (cdr more)) (for-each-two procedure items (car more)))
        (else (for-each (spread-tails procedure) (rows-of-tails (cons items more) 'for-each)))))

(define (for-each-two procedure lefts rights)
  (let loop ((left lefts) (right rights))
    (cond ((and (pair? left) (pair? right))
           (procedure (car left) (car right))
           (loop (cdr left) (cdr right)))
          ((not (null? (if (pair? left) right left)))
           (error:wrong-type-argument (if (pair? left) right left) 'for-each)))))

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
