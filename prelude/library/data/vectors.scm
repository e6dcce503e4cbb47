;;;; Vectors: the procedures that call another on each element.

;;; A new vector of the length, with `(procedure index)` at each index.
(define (make-initialized-vector length procedure)
  (let loop ((index 0) (result (make-vector length)) (progress (list 0)))
    (if (< index length)
        (let ((element (procedure index)))
          ;; A continuation that returns here a second time must not change the first result.
          (if (= index (car progress))
              (begin (vector-set! result index element)
                     (set-car! progress (+ index 1))
                     (loop (+ index 1) result progress))
              (let ((copy (vector-copy result)))
                (vector-set! copy index element)
                (loop (+ index 1) copy (list (+ index 1))))))
        result)))

;;; The vector of the procedure's results for each element. Given several vectors, it passes one
;;; element of each, and stops with the shortest.
(define (vector-map procedure items . more)
  (if (null? more)
      (make-initialized-vector (vector-length items)
                               (lambda (index) (procedure (vector-ref items index))))
      (list->vector (across vector-ref vector-length map procedure items more))))

;;; Calls the procedure on each element in turn. Takes several vectors as `vector-map` does.
(define (vector-for-each procedure items . more)
  (if (null? more)
      (do ((end (vector-length items))
           (index 0 (+ index 1)))
          ((= index end) #!unspecific)
        (procedure (vector-ref items index)))
      (begin (across vector-ref vector-length for-each procedure items more)
             unspecific)))

;; Runs `walk`, such as `map`, over vectors or strings. It walks their indexes and not a copy of
;; their elements, since the procedure may change those that are still to come.
(define-syntax across
  (syntax-rules ()
    ((_ ref size walk procedure items more)
     (if (null? more)
         (walk (lambda (index) (procedure (ref items index))) (iota (size items)))
         (walk (at-index ref procedure items more)
               (iota (apply min (map size (cons items more)))))))))

;; A procedure that takes an index, and calls `procedure` with each sequence's element there.
(define (at-index ref procedure items more)
  (cond ((null? more) (lambda (index) (procedure (ref items index))))
        ((null? (cdr more)) (lambda (index) (procedure (ref items index) (ref (car more) index))))
        (else (lambda (index)
                (apply procedure (map (lambda (each) (ref each index)) (cons items more)))))))

;;; How many of the vector's elements satisfy the predicate.
(define (vector-count predicate items)
  (count (lambda (index) (predicate (vector-ref items index))) (iota (vector-length items))))

;;; Like `any`, for one or more vectors.
(define (vector-any predicate items . more)
  (across vector-ref vector-length any predicate items more))

;;; Like `every`, for one or more vectors.
(define (vector-every predicate items . more)
  (across vector-ref vector-length every predicate items more))

;;; Finds the element of a sorted vector that has a key, or gives `#f`. After the vector come either
;;; `key<? get-key key`, or `key compare`, where `(compare key element)` is negative, zero or
;;; positive.
(define (vector-binary-search items second third #!optional key)
  (if (default-object? key)
      (bisect-vector items (lambda (element) (third second element)))
      (bisect-vector items
                     (lambda (element)
                       (let ((other (third element)))
                         (cond ((second key other) -1)
                               ((second other key) 1)
                               (else 0)))))))

;; `(direction element)` is negative if the goal lies before the element, and positive if after.
(define (bisect-vector items direction)
  (let search ((low 0) (high (- (vector-length items) 1)))
    (and (<= low high)
         (let* ((middle (quotient (+ low high) 2))
                (sign (direction (vector-ref items middle))))
           (cond ((negative? sign) (search low (- middle 1)))
                 ((positive? sign) (search (+ middle 1) high))
                 (else (vector-ref items middle)))))))
