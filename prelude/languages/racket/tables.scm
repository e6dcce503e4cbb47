;;;; Racket's hash tables, boxes and mutable pairs.

(define (make-hash [entries '()]) (%make-table entries #f #t))
(define (make-hasheq [entries '()]) (%make-table entries #t #t))
(define make-hasheqv make-hasheq)
(define (make-immutable-hash [entries '()]) (%make-table entries #f #f))
(define (make-immutable-hasheq [entries '()]) (%make-table entries #t #f))
(define make-immutable-hasheqv make-immutable-hasheq)
(define make-weak-hash make-hash)
(define make-weak-hasheq make-hasheq)
(define (hash . keys-and-values) (%make-table (%paired keys-and-values) #f #f))
(define (hasheq . keys-and-values) (%make-table (%paired keys-and-values) #t #f))
(define hasheqv hasheq)

(define (%paired items)
  (cond [(null? items) '()]
        [(null? (cdr items)) (error "hash: key does not have a value:" (car items))]
        [else (cons (cons (car items) (cadr items)) (%paired (cddr items)))]))

;; What `for/hash` makes of its body's results, each a key and a value.
(define (%values->hash results by-identity?)
  (%make-table (map (λ (result) (%apply-values cons result)) results) by-identity? #f))

(define (hash-ref table key #!optional default)
  (let ([value (%table-lookup table key no-entry 'hash-ref)])
    (cond [(not (eq? value no-entry)) value]
          [(default-object? default)
           (%contract-error (format "hash-ref: no value found for key\n  key: ~v" key))]
          [else (%fallback default)])))

(define (hash-ref! table key default)
  (hash-ref table key (λ ()
                        (let ([value (%fallback default)])
                          (hash-set! table key value)
                          value))))

(define (hash-update! table key change #!optional default)
  (hash-set! table key (change (hash-ref table key default))))

(define (hash-update table key change #!optional default)
  (hash-set table key (change (hash-ref table key default))))

(define (hash-set*! table . keys-and-values)
  (for ([entry (%paired keys-and-values)]) (hash-set! table (car entry) (cdr entry))))

(define (hash-set* table . keys-and-values)
  (for/fold ([table table]) ([entry (%paired keys-and-values)])
    (hash-set table (car entry) (cdr entry))))

(define (%merged-value table key value combine)
  (cond [(not (hash-has-key? table key)) value]
        [combine (combine (hash-ref table key) value)]
        [else (error 'hash-union "duplicate values for key ~v" key)]))

(define (hash-union table #:combine [combine #f] . others)
  (for*/fold ([table table]) ([other others] [(key value) other])
    (hash-set table key (%merged-value table key value combine))))

(define (hash-union! table #:combine [combine #f] . others)
  (for* ([other others] [(key value) other])
    (hash-set! table key (%merged-value table key value combine))))

(define hash? hash-table?)
(define (hash-empty? table) (= (hash-count table) 0))
(define (hash-keys table [in-order? #f]) (map car (hash->list table in-order?)))
(define (hash-values table [in-order? #f]) (map cdr (hash->list table in-order?)))

(define (hash-map table procedure [in-order? #f])
  (if in-order?
      (map (λ (entry) (procedure (car entry) (cdr entry))) (hash->list table #t))
      (for/list ([(key value) (in-hash table)]) (procedure key value))))

(define (hash-for-each table procedure [in-order? #f])
  (void (hash-map table procedure in-order?)))

(define (%in-entries table procedure)
  (%mapped (in-hash table) (λ (entry _) (%apply-values procedure entry))))

(define (in-hash table) (guarantee hash? table 'in-hash))
(define (in-hash-keys table) (%in-entries table (λ (key value) key)))
(define (in-hash-values table) (%in-entries table (λ (key value) value)))
(define (in-hash-pairs table) (%in-entries table cons))

(define unbox cell-contents)
(define (set-box! box value) (set-cell-contents! box value) (void))

(define mcons (record-constructor %mpair-type))
(define mpair? (record-predicate %mpair-type))
(define mcar (%record-accessor %mpair-type 'mcar 'car))
(define mcdr (%record-accessor %mpair-type 'mcdr 'cdr))
(define %set-mcar! (%record-modifier %mpair-type 'set-mcar! 'car))
(define %set-mcdr! (%record-modifier %mpair-type 'set-mcdr! 'cdr))
(define (set-mcar! pair value) (void (%set-mcar! pair value)))
(define (set-mcdr! pair value) (void (%set-mcdr! pair value)))
