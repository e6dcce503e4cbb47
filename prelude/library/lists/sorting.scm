;;;; Sorting lists and vectors.

;;; A new list or vector of the elements, in the order that `less?` gives. Elements that tie keep
;;; their order. Given a `key` procedure, it compares what that gives for the elements.
(define (sort sequence less? #!optional key)
  (let* ((items (%sequence->vector sequence))
         (less? (comparing-keys less? key))
         (sorted (or (%sort-directly items less?)
                     (merge-sort-range items 0 (vector-length items) less?))))
    (if (vector? sequence) (%sequence->vector sorted) sorted)))

(define (comparing-keys less? key)
  (if (default-object? key)
      less?
      (lambda (a b) (less? (key a) (key b)))))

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

(define (merge-sorted left right less?)
  (let loop ((left left) (right right) (start '()) (last #f))
    (cond ((null? left) (list-so-far start last right))
          ((null? right) (list-so-far start last left))
          ((less? (car right) (car left))
           (loop-after-adding (car right) (loop left (cdr right)) start last))
          (else (loop-after-adding (car left) (loop (cdr left) right) start last)))))

;;; Like `sort`, but puts the elements back in the same vector or list, and returns that.
(define (sort! sequence less? #!optional key)
  (%overwrite! sequence (sort sequence less? key)))

;;; The same as `sort`.
(define merge-sort sort)

;;; The same as `sort!`.
(define merge-sort! sort!)

;;; `sort`, with the predicate first.
(define (list-sort less? items)
  (sort items less?))

;;; Like `sort`, but elements that tie may change places.
(define (quick-sort sequence less? #!optional key)
  (let ((items (%sequence->vector sequence)))
    (quick-sort-range! items 0 (- (vector-length items) 1) (comparing-keys less? key))
    (if (vector? sequence) items (vector->list items))))

;;; Like `sort!`, but elements that tie may change places.
(define (quick-sort! sequence less? #!optional key)
  (%overwrite! sequence (quick-sort sequence less? key)))

;; Sorts the vector's elements from `low` through `high`, around the first of them.
(define (quick-sort-range! items low high less?)
  (define (swap! i j)
    (let ((item (vector-ref items i)))
      (vector-set! items i (vector-ref items j))
      (vector-set! items j item)))
  (define (above-pivot? index)
    (less? (vector-ref items low) (vector-ref items index)))
  (define (next-above i)
    (if (or (> i high) (above-pivot? i)) i (next-above (+ i 1))))
  (define (previous-not-above j)
    (if (and (> j low) (above-pivot? j)) (previous-not-above (- j 1)) j))
  (cond ((> high (+ low 1))
         (let split ((i (next-above (+ low 1))) (j (previous-not-above high)))
           (if (< i j)
               (begin (swap! i j)
                      (let ((i (next-above (+ i 1))))
                        (split i (previous-not-above (- j 1)))))
               (begin (swap! low j)
                      (quick-sort-range! items (+ j 1) high less?)
                      (quick-sort-range! items low (- j 1) less?)))))
        ((and (> high low) (less? (vector-ref items high) (vector-ref items low)))
         (swap! low high))))
