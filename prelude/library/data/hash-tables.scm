;;;; The operations on tables that take a procedure.

;; No program can store this pair, so as a default it means that the key is missing.
(define no-entry (list 'no-entry))

;;; The value stored under the key, passed to `succeed` if that is given. For a missing key it calls
;;; `fail`, or else signals an error.
(define (hash-table-ref table key #!optional fail succeed)
  (checked-table-ref table key fail succeed 'hash-table-ref))

(define (checked-table-ref table key fail succeed caller)
  (let ((value (%table-lookup table key no-entry caller)))
    (cond ((eq? value no-entry)
           (if (default-object? fail) (error:bad-range-argument key 'hash-table-ref) (fail)))
          ((or (default-object? succeed) (not succeed)) value)
          (else (succeed value)))))

;;; Stores `(update value)` under the key, where the value is what `hash-table-ref` gives.
(define (hash-table-update! table key update #!optional fail succeed)
  (hash-table-set! table key
                   (update (checked-table-ref table key fail succeed 'hash-table-update!))))

;;; Stores `(update value)` under the key. The value for a missing key is the default.
(define (hash-table-update!/default table key update default)
  (hash-table-set! table key
                   (update (%table-lookup table key default 'hash-table-update!/default))))

;;; The value stored under the key. For a missing key it first stores `(make-value)`.
(define (hash-table-intern! table key make-value)
  (let ((known (%table-lookup table key no-entry 'hash-table-intern!)))
    (if (eq? known no-entry)
        (let ((value (make-value)))
          (hash-table-set! table key value)
          value)
        known)))

;; Calls `(combine key value result)` for each entry. It reads each only when its turn comes, since
;; `combine` may change the table.
(define (fold-entries table combine initial caller)
  (fold (lambda (slot result)
          (let ((entry (%table-entry table slot)))
            (if (pair? entry) (combine (car entry) (cdr entry) result) result)))
        initial
        (%table-slots table caller)))

;;; Calls `(procedure key value)` for each key in the table. The procedure may also come first.
(define (hash-table-walk table procedure)
  (if (and (procedure? table) (hash-table? procedure))
      (hash-table-walk procedure table)
      (fold-entries table (lambda (key value result) (procedure key value) result) unspecific
                    'hash-table-walk)))

;;; The same as `hash-table-walk`.
(define hash-table-for-each hash-table-walk)

;;; Calls `(combine key value result)` for each key, with `initial` as the first result. The table
;;; may also come last.
(define (hash-table-fold table combine initial)
  (if (and (procedure? table) (hash-table? initial))
      (hash-table-fold initial table combine)
      (fold-entries table combine initial 'hash-table-fold)))

;;; How many entries satisfy `(test key value)`. Given only a table, the number of its keys.
(define (hash-table-count test #!optional table)
  (if (default-object? table)
      (hash-table-size test)
      (fold-entries table (lambda (key value total) (if (test key value) (+ total 1) total)) 0
                    'hash-table-count)))

;;; The first true result of `(test key value)`, or else what `(fail)` gives.
(define (hash-table-find test table fail)
  (or (fold-entries table (lambda (key value found) (or found (test key value))) #f
                    'hash-table-find)
      (fail)))

;;; The list of `(procedure key value)` for each key in the table.
(define (hash-table-map->list procedure table)
  (hash-table-fold table (lambda (key value result) (cons (procedure key value) result)) '()))

;;; Removes the entries that satisfy `(drop? key value)`.
(define (hash-table-prune! drop? table)
  (hash-table-walk table (lambda (key value)
                           (if (drop? key value) (hash-table-delete! table key)))))

;;; Adds to the table the other's entries for the keys that it lacks, and returns the table.
(define (hash-table-union! table other)
  (hash-table-walk other (lambda (key value) (hash-table-intern! table key (lambda () value))))
  table)

;;; The same as `hash-table-union!`.
(define hash-table-merge! hash-table-union!)

;;; Removes the entries whose keys the other table lacks, and returns the table.
(define (hash-table-intersection! table other)
  (hash-table-prune! (lambda (key value) (not (hash-table-contains? other key))) table)
  table)

;;; Removes the entries whose keys the other table has, and returns the table.
(define (hash-table-difference! table other)
  (hash-table-prune! (lambda (key value) (hash-table-contains? other key)) table)
  table)

;;; Replaces each value by `(procedure key value)`.
(define (hash-table-map! procedure table)
  (hash-table-walk table (lambda (key value) (hash-table-set! table key (procedure key value)))))

;;; An older name for `hash-table-walk`.
(define hash-table/for-each hash-table-walk)

;;; An older name for `hash-table-intern!`.
(define hash-table/intern! hash-table-intern!)

;;; Calls `(found value)` with the value stored under the key, or else `(missing)`.
(define (hash-table/lookup table key found missing)
  (hash-table-ref table key missing found))

;;; Calls `(found value)` with the value stored under the key, or else `(missing)`.
(define (1d-table/lookup table key found missing)
  (let ((value (1d-table/get table key no-entry)))
    (if (eq? value no-entry) (missing) (found value))))
