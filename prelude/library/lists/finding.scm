;;;; Finding elements in lists.

;;; The first element that satisfies the predicate, or `#f`.
(define (find wanted? items)
  (let ((tail (find-tail wanted? items)))
    (and tail (car tail))))

;;; The list from its first element that satisfies the predicate, or `#f`.
(define (find-tail wanted? items)
  (let loop ((rest items))
    (cond ((pair? rest) (if (wanted? (car rest)) rest (loop (cdr rest))))
          ((null? rest) #f)
          (else (error:wrong-type-argument rest 'find-tail)))))

;;; `find`, with the list first.
(define (list-search-positive items wanted?)
  (find wanted? items))

;;; The same as `list-search-positive`.
(define find-matching-item list-search-positive)

;;; The first element that does not satisfy the predicate, or `#f`.
(define (list-search-negative items unwanted?)
  (find (lambda (item) (not (unwanted? item))) items))

;;; The predicate's first true result for an element, or `#f`. Takes several lists as `map` does.
(define (any test items . more)
  (if (null? more)
      (let loop ((rest items))
        (cond ((null? rest) #f)
              ((not (pair? rest)) (error:wrong-type-argument rest 'any))
              ((null? (cdr rest)) (test (car rest)))
              (else (or (test (car rest)) (loop (cdr rest))))))
      (first-decisive #t test (cons items more) 'any)))

;;; `#f` if the predicate is false of some element, and otherwise its last result (`#t` for an empty
;;; list). Takes several lists as `map` does.
(define (every test items . more)
  (if (null? more)
      (let loop ((rest items))
        (cond ((null? rest) #t)
              ((not (pair? rest)) (error:wrong-type-argument rest 'every))
              ((null? (cdr rest)) (test (car rest)))
              (else (and (test (car rest)) (loop (cdr rest))))))
      (first-decisive #f test (cons items more) 'every)))

;; Tests the rows of several lists until a result has the given truth, and returns the last result.
(define (first-decisive truth test lists caller)
  (if (and (null? (cddr lists)) (list? (car lists)) (list? (cadr lists)))
      (let loop ((a (car lists)) (b (cadr lists)))
        (cond ((or (null? a) (null? b)) (not truth))
              ((or (null? (cdr a)) (null? (cdr b))) (test (car a) (car b)))
              (else (let ((result (test (car a) (car b))))
                      (if (eq? (not result) truth) (loop (cdr a) (cdr b)) result)))))
      ((if truth any every) (spread-row test) (%rows lists caller))))

;;; `every`, with the list first.
(define (for-all? items test)
  (every test items))

;;; `any`, with the list first.
(define (exists? items test)
  (any test items))

;;; How many elements satisfy the predicate. Takes several lists as `map` does.
(define (count test items . more)
  (if (null? more)
      (let loop ((rest items) (total 0))
        (cond ((pair? rest) (loop (cdr rest) (if (test (car rest)) (+ total 1) total)))
              ((null? rest) total)
              (else (error:wrong-type-argument items 'count))))
      (count (spread-tails test) (rows-of-tails (cons items more) 'count))))

;;; The index of the first element that satisfies the predicate, or `#f`. Takes several lists as
;;; `map` does.
(define (list-index wanted? items . more)
  (if (null? more)
      (let loop ((rest items) (index 0))
        (cond ((pair? rest) (if (wanted? (car rest)) index (loop (cdr rest) (+ index 1))))
              ((null? rest) #f)
              (else (error:wrong-type-argument rest 'list-index))))
      (list-index (spread-tails wanted?) (rows-of-tails (cons items more) 'list-index))))

;; How many elements at the front of the list satisfy the predicate.
(define (leading-count test items caller)
  (let loop ((rest items) (total 0))
    (cond ((pair? rest) (if (test (car rest)) (loop (cdr rest) (+ total 1)) total))
          ((null? rest) total)
          (else (error:wrong-type-argument rest caller)))))

;;; A new list of the elements before the first that fails the predicate.
(define (take-while keep? items)
  (take items (leading-count keep? items 'take-while)))

;;; Like `take-while`, but cuts the list short.
(define (take-while! keep? items)
  (take! items (leading-count keep? items 'take-while!)))

;;; The list from its first element that fails the predicate.
(define (drop-while drop? items)
  (drop items (leading-count drop? items 'drop-while)))

;;; Two values: what `take-while` gives, and what `drop-while` gives.
(define (span test items)
  (split-at items (leading-count test items 'span)))

;;; Like `span`, but cuts the list in two.
(define (span! test items)
  (split-at! items (leading-count test items 'span!)))

;;; Two values: the elements before the first that satisfies the predicate, and the rest.
;;; With a procedure alone, stops at each call of it: see `break-both`.
(define (break test #!optional items)
  (if (default-object? items)
      (break-both test)
      (span (lambda (item) (not (test item))) items)))

;;; Like `break`, but cuts the list in two.
(define (break! test items)
  (span! (lambda (item) (not (test item))) items))

;;; Whether the value is a list whose elements all satisfy the predicate.
(define (list-of-type? value test)
  (and (list? value) (every test value) #t))

;;; Whether two of the list's elements are `eqv?` (or the `same?`).
(define (any-duplicates? items #!optional same?)
  (< (length (delete-duplicates items (if (default-object? same?) eqv? same?)))
     (length items)))

;;; A procedure like `assoc`, which compares with `same?`, and finds an entry's key with `key-of`.
(define (association-procedure same? key-of #!optional caller)
  (lambda (key entries)
    (let loop ((rest entries))
      (cond ((null-list? rest caller) #f)
            ((same? (key-of (car rest)) key) (car rest))
            (else (loop (cdr rest)))))))

;;; A procedure like `member`, which compares with `same?`.
(define (member-procedure same? #!optional caller)
  (lambda (item items) (member item items same?)))
