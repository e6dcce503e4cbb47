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
  (list->vector
   (if (null? more)
       (map-one procedure (vector->list items))
       (apply map procedure (map-one vector->list (cons items more))))))

;;; Calls the procedure on each element in turn. Takes several vectors as `vector-map` does.
(define (vector-for-each procedure items . more)
  (if (null? more)
      (do ((end (vector-length items))
           (index 0 (+ index 1)))
          ((= index end) unspecific)
        (procedure (vector-ref items index)))
      (begin (apply for-each procedure (map-one vector->list (cons items more)))
             unspecific)))

;;; How many of the vector's elements satisfy the predicate.
(define (vector-count predicate items)
  (count predicate (vector->list items)))

;;; Like `any`, for one or more vectors.
(define (vector-any predicate items . more)
  (apply any predicate (map-one vector->list (cons items more))))

;;; Like `every`, for one or more vectors.
(define (vector-every predicate items . more)
  (apply every predicate (map-one vector->list (cons items more))))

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
