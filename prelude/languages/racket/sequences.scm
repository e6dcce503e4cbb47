;;;; What a `for` loop walks through.

;; A cursor is a list in which any cdr may be a thunk that gives the rest. So an element is read only
;; when its turn comes, and the loop's body may change it first.
(define %sequence-type (%make-struct-type 'sequence '(start) #f #f))
(define %sequence (record-constructor %sequence-type))
(define %sequence? (record-predicate %sequence-type))

(define (sequence? value)
  (ormap (λ (kind?) (kind? value)) (list list? vector? string? hash? natural? %sequence? %set?)))

(define (%first-cursor value)
  (cond [(or (pair? value) (null? value)) value]
        [(vector? value) (%cursor-by (λ (index) (vector-ref value index)) 0 (vector-length value) 1)]
        [(natural? value) (if (< value 1000) (iota value) (%cursor-by values 0 value 1))]
        [(string? value) (%cursor-by (λ (index) (string-ref value index)) 0 (string-length value) 1)]
        [(%sequence? value) ((%struct-ref value 0))]
        [(%set? value) (set->list value)]
        [(immutable? value) (map %entry-values (hash->list value))]
        [(hash? value) (%table-cursor value (%table-slots value 'for))]
        [else (%contract-error (format "A for loop needs a list or another sequence, not ~v" value))]))

(define (%next-cursor cursor)
  (if (procedure? (cdr cursor)) ((cdr cursor)) (cdr cursor)))

(define (%cursor-by element start end step)
  (let from ([index start])
    (if (if (< step 0) (> index end) (< index end))
        (cons (element index) (λ () (from (+ index step))))
        '())))

(define (%entry-values entry) (values (car entry) (cdr entry)))

(define (%table-cursor table slots)
  (cond [(null? slots) '()]
        [(%table-entry table (car slots))
         => (λ (entry) (cons (%entry-values entry) (λ () (%table-cursor table (cdr slots)))))]
        [else (%table-cursor table (cdr slots))]))

(define (%in-slots ref items start end step)
  (%sequence (λ () (%cursor-by (λ (index) (ref items index)) start end step))))

(define (in-range start [end #f] [step 1])
  (%in-slots (λ (_ number) number) #f (if end start 0) (or end start) step))

(define (in-naturals [start 0]) (in-range start +inf.0))
(define (in-list items) (guarantee list? items 'in-list))
(define (in-value value) (list value))
(define in-inclusive-range inclusive-range)

(define (in-string text [start 0] [end #f] [step 1])
  (%in-slots string-ref text start (or end (string-length text)) step))

(define (in-vector items [start 0] [end #f] [step 1])
  (%in-slots vector-ref items start (or end (vector-length items)) step))

;; A cursor through `(change element index)` for each element, and then through `(after)`.
(define (%cursors sequence change after)
  (let loop ([cursor (%first-cursor sequence)] [index 0])
    (if (null? cursor)
        (after)
        (cons (change (car cursor) index) (λ () (loop (%next-cursor cursor) (+ index 1)))))))

(define (%mapped sequence change) (%sequence (λ () (%cursors sequence change list))))

(define (%chained sequences after)
  (if (null? sequences)
      (after)
      (%cursors (car sequences) (λ (item _) item) (λ () (%chained (cdr sequences) after)))))

(define (in-indexed sequence) (%mapped sequence values))
(define (in-sequences . sequences) (%sequence (λ () (%chained sequences list))))

(define (in-cycle . sequences)
  (define (round) (%chained sequences round))
  (if (null? sequences) '() (%sequence round)))

(define (sequence->list sequence) (for/list ([item sequence]) item))
(define (sequence-length sequence) (length (sequence->list sequence)))
