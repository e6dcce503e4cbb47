;;;; Sorting lists and vectors.

;;; A new list or vector of the elements, in the order that `less?` gives. Elements that tie keep
;;; their order.
(define (sort sequence less?)
  (let* ((items (%sequence->vector sequence))
         (sorted (or (%sort-directly items less?)
                     (merge-sort-range items 0 (vector-length items) less?))))
    (if (vector? sequence) (%sequence->vector sorted) sorted)))

;; The sorted list of the vector's elements from `start` up to `end`.
(define (merge-sort-range items start end less?)
  (let ((size (- end start)))
    (cond ((> size 2)
           (let* ((middle (quotient (+ start end) 2))
                  (left (merge-sort-range items start middle less?)))
             (merge-sorted left (merge-sort-range items middle end less?) less?)))
          ((= size 2)
           (let ((a (vector-ref items start)) (b (vector-ref items (+ start 1))))
             (if (less? b a) (list b a) (list a b))))
          ((= size 1) (list (vector-ref items start)))
          (else '()))))

;; Merges two sorted lists, neither empty. It changes no pair, so a continuation may return into it.
(define (merge-sorted left right less?)
  (let loop ((left left) (right right) (merged '()))
    (if (less? (car right) (car left))
        (let ((merged (cons (car right) merged)) (right (cdr right)))
          (if (null? right) (append-reverse merged left) (loop left right merged)))
        (let ((merged (cons (car left) merged)) (left (cdr left)))
          (if (null? left) (append-reverse merged right) (loop left right merged))))))

;;; Like `sort`, but puts the elements back in the same vector or list, and returns that.
(define (sort! sequence less?)
  (%overwrite! sequence (sort sequence less?)))

;;; The same as `sort`.
(define merge-sort sort)

;;; The same as `sort!`.
(define merge-sort! sort!)

;;; `sort`, with the predicate first.
(define (list-sort less? items)
  (sort items less?))

;;; The same as `sort`.
(define quick-sort sort)

;;; The same as `sort!`.
(define quick-sort! sort!)
