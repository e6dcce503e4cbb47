;;;; MIT's red-black trees: ordered tables that change in place. Here they are balanced by weight.

(define rb-record (make-record-type 'rb-tree '(key=? key<? root)))
(define new-rb (record-constructor rb-record))
(define rb-record? (record-predicate rb-record))
(define rb-key=? (record-accessor rb-record 'key=?))
(define rb-key<? (record-accessor rb-record 'key<?))
(define rb-unchecked-root (record-accessor rb-record 'root))
(define set-rb-root! (record-modifier rb-record 'root))

(define (checked-rb tree caller)
  (if (rb-record? tree) tree (error:wrong-type-argument tree caller)))

(define (rb-root tree caller)
  (rb-unchecked-root (checked-rb tree caller)))

(define (rb-comparison key=? key<?)
  (lambda (a b) (cond ((key=? a b) 0) ((key<? a b) -1) (else 1))))

;; Calls `(operation compare root key)`.
(define (rb-with-key operation tree key caller)
  (let ((root (rb-root tree caller)))
    (operation (rb-comparison (rb-key=? tree) (rb-key<? tree)) root key)))

;;; An empty red-black tree, whose keys are compared by the two predicates.
(define (make-rb-tree key=? key<?)
  (new-rb key=? key<? #f))

;;; A red-black tree of the `(key . datum)` pairs. Of equal keys, the last one's datum stands.
(define (alist->rb-tree alist key=? key<?)
  (new-rb key=? key<? (alist->branch (rb-comparison key=? key<?) alist)))

;;; Whether the value is a red-black tree.
(define (rb-tree? value)
  (rb-record? value))

;;; The tree's predicate for equal keys.
(define (rb-tree/key=? tree)
  (rb-key=? (checked-rb tree 'rb-tree/key=?)))

;;; The predicate that orders the tree's keys.
(define (rb-tree/key<? tree)
  (rb-key<? (checked-rb tree 'rb-tree/key<?)))

;;; A new tree with the same entries.
(define (rb-tree/copy tree)
  (let ((root (rb-root tree 'rb-tree/copy)))
    (new-rb (rb-key=? tree) (rb-key<? tree) root)))

;;; A new tree with the same predicates and no entries.
(define (rb-tree/empty-copy tree)
  (checked-rb tree 'rb-tree/empty-copy)
  (new-rb (rb-key=? tree) (rb-key<? tree) #f))

;;; Removes every entry.
(define (rb-tree/clear! tree)
  (set-rb-root! (checked-rb tree 'rb-tree/clear!) #f))

;;; Whether the tree has no entries.
(define (rb-tree/empty? tree)
  (not (rb-root tree 'rb-tree/empty?)))

;;; How many entries the tree has.
(define (rb-tree/size tree)
  (branch-size (rb-root tree 'rb-tree/size)))

;;; How many entries the longest path from the root has.
(define (rb-tree/height tree)
  (let height ((node (rb-root tree 'rb-tree/height)))
    (if node
        (+ 1 (max (height (branch-left node)) (height (branch-right node))))
        0)))

;;; Gives the key that datum.
(define (rb-tree/insert! tree key datum)
  (define (insert compare root key)
    (branch-with compare root key datum))
  (set-rb-root! tree (rb-with-key insert tree key 'rb-tree/insert!)))

;;; Removes the key, and says whether it was there.
(define (rb-tree/delete! tree key)
  (let ((rank (rb-with-key branch-rank tree key 'rb-tree/delete!)))
    (if rank (set-rb-root! tree (branch-without-index (rb-unchecked-root tree) rank)))
    (if rank #t #f)))

;;; Whether the tree has the key.
(define (rb-tree/contains? tree key)
  (if (rb-with-key branch-find tree key 'rb-tree/contains?) #t #f))

;;; The key's datum, or the default.
(define (rb-tree/lookup tree key default)
  (let ((node (rb-with-key branch-find tree key 'rb-tree/lookup)))
    (if node (branch-datum node) default)))

(define (rb-ref tree key fail succeed caller)
  (let ((node (rb-with-key branch-find tree key caller)))
    (cond ((and node (default-object? succeed)) (branch-datum node))
          (node (succeed (branch-datum node)))
          ((default-object? fail) (error:bad-range-argument key caller))
          (else (fail)))))

;;; The key's datum, passed to `succeed` if that is given. For an absent key it calls `fail`.
(define (rb-tree/ref tree key #!optional fail succeed)
  (rb-ref tree key fail succeed 'rb-tree/ref))

;;; Gives the key the procedure's result for what `rb-tree/ref` finds.
(define (rb-tree/update! tree key procedure #!optional fail succeed)
  (rb-tree/insert! tree key (procedure (rb-ref tree key fail succeed 'rb-tree/update!))))

;;; The key's datum. An absent key is first given the thunk's value.
(define (rb-tree/intern! tree key thunk)
  (define (add)
    (let ((datum (thunk)))
      (rb-tree/insert! tree key datum)
      datum))
  (rb-ref tree key add #!default 'rb-tree/intern!))

;;; Calls `(combine key datum result)` on each entry from the least key up.
(define (rb-tree/fold combine initial tree)
  (branch-fold combine initial (rb-root tree 'rb-tree/fold)))

;;; Like `rb-tree/fold`, but from the greatest key down.
(define (rb-tree/fold-right combine initial tree)
  (branch-fold-right combine initial (rb-root tree 'rb-tree/fold-right)))

;;; Calls `(procedure key datum)` on each entry from the least key up.
(define (rb-tree/for-each procedure tree)
  (branch-for-each procedure (rb-root tree 'rb-tree/for-each)))

;;; Replaces each datum by `(procedure key datum)`, from the least key up.
(define (rb-tree/map! procedure tree)
  (define (mapped node)
    (and node
         (let* ((left (mapped (branch-left node)))
                (datum (procedure (branch-key node) (branch-datum node))))
           (branch (branch-key node) datum left (mapped (branch-right node))))))
  (set-rb-root! tree (mapped (rb-root tree 'rb-tree/map!))))

;;; The first true value of `(procedure key datum)` from the least key up, or else that of `(fail)`.
(define (rb-tree/find procedure tree fail)
  (define (search node)
    (and node
         (or (search (branch-left node))
             (procedure (branch-key node) (branch-datum node))
             (search (branch-right node)))))
  (or (search (rb-root tree 'rb-tree/find)) (fail)))

(define (rb-list element tree caller)
  (branch-fold-right (lambda (key datum rest) (cons (element key datum) rest))
                     '()
                     (rb-root tree caller)))

;;; The tree's `(key . datum)` pairs, in order.
(define (rb-tree->alist tree)
  (rb-list cons tree 'rb-tree->alist))

;;; The tree's keys, in order.
(define (rb-tree/key-list tree)
  (rb-list (lambda (key datum) key) tree 'rb-tree/key-list))

;;; The tree's data, in the order of their keys.
(define (rb-tree/datum-list tree)
  (rb-list (lambda (key datum) datum) tree 'rb-tree/datum-list))

;;; Whether the trees have one `key=?`, the same keys, and data that satisfy `datum=?`.
(define (rb-tree/equal? one other datum=?)
  (let* ((ones (rb-list cons one 'rb-tree/equal?))
         (others (rb-list cons other 'rb-tree/equal?))
         (key=? (rb-key=? one)))
    (and (eq? key=? (rb-key=? other))
         (list= (lambda (a b) (and (key=? (car a) (car b)) (datum=? (cdr a) (cdr b))))
                ones
                others))))

;; The `part` of the entry at the `min` or `max` end, which may also be removed.
(define (rb-end tree end part default removes? caller)
  (let ((root (rb-root tree caller)))
    (if root
        (let ((index (if (eq? end 'min) 0 (- (branch-size root) 1))))
          (if removes? (set-rb-root! tree (branch-without-index root index)))
          (part (branch-at root index)))
        default)))

;;; The least key, or the default for an empty tree.
(define (rb-tree/min tree default)
  (rb-end tree 'min branch-key default #f 'rb-tree/min))

;;; The datum of the least key, or the default for an empty tree.
(define (rb-tree/min-datum tree default)
  (rb-end tree 'min branch-datum default #f 'rb-tree/min-datum))

;;; A pair of the least key and its datum, or #f for an empty tree.
(define (rb-tree/min-pair tree)
  (rb-end tree 'min branch-pair #f #f 'rb-tree/min-pair))

;;; Like `rb-tree/min`, but also removes that entry.
(define (rb-tree/delete-min! tree default)
  (rb-end tree 'min branch-key default #t 'rb-tree/delete-min!))

;;; Like `rb-tree/min-datum`, but also removes that entry.
(define (rb-tree/delete-min-datum! tree default)
  (rb-end tree 'min branch-datum default #t 'rb-tree/delete-min-datum!))

;;; Like `rb-tree/min-pair`, but also removes that entry.
(define (rb-tree/delete-min-pair! tree)
  (rb-end tree 'min branch-pair #f #t 'rb-tree/delete-min-pair!))

;;; The greatest key, or the default for an empty tree.
(define (rb-tree/max tree default)
  (rb-end tree 'max branch-key default #f 'rb-tree/max))

;;; The datum of the greatest key, or the default for an empty tree.
(define (rb-tree/max-datum tree default)
  (rb-end tree 'max branch-datum default #f 'rb-tree/max-datum))

;;; A pair of the greatest key and its datum, or #f for an empty tree.
(define (rb-tree/max-pair tree)
  (rb-end tree 'max branch-pair #f #f 'rb-tree/max-pair))

;;; Like `rb-tree/max`, but also removes that entry.
(define (rb-tree/delete-max! tree default)
  (rb-end tree 'max branch-key default #t 'rb-tree/delete-max!))

;;; Like `rb-tree/max-datum`, but also removes that entry.
(define (rb-tree/delete-max-datum! tree default)
  (rb-end tree 'max branch-datum default #t 'rb-tree/delete-max-datum!))

;;; Like `rb-tree/max-pair`, but also removes that entry.
(define (rb-tree/delete-max-pair! tree)
  (rb-end tree 'max branch-pair #f #t 'rb-tree/delete-max-pair!))
