;;;; Weight-balanced trees: ordered tables that can be indexed, split and combined.

(define wt-type-record (make-record-type 'tree-type '(compare)))
(define new-wt-type (record-constructor wt-type-record))
(define wt-type-compare (record-accessor wt-type-record 'compare))

(define wt-record (make-record-type 'wt-tree '(type root)))
(define new-wt (record-constructor wt-record))
(define wt-record? (record-predicate wt-record))
(define wt-type (record-accessor wt-record 'type))
(define wt-unchecked-root (record-accessor wt-record 'root))
(define set-wt-root! (record-modifier wt-record 'root))

(define (wt-root tree caller)
  (if (wt-record? tree)
      (wt-unchecked-root tree)
      (error:wrong-type-argument tree "weight-balanced tree" caller)))

(define (wt-compare tree)
  (wt-type-compare (wt-type tree)))

;; Calls `(operation compare root key)`.
(define (wt-with-key operation tree key caller)
  (let ((root (wt-root tree caller)))
    (operation (wt-compare tree) root key)))

(define (wt-like tree root)
  (new-wt (wt-type tree) root))

;;; A type of weight-balanced tree, whose keys are in the order of `key<?`. Only trees of one type
;;; can be combined.
(define (make-wt-tree-type key<?)
  (new-wt-type (lambda (a b) (cond ((key<? a b) -1) ((key<? b a) 1) (else 0)))))

;;; The type of weight-balanced trees whose keys are numbers.
(define number-wt-type (make-wt-tree-type <))

;;; The type of weight-balanced trees whose keys are strings.
(define string-wt-type (make-wt-tree-type string<?))

;;; An empty weight-balanced tree.
(define (make-wt-tree type)
  (new-wt type #f))

;;; A weight-balanced tree with one entry.
(define (singleton-wt-tree type key datum)
  (new-wt type (branch key datum #f #f)))

;;; A weight-balanced tree of the `(key . datum)` pairs. Of equal keys, the last one's datum stands.
(define (alist->wt-tree type alist)
  (new-wt type (alist->branch (wt-type-compare type) alist)))

;;; Whether the value is a weight-balanced tree.
(define (wt-tree? value)
  (wt-record? value))

;;; Whether the tree has no entries.
(define (wt-tree/empty? tree)
  (not (wt-root tree 'wt-tree/empty?)))

;;; How many entries the tree has.
(define (wt-tree/size tree)
  (branch-size (wt-root tree 'wt-tree/size)))

(define (wt-root-with tree key datum caller)
  (let ((root (wt-root tree caller)))
    (branch-with (wt-compare tree) root key datum)))

;;; A new tree, in which the key has that datum.
(define (wt-tree/add tree key datum)
  (wt-like tree (wt-root-with tree key datum 'wt-tree/add)))

;;; Changes the tree so that the key has that datum.
(define (wt-tree/add! tree key datum)
  (set-wt-root! tree (wt-root-with tree key datum 'wt-tree/add!)))

;;; A new tree without the key.
(define (wt-tree/delete tree key)
  (wt-like tree (wt-with-key branch-without tree key 'wt-tree/delete)))

;;; Removes the key from the tree.
(define (wt-tree/delete! tree key)
  (set-wt-root! tree (wt-with-key branch-without tree key 'wt-tree/delete!)))

;;; Whether the tree has the key.
(define (wt-tree/member? key tree)
  (if (wt-with-key branch-find tree key 'wt-tree/member?) #t #f))

;;; The key's datum, or the default.
(define (wt-tree/lookup tree key default)
  (let ((node (wt-with-key branch-find tree key 'wt-tree/lookup)))
    (if node (branch-datum node) default)))

;;; A new tree of the entries whose keys are less than the bound.
(define (wt-tree/split< tree bound)
  (wt-like tree (wt-with-key branch-below tree bound 'wt-tree/split<)))

;;; A new tree of the entries whose keys are greater than the bound.
(define (wt-tree/split> tree bound)
  (wt-like tree (wt-with-key branch-above tree bound 'wt-tree/split>)))

(define (wt-merged one other keeps-ones? keeps-others? both caller)
  (let* ((ones (wt-root one caller))
         (others (wt-root other caller)))
    (if (not (eq? (wt-type one) (wt-type other)))
        (error "The trees" one 'and other 'have 'incompatible 'types
               (wt-type one) 'and (wt-type other)))
    (wt-like one (branch-merged (wt-compare one) ones others keeps-ones? keeps-others? both))))

;;; A new tree with the keys of either tree. Where both have a key, the second's datum stands.
(define (wt-tree/union one other)
  (wt-merged one other #t #t (lambda (a b) b) 'wt-tree/union))

;;; Like `wt-tree/union`, but where both trees have a key, its datum is `(merge key other-datum
;;; one-datum)`.
(define (wt-tree/union-merge one other merge)
  (define (merged a b)
    (branch (branch-key b) (merge (branch-key b) (branch-datum b) (branch-datum a)) #f #f))
  (wt-merged one other #t #t merged 'wt-tree/union-merge))

;;; A new tree of the second tree's entries whose keys the first has too.
(define (wt-tree/intersection one other)
  (wt-merged one other #f #f (lambda (a b) b) 'wt-tree/intersection))

(define (wt-difference one other caller)
  (wt-merged one other #t #f (lambda (a b) #f) caller))

;;; A new tree of the first tree's entries whose keys the second lacks.
(define (wt-tree/difference one other)
  (wt-difference one other 'wt-tree/difference))

;;; Whether the second tree has every key of the first.
(define (wt-tree/subset? one other)
  (wt-tree/empty? (wt-difference one other 'wt-tree/subset?)))

;;; Whether the trees have the same keys.
(define (wt-tree/set-equal? one other)
  (and (wt-tree/empty? (wt-difference one other 'wt-tree/set-equal?))
       (= (wt-tree/size one) (wt-tree/size other))))

;;; Calls `(combine key datum result)` on each entry from the greatest key down.
(define (wt-tree/fold combine initial tree)
  (branch-fold-right combine initial (wt-root tree 'wt-tree/fold)))

;;; Calls `(procedure key datum)` on each entry from the least key up.
(define (wt-tree/for-each procedure tree)
  (branch-for-each procedure (wt-root tree 'wt-tree/for-each)))

(define (wt-entry tree index caller)
  (let ((root (wt-root tree caller)))
    (if (and (not (< index 0)) (exact-integer? index) (< index (branch-size root)))
        (branch-at root index)
        (error:bad-range-argument index caller))))

;;; The key at that place in the tree's order, counting from 0.
(define (wt-tree/index tree index)
  (branch-key (wt-entry tree index 'wt-tree/index)))

;;; The datum at that place in the tree's order.
(define (wt-tree/index-datum tree index)
  (branch-datum (wt-entry tree index 'wt-tree/index-datum)))

;;; The `(key . datum)` pair at that place in the tree's order.
(define (wt-tree/index-pair tree index)
  (branch-pair (wt-entry tree index 'wt-tree/index-pair)))

;;; The key's place in the tree's order, or #f.
(define (wt-tree/rank tree key)
  (wt-with-key branch-rank tree key 'wt-tree/rank))

(define (wt-occupied-root tree operation caller)
  (or (wt-root tree caller)
      (error "Operation requires non-empty tree:" operation)))

;;; The least key.
(define (wt-tree/min tree)
  (branch-key (branch-at (wt-occupied-root tree 'min 'wt-tree/min) 0)))

;;; The datum of the least key.
(define (wt-tree/min-datum tree)
  (branch-datum (branch-at (wt-occupied-root tree 'min 'wt-tree/min-datum) 0)))

;;; A pair of the least key and its datum.
(define (wt-tree/min-pair tree)
  (branch-pair (branch-at (wt-occupied-root tree 'min 'wt-tree/min-pair) 0)))

;;; A new tree without the least key.
(define (wt-tree/delete-min tree)
  (wt-like tree (branch-without-index (wt-occupied-root tree 'delmin 'wt-tree/delete-min) 0)))

;;; Removes the least key from the tree.
(define (wt-tree/delete-min! tree)
  (set-wt-root! tree (branch-without-index (wt-occupied-root tree 'delmin 'wt-tree/delete-min!) 0)))

;;; Whether the tree is balanced and its keys are still in order.
(define (wt-tree/valid? tree)
  (let valid? ((node (wt-root tree 'wt-tree/valid?)) (low #f) (high #f))
    (define (ordered? a b)
      (or (not a) (not b) (< ((wt-compare tree) (branch-key a) (branch-key b)) 0)))
    (or (not node)
        (let ((left (branch-left node)) (right (branch-right node)))
          (and (ordered? low node)
               (ordered? node high)
               (not (branch-outweighs? left right 3))
               (not (branch-outweighs? right left 3))
               (valid? left low node)
               (valid? right node high))))))
