;;;; Racket's list procedures, where the built-in ones lack them or differ.

(define null '())
(define empty '())
(define empty? null?)
(define cons? pair?)
(define rest cdr)
(define list* cons*)
(define filter-not scheme:remove)
(define andmap every)
(define ormap any)
(define findf find)
(define memf find-tail)

(define (build-list size element-at)
  (for/list ([index (in-range (guarantee natural? size 'build-list))]) (element-at index)))

(define (append-map procedure items . more)
  (concatenate (if (null? more) (map procedure items) (apply map procedure items more))))

(define (assf keep? entries)
  (find (λ (entry) (keep? (car entry))) entries))

(define (%check-lengths caller items more)
  (unless (andmap (λ (other) (= (length other) (length items))) more)
    (error caller "all lists must have the same size")))

(define (foldl combine initial items . more)
  (if (null? more)
      (let loop ([rest items] [result initial])
        (cond [(pair? rest) (loop (cdr rest) (combine (car rest) result))]
              [(null? rest) result]
              [else (error:wrong-type-argument items 'foldl)]))
      (begin (%check-lengths 'foldl items more)
             (apply fold combine initial items more))))

(define (foldr combine initial items . more)
  (if (null? more)
      (foldl combine initial (reverse items))
      (apply foldl combine initial (reverse items) (map reverse more))))

(define (range start [end #f] [step 1])
  (let loop ([number (if end start 0)] [numbers '()])
    (if (if (< step 0) (> number (or end start)) (< number (or end start)))
        (loop (+ number step) (cons number numbers))
        (reverse numbers))))

(define (inclusive-range start end [step 1])
  (let loop ([number start] [numbers '()])
    (if (if (< step 0) (>= number end) (<= number end))
        (loop (+ number step) (cons number numbers))
        (reverse numbers))))

(define (remf drop? items)
  (let loop ([rest items] [before '()])
    (cond [(null? rest) items]
          [(drop? (car rest)) (append-reverse before (cdr rest))]
          [else (loop (cdr rest) (cons (car rest) before))])))

(define remf* scheme:remove)
(define (remove item items [same? equal?]) (remf (λ (other) (same? item other)) items))
(define (remq item items) (remove item items eq?))
(define (remv item items) (remove item items eqv?))

(define (remove* unwanted items [same? equal?])
  (filter-not (λ (item) (ormap (λ (other) (same? other item)) unwanted)) items))

(define (remq* unwanted items) (remove* unwanted items eq?))
(define (remv* unwanted items) (remove* unwanted items eqv?))

(define (sort items less? #:key [key #f] #:cache-keys? [cache? #f])
  (cond [(not key) (scheme:sort items less?)]
        [cache? (map cdr (scheme:sort (map (λ (item) (cons (key item) item)) items) less? car))]
        [else (scheme:sort items less? key)]))

;; A procedure that tells whether it has been given the same key before.
(define (%recogniser same?)
  (let ([table (make-hash)] [seen '()])
    (λ (key)
      (if (eq? same? equal?)
          (begin0 (hash-has-key? table key) (hash-set! table key #t))
          (or (ormap (λ (other) (same? key other)) seen)
              (begin (set! seen (cons key seen)) #f))))))

(define (remove-duplicates items [same? equal?] #:key [key identity])
  (let ([seen? (%recogniser same?)])
    (for/list ([item items] #:unless (seen? (key item))) item)))

(define (check-duplicates items [same? equal?] #:key [key identity] #:default [default #f])
  (let* ([seen? (%recogniser same?)]
         [rest (memf (λ (item) (seen? (key item))) items)])
    (if rest (car rest) (%fallback default))))

(define (%fallback default)
  (if (procedure? default) (default) default))

(define (list-update items index change)
  (let ([rest (list-tail items index)])
    (append (list-head items index) (cons (change (car rest)) (cdr rest)))))

(define (list-set items index value)
  (list-update items index (λ (old) value)))

(define (index-where items wanted?) (list-index wanted? items))

(define (index-of items item [same? equal?])
  (list-index (λ (other) (same? other item)) items))

(define (indexes-where items wanted?)
  (for/list ([item items] [index (in-naturals)] #:when (wanted? item)) index))

(define (indexes-of items item [same? equal?])
  (indexes-where items (λ (other) (same? other item))))

(define (takef items keep?) (take-while keep? items))
(define (dropf items drop?) (drop-while drop? items))
(define (splitf-at items keep?) (span keep? items))
(define (takef-right items keep?) (reverse (takef (reverse items) keep?)))
(define (dropf-right items drop?) (reverse (dropf (reverse items) drop?)))
(define (splitf-at-right items keep?) (values (dropf-right items keep?) (takef-right items keep?)))
(define (split-at-right items count) (values (drop-right items count) (take-right items count)))

(define (take-common-prefix left right [same? equal?])
  (for/list ([a left] [b right] #:break (not (same? a b))) a))

(define (split-common-prefix left right [same? equal?])
  (let ([shared (take-common-prefix left right same?)])
    (values shared (drop left (length shared)) (drop right (length shared)))))

(define (drop-common-prefix left right [same? equal?])
  (let-values ([(shared left right) (split-common-prefix left right same?)])
    (values left right)))

(define (list-prefix? start items [same? equal?])
  (= (length start) (length (take-common-prefix start items same?))))

(define (append* . lists)
  (apply append (apply list* lists)))

(define (flatten tree)
  (let walk ([tree tree] [leaves '()])
    (cond [(null? tree) leaves]
          [(pair? tree) (walk (car tree) (walk (cdr tree) leaves))]
          [else (cons tree leaves)])))

(define (add-between items separator #:before-last [final separator])
  (cond [(or (null? items) (null? (cdr items))) items]
        [else (append (cdr (append-map (λ (item) (list separator item)) (except-last-pair items)))
                      (list final (last items)))]))

(define (%best better? measure leader others)
  (for/fold ([best leader] [score (measure leader)] #:result best)
            ([item others])
    (let ([value (measure item)])
      (if (better? value score) (values item value) (values best score)))))

(define (argmax measure items)
  (%best > measure (car (guarantee pair? items 'argmax)) (cdr items)))

(define (argmin measure items)
  (%best < measure (car (guarantee pair? items 'argmin)) (cdr items)))

(define (shuffle items)
  (let ([slots (make-vector (length items))])
    (for ([item items] [index (in-naturals)])
      (let ([other (random (+ index 1))])
        (vector-set! slots index (vector-ref slots other))
        (vector-set! slots other item)))
    (vector->list slots)))

(define (group-by key items [same? equal?])
  (for/fold ([groups '()] #:result (reverse (map (λ (group) (reverse (cdr group))) groups)))
            ([item items])
    (let* ([name (key item)] [group (assoc name groups same?)])
      (cond [group (set-cdr! group (cons item (cdr group))) groups]
            [else (cons (list name item) groups)]))))

(define (cartesian-product . lists)
  (foldr (λ (choices tails) (for*/list ([choice choices] [tail tails]) (cons choice tail)))
         '(())
         lists))

(define (combinations items [size #f])
  (cond [(eqv? size 0) '(())]
        [(null? items) (if size '() '(()))]
        [size (append (map (λ (tail) (cons (car items) tail)) (combinations (cdr items) (- size 1)))
                      (combinations (cdr items) size))]
        [else (append-map (λ (tail) (list tail (cons (car items) tail)))
                          (combinations (cdr items)))]))

(define (permutations items)
  (if (null? items)
      '(())
      (for*/list ([index (in-range (- (length items) 1) -1 -1)]
                  [start (permutations (append (take items index) (drop items (+ index 1))))])
        (append start (list (list-ref items index))))))

(define in-combinations combinations)
(define in-permutations permutations)

;;;; Vectors.

(define (make-vector size [fill 0]) (scheme:make-vector size fill))
(define build-vector make-initialized-vector)
(define vector-take vector-head)
(define vector-drop vector-tail)
(define (vector-take-right items count) (vector-tail items (- (vector-length items) count)))
(define (vector-drop-right items count) (vector-head items (- (vector-length items) count)))
(define (vector-split-at items count) (values (vector-head items count) (vector-tail items count)))
(define vector-immutable vector)
(define (vector->immutable-vector items) (vector-copy items))
(define (vector-memq item items) (index-of (vector->list items) item eq?))
(define (vector-memv item items) (index-of (vector->list items) item eqv?))
(define (vector-filter-not drop? items) (vector-filter (negate drop?) items))
(define (vector-empty? items) (= (vector-length items) 0))
(define (vector-member item items) (index-of (vector->list items) item))
(define (vector-filter keep? items) (for/vector ([item (in-vector items)] #:when (keep? item)) item))
(define (vector-argmax measure items) (%best > measure (vector-ref items 0) (in-vector items 1)))
(define (vector-argmin measure items) (%best < measure (vector-ref items 0) (in-vector items 1)))
(define (vector-sort items less? #:key [key #f]) (sort items less? #:key key))
(define (vector-sort! items less? #:key [key #f]) (vector-copy! items 0 (sort items less? #:key key)))

(define (vector-map! change items . more)
  (let ([result-at (at-index vector-ref change items more)])
    (for ([index (apply min (map vector-length (cons items more)))])
      (vector-set! items index (result-at index))))
  items)
