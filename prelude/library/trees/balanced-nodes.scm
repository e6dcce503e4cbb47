;;;; The balanced search trees beneath both weight-balanced and red-black trees.

;; A node is #f, or a vector of a key, a datum, two nodes and a size. Nodes never change.
;; `(compare a b)` gives a negative number, zero or a positive number, as keys are ordered.

(define (branch key datum left right)
  (vector key datum left right (+ 1 (branch-size left) (branch-size right))))

(define (branch-key node) (vector-ref node 0))
(define (branch-datum node) (vector-ref node 1))
(define (branch-left node) (vector-ref node 2))
(define (branch-right node) (vector-ref node 3))
(define (branch-size node) (if node (vector-ref node 4) 0))
(define (branch-pair node) (cons (branch-key node) (branch-datum node)))

;; The node's entry between two other subtrees.
(define (branch-between node left right)
  (branch (branch-key node) (branch-datum node) left right))

(define (branch-outweighs? heavy light factor)
  (> (+ (branch-size heavy) 1) (* factor (+ (branch-size light) 1))))

;; Like `branch-between`, where one side may have become an entry too heavy.
(define (branch-balanced node left right)
  (cond ((branch-outweighs? right left 3)
         (let ((inner (branch-left right)) (outer (branch-right right)))
           (if (branch-needs-one-turn? inner outer)
               (branch-between right (branch-between node left inner) outer)
               (branch-between inner
                               (branch-between node left (branch-left inner))
                               (branch-between right (branch-right inner) outer)))))
        ((branch-outweighs? left right 3)
         (let ((inner (branch-right left)) (outer (branch-left left)))
           (if (branch-needs-one-turn? inner outer)
               (branch-between left outer (branch-between node inner right))
               (branch-between inner
                               (branch-between left outer (branch-left inner))
                               (branch-between node (branch-right inner) right)))))
        (else (branch-between node left right))))

(define (branch-needs-one-turn? inner outer)
  (< (+ (branch-size inner) 1) (* 2 (+ (branch-size outer) 1))))

;; Like `branch-between`, for sides of any sizes.
(define (branch-joined node left right)
  (cond ((branch-outweighs? right left 3)
         (branch-balanced right (branch-joined node left (branch-left right)) (branch-right right)))
        ((branch-outweighs? left right 3)
         (branch-balanced left (branch-left left) (branch-joined node (branch-right left) right)))
        (else (branch-between node left right))))

(define (branch-append left right)
  (if right
      (branch-joined (branch-at right 0) left (branch-without-index right 0))
      left))

(define (branch-find compare node key)
  (and node
       (let ((order (compare key (branch-key node))))
         (if (= order 0)
             node
             (branch-find compare (if (< order 0) (branch-left node) (branch-right node)) key)))))

;; How many keys come before the key, or #f if it is absent.
(define (branch-rank compare node key)
  (let descend ((node node) (before 0))
    (and node
         (let ((order (compare key (branch-key node)))
               (rank (+ before (branch-size (branch-left node)))))
           (cond ((< order 0) (descend (branch-left node) before))
                 ((> order 0) (descend (branch-right node) (+ rank 1)))
                 (else rank))))))

(define (branch-at node index)
  (let ((rank (branch-size (branch-left node))))
    (cond ((< index rank) (branch-at (branch-left node) index))
          ((> index rank) (branch-at (branch-right node) (- index rank 1)))
          (else node))))

(define (branch-with compare node key datum)
  (if node
      (let ((order (compare key (branch-key node)))
            (left (branch-left node))
            (right (branch-right node)))
        (cond ((< order 0) (branch-balanced node (branch-with compare left key datum) right))
              ((> order 0) (branch-balanced node left (branch-with compare right key datum)))
              (else (branch (branch-key node) datum left right))))
      (branch key datum #f #f)))

(define (branch-without-index node index)
  (let* ((left (branch-left node))
         (right (branch-right node))
         (rank (branch-size left)))
    (cond ((< index rank) (branch-balanced node (branch-without-index left index) right))
          ((> index rank) (branch-balanced node left (branch-without-index right (- index rank 1))))
          (else (branch-append left right)))))

(define (branch-without compare node key)
  (let ((rank (branch-rank compare node key)))
    (if rank (branch-without-index node rank) node)))

;; The entries whose keys are less than the key.
(define (branch-below compare node key)
  (cond ((not node) #f)
        ((< (compare (branch-key node) key) 0)
         (branch-joined node (branch-left node) (branch-below compare (branch-right node) key)))
        (else (branch-below compare (branch-left node) key))))

;; The entries whose keys are greater than the key.
(define (branch-above compare node key)
  (cond ((not node) #f)
        ((> (compare (branch-key node) key) 0)
         (branch-joined node (branch-above compare (branch-left node) key) (branch-right node)))
        (else (branch-above compare (branch-right node) key))))

;; Merges two trees. `(both one other)` gives the entry for a key that they share, or #f for none.
;; The flags say whether to keep the entries that only one of them has.
(define (branch-merged compare ones others keeps-ones? keeps-others? both)
  (let merge ((ones ones) (others others))
    (cond ((not ones) (and keeps-others? others))
          ((not others) (and keeps-ones? ones))
          (else
           (let* ((key (branch-key others))
                  (left (merge (branch-below compare ones key) (branch-left others)))
                  (one (branch-find compare ones key))
                  (entry (if one (both one others) (and keeps-others? others)))
                  (right (merge (branch-above compare ones key) (branch-right others))))
             (if entry (branch-joined entry left right) (branch-append left right)))))))

;; Calls `(combine key datum result)` from the least key up.
(define (branch-fold combine result node)
  (if node
      (branch-fold combine
                   (combine (branch-key node)
                            (branch-datum node)
                            (branch-fold combine result (branch-left node)))
                   (branch-right node))
      result))

;; Likewise, from the greatest key down.
(define (branch-fold-right combine result node)
  (if node
      (branch-fold-right combine
                         (combine (branch-key node)
                                  (branch-datum node)
                                  (branch-fold-right combine result (branch-right node)))
                         (branch-left node))
      result))

(define (branch-for-each procedure node)
  (branch-fold (lambda (key datum result) (procedure key datum) result) (if #f #f) node))

(define (alist->branch compare alist)
  (fold (lambda (pair node) (branch-with compare node (car pair) (cdr pair))) #f alist))
