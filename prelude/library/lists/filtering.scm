;;;; Keeping some of a list's elements.

;;; A new list of the elements that satisfy the predicate.
(define (filter keep? items)
  (let loop ((rest items) (start '()) (last #f))
    (cond ((pair? rest)
           (if (keep? (car rest))
               (loop-after-adding (car rest) (loop (cdr rest)) start last)
               (loop (cdr rest) start last)))
          ((null? rest) (list-so-far start last '()))
          (else (error:wrong-type-argument rest 'filter)))))

;;; A new list of the elements that do not satisfy the predicate.
(define (remove drop? items)
  (filter (lambda (item) (not (drop? item))) items))

;;; Two values: the elements that satisfy the predicate, and those that do not.
(define (partition keep? items)
  (let loop ((rest items) (in '()) (out '()))
    (cond ((pair? rest)
           (if (keep? (car rest))
               (loop (cdr rest) (cons (car rest) in) out)
               (loop (cdr rest) in (cons (car rest) out))))
          ((null? rest) (values (reverse in) (reverse out)))
          (else (error:wrong-type-argument rest 'partition)))))

;;; Like `filter`, but reuses the list's pairs. Use the result, not the old list.
(define (filter! keep? items)
  (let ((start (cons #f items)))
    (let loop ((last start) (rest items))
      (cond ((null? rest) (cdr start))
            ((not (pair? rest)) (error:wrong-type-argument rest 'filter!))
            ((keep? (car rest)) (loop rest (cdr rest)))
            (else (set-cdr! last (cdr rest))
                  (loop last (cdr rest)))))))

;;; Like `remove`, but reuses the list's pairs. Use the result, not the old list.
(define (remove! drop? items)
  (filter! (lambda (item) (not (drop? item))) items))

;;; Like `partition`, but reuses the list's pairs. Use the results, not the old list.
(define (partition! keep? items)
  (let* ((out '())
         (in (filter! (lambda (item) (or (keep? item) (begin (set! out (cons item out)) #f)))
                      items)))
    (values in (reverse out))))

;;; A new list, without the elements that are `equal?` to the item (or the `same?`).
(define (delete item items #!optional same?)
  (if (default-object? same?)
      (%delete item items)
      (remove (lambda (other) (same? item other)) items)))

;;; Like `delete`, but reuses the list's pairs. Use the result, not the old list.
(define (delete! item items #!optional same?)
  (if (default-object? same?)
      (%delete! item items)
      (remove! (lambda (other) (same? item other)) items)))

;;; A new list, without the elements that are `equal?` to an earlier one (or the `same?`).
(define (delete-duplicates items #!optional same?)
  (if (default-object? same?)
      (%delete-duplicates items)
      (reverse (fold-one (adjoiner same?) '() items 'delete-duplicates))))

;;; Like `delete-duplicates`, but changes the list.
(define (delete-duplicates! items #!optional same?)
  (let ((unique (delete-duplicates items same?)))
    (if (pair? unique) (set-cdr! items (cdr unique)))
    items))

;;; A new association list, without the pairs whose car is `equal?` to the key (or the `same?`).
(define (alist-delete key alist #!optional same?)
  (remove (key-matcher key alist same? 'alist-delete) alist))

;;; Like `alist-delete`, but reuses the list's pairs. Use the result, not the old list.
(define (alist-delete! key alist #!optional same?)
  (remove! (key-matcher key alist same? 'alist-delete!) alist))

(define (key-matcher key alist same? caller)
  (if (not (alist? alist)) (error:wrong-type-argument alist caller))
  (let ((same? (if (default-object? same?) equal? same?)))
    (lambda (entry) (or (eq? key (car entry)) (same? key (car entry))))))

;;; `filter`, with the list first.
(define (list-transform-positive items keep?)
  (filter keep? items))

;;; `remove`, with the list first.
(define (list-transform-negative items drop?)
  (remove drop? items))

;;; The same as `list-transform-positive`.
(define keep-matching-items list-transform-positive)

;;; The same as `list-transform-negative`.
(define delete-matching-items list-transform-negative)

;;; A procedure that takes a list, and removes the elements that satisfy the predicate.
(define (list-deletor drop?)
  (lambda (items) (remove drop? items)))

;;; Like `list-deletor`, but the procedure reuses the list's pairs.
(define (list-deletor! drop?)
  (lambda (items) (remove! drop? items)))
