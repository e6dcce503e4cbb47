;;;; Building lists with a procedure.

;;; The list of `(procedure index)` for each index below the length. The last is computed first.
(define (list-tabulate length procedure)
  (if (not (exact-nonnegative-integer? length))
      (error:wrong-type-argument length 'list-tabulate))
  (let loop ((index (- length 1)) (result '()))
    (if (< index 0)
        result
        (loop (- index 1) (cons (procedure index) result)))))

;;; The same as `list-tabulate`.
(define make-initialized-list list-tabulate)

;;; The list of `(element seed)`, for the seed and each `(next seed)` after it, until
;;; `(stop? seed)`. The list ends in `(make-tail seed)`, if that is given.
(define (unfold stop? element next seed #!optional make-tail)
  (let loop ((seed seed) (seeds '()))
    (if (stop? seed)
        (fold (lambda (seed result) (cons (element seed) result))
              (if (default-object? make-tail) '() (make-tail seed))
              seeds)
        (loop (next seed) (cons seed seeds)))))

;;; Like `unfold`, but builds the list from right to left, in front of `tail`.
(define (unfold-right stop? element next seed #!optional tail)
  (let loop ((seed seed) (result (if (default-object? tail) '() tail)))
    (if (stop? seed)
        result
        (loop (next seed) (cons (element seed) result)))))

;;; Like `map`, but appends the results, which are lists. The last is computed first.
(define (append-map procedure items . more)
  (if (null? more)
      (let loop ((rest (%reversed items 'append-map)) (result '()))
        (if (null? rest)
            result
            (loop (cdr rest) (append (procedure (car rest)) result))))
      (append-map (spread-row procedure) (%rows (cons items more) 'append-map))))

;;; Like `append-map`, but joins the results by changing their last pairs.
(define (append-map! procedure items . more)
  (fold-right (lambda (row result) (append! (apply procedure row) result))
              '()
              (%rows (cons items more) 'append-map!)))

;;; Like `map`, but leaves out the results that are `#f`.
(define (filter-map procedure items . more)
  (if (null? more)
      (let loop ((rest items) (start '()) (last #f))
        (cond ((pair? rest)
               (let ((result (procedure (car rest))))
                 (if result
                     (loop-after-adding result (loop (cdr rest)) start last)
                     (loop (cdr rest) start last))))
              ((null? rest) (list-so-far start last '()))
              (else (error:wrong-type-argument rest 'filter-map))))
      (filter-map (spread-tails procedure) (rows-of-tails (cons items more) 'filter-map))))

;;; Like `map`, with a promise to go from left to right.
(define (map-in-order procedure items . more)
  (map (spread-tails procedure) (rows-of-tails (cons items more) 'map-in-order)))

;;; Like `map`, but stores the results in the first list, and returns that.
(define (map! procedure items . more)
  (let loop ((rest items) (more more))
    (if (not (null-list? rest 'pair-for-each))
        (begin (set-car! rest (apply procedure (car rest) (map car more)))
               (loop (cdr rest) (map cdr more)))))
  items)

;;; A list of the lists' first elements, then a list of their second elements, and so on.
(define (zip items . more)
  (%rows (cons items more) 'map))

;;; The first element of each row.
(define (unzip1 rows)
  (map car rows))

;;; Two values: the list of the rows' first elements, and the list of their second elements.
(define (unzip2 rows)
  (columns-as-values rows 2))

;;; Like `unzip2`, for three columns.
(define (unzip3 rows)
  (columns-as-values rows 3))

;;; Like `unzip2`, for four columns.
(define (unzip4 rows)
  (columns-as-values rows 4))

;;; Like `unzip2`, for five columns.
(define (unzip5 rows)
  (columns-as-values rows 5))

(define (columns-as-values rows width)
  (apply values (map (lambda (index) (map (lambda (row) (list-ref row index)) rows))
                     (iota width))))
