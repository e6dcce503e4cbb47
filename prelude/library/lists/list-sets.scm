;;;; Lists as sets. Each procedure first takes the predicate that compares elements.

;; `member`, which is much faster when it knows the predicate.
(define (in-set? item set same?)
  (cond ((eq? same? equal?) (member item set))
        ((eq? same? eqv?) (memv item set))
        ((eq? same? eq?) (memq item set))
        (else (member item set same?))))

;; A procedure that puts an item in front of a set, unless it is there already.
(define (adjoiner same?)
  (lambda (item set)
    (if (in-set? item set same?) set (cons item set))))

;; Whether the relation holds between each list and the next.
(define (neighbours-all? related? lists)
  (or (null? lists)
      (every (lambda (a b) (or (eq? a b) (related? a b))) lists (cdr lists))))

(define (all-members? same? items set)
  (every (lambda (item) (and (in-set? item set same?) #t)) items))

(define (arguments-exchanged procedure)
  (if (memq procedure (list eq? eqv? equal?))
      procedure
      (lambda (a b) (procedure b a))))

;;; Whether the lists have the same elements in the same order.
(define (list= same? . lists)
  (neighbours-all? (lambda (a b)
                     (let loop ((a a) (b b))
                       (cond ((null-list? a 'list=) (null-list? b 'list=))
                             ((null-list? b 'list=) #f)
                             (else (and (same? (car a) (car b)) (loop (cdr a) (cdr b)))))))
                   lists))

;;; Whether each set is contained in the next.
(define (lset<= same? . sets)
  (neighbours-all? (lambda (a b) (all-members? same? a b)) sets))

;;; Whether the sets have the same elements, in any order.
(define (lset= same? . sets)
  (neighbours-all? (lambda (a b)
                     (and (all-members? same? a b)
                          (all-members? (arguments-exchanged same?) b a)))
                   sets))

;;; The set, with each item that it lacks put in front.
(define (lset-adjoin same? set . items)
  (fold (adjoiner same?) set items))

;;; The elements that are in any of the sets.
(define (lset-union same? . sets)
  (reduce (lambda (set union)
            (if (or (null? union) (eq? set union))
                set
                (fold (adjoiner (arguments-exchanged same?)) union set)))
          '()
          sets))

;;; The elements of the first set that are in all the others.
(define (lset-intersection same? set . others)
  (if (memq '() others)
      '()
      (filter (lambda (item) (every (lambda (other) (in-set? item other same?)) others)) set)))

(define (absent-from sets same?)
  (lambda (item) (not (any (lambda (set) (in-set? item set same?)) sets))))

;;; The elements of the first set that are in none of the others.
(define (lset-difference same? set . others)
  (filter (absent-from others same?) set))

;;; Two values: the elements of the first set that are in none of the others, and the rest of it.
(define (lset-diff+intersection same? set . others)
  (partition (absent-from others same?) set))

;;; The elements that are in an odd number of the sets.
(define (lset-xor same? . sets)
  (reduce (lambda (set result)
            (call-with-values (lambda () (lset-diff+intersection same? result set))
              (lambda (own shared)
                (cond ((null? own) (lset-difference same? set result))
                      ((null? shared) (append set result))
                      (else (append-reverse (lset-difference same? set shared) own))))))
          '()
          sets))

;;; The same as `lset-union`.
(define lset-union! lset-union)

;;; The same as `lset-intersection`.
(define lset-intersection! lset-intersection)

;;; The same as `lset-difference`.
(define lset-difference! lset-difference)

;;; The same as `lset-diff+intersection`.
(define lset-diff+intersection! lset-diff+intersection)

;;; The same as `lset-xor`.
(define lset-xor! lset-xor)
