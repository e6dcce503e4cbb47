;;;; Ready-made methods for `define-print-method`.

;;; A print method that shows `#[name 12`, whatever `(print-rest object port)` writes, and `]`.
;;; The name may be a procedure of the object, and `print-rest` may be #f.
(define (bracketed-print-method name print-rest)
  (lambda (object port)
    (write-string "#[" port)
    (display (if (procedure? name) (name object) name) port)
    (write-string " " port)
    (write (hash-object object) port)
    (if print-rest (print-rest object port))
    (write-string "]" port)))

;;; A print method that shows `#[name 12 part ...]`, with the list that `(parts object)` gives.
(define (standard-print-method name #!optional parts)
  (define (print-parts object port)
    (for-each (lambda (part) (write-string " " port) (write part port))
              (parts object)))
  (bracketed-print-method name (and (not (default-object? parts)) print-parts)))
