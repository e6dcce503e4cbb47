;;;; Racket's sets, each a table whose keys are its elements. As there, a list will do for a set.

(define %set (record-constructor %set-type))
(define %set? (record-predicate %set-type))
(define (%table-of items) (%struct-ref (guarantee %set? items 'set) 0))

(define (%set-of make-table items)
  (%set (make-table (map (λ (item) (cons item #t)) items))))

(define (list->set items) (%set-of make-immutable-hash items))
(define (list->seteq items) (%set-of make-immutable-hasheq items))
(define (list->mutable-set items) (%set-of make-hash items))
(define (set . items) (list->set items))
(define (seteq . items) (list->seteq items))
(define (mutable-set . items) (list->mutable-set items))
(define (set? value) (and (%set? value) (immutable? (%table-of value))))
(define (set-mutable? value) (and (%set? value) (not (set? value))))

(define (set->list items) (if (list? items) items (hash-keys (%table-of items))))
(define in-set set->list)
(define (set-count items) (if (list? items) (length items) (hash-count (%table-of items))))
(define (set-empty? items) (= (set-count items) 0))
(define (set-first items) (car (set->list items)))
(define (set-rest items) (set-remove items (set-first items)))
(define (set-map items procedure) (map procedure (set->list items)))
(define (set-for-each items procedure) (void (set-map items procedure)))

(define (set-member? items item)
  (if (%set? items) (hash-has-key? (%table-of items) item) (and (member item items) #t)))

(define (set-add items item)
  (cond [(%set? items) (%set (hash-set (%table-of items) item #t))]
        [(member item items) items]
        [else (cons item items)]))

(define (set-remove items item)
  (if (%set? items) (%set (hash-remove (%table-of items) item)) (remove* (list item) items)))

(define (set-clear items) (if (list? items) '() (%set (hash-clear (%table-of items)))))
(define (set-copy items) (if (set-mutable? items) (%set (hash-copy (%table-of items))) items))
(define (set-add! items item) (hash-set! (%table-of items) item #t))
(define (set-remove! items item) (hash-remove! (%table-of items) item))
(define (set-clear! items) (hash-clear! (%table-of items)))

(define (%elements sets) (append-map set->list sets))
(define (%in-all? sets item) (andmap (λ (other) (set-member? other item)) sets))

(define (%set-filter keep? items)
  (for/fold ([kept (set-clear items)]) ([item items] #:when (keep? item)) (set-add kept item)))

(define (set-union items . others)
  (for/fold ([all items]) ([item (%elements others)]) (set-add all item)))

(define (set-intersect items . others) (%set-filter (λ (item) (%in-all? others item)) items))

(define (set-subtract items . others)
  (%set-filter (λ (item) (not (ormap (λ (other) (set-member? other item)) others))) items))

(define (set-symmetric-difference items . others)
  (for/fold ([odd items]) ([item (%elements others)])
    (if (set-member? odd item) (set-remove odd item) (set-add odd item))))

(define (set-union! items . others) (for ([item (%elements others)]) (set-add! items item)))
(define (set-subtract! items . others) (for ([item (%elements others)]) (set-remove! items item)))

(define (set-intersect! items . others)
  (for ([item (set->list items)] #:unless (%in-all? others item)) (set-remove! items item)))

(define (subset? part whole) (for/and ([item (set->list part)]) (set-member? whole item)))
(define (set=? left right) (and (subset? left right) (subset? right left)))
(define (proper-subset? part whole) (and (subset? part whole) (not (subset? whole part))))
