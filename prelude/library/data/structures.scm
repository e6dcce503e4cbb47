;;;; What `define-structure` needs for a named structure that is a vector or a list.

(define (tagged-vector-predicate tag size)
  (lambda (object)
    (and (vector? object)
         (= (vector-length object) size)
         (eq? (vector-ref object 0) tag))))

(define (tagged-list-predicate tag size)
  (lambda (object)
    (and (pair? object)
         (eq? (car object) tag)
         (list? object)
         (= (length object) size))))

(define (structure-printer title)
  (lambda (structure port)
    (write-string (string-append "#[" title " " (number->string (hash-object structure)) "]") port)))
